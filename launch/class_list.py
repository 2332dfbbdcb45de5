"""The class list that a command was given, shown before it is used."""

from ..classroom.roster import Corrections, Roster, open_class_list
from ..client.app.flows.host.class_list import preview_class_list
from ..language import join_commas, tr_count
from .console import Console


async def checked_class_list(
    console: Console, path: str, class_: str | None, encoding: str | None
) -> Roster | None:
    """Return None if the teacher stops. A script is shown the list, and is not asked."""
    class_list = open_class_list(path, class_, encoding)
    if console.plain and console.plain.piped:
        roster = class_list.read()
        count = len(roster.names)
        title = tr_count("The list has {count} name.", "The list has {count} names.", count)
        console.plain.lines.say(title, *roster.notes, join_commas(roster.names))
        return roster
    class_list.preview(Corrections())  # refuse an unreadable file before the screen opens
    async with console.open_frontend() as frontend:
        return await preview_class_list(frontend, class_list)
