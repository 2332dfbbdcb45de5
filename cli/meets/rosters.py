"""Showing the teacher how a class list was read, before it is used."""

from ...client.app.frontend import Choice
from ...language import listing, tr, tr_count
from ...protocol.roster import Roster
from ..console import Console


async def shown_and_accepted(console: Console, roster: Roster) -> bool:
    """A plain column of names leaves nothing to ask."""
    title = tr_count("The list has {count} name.", "The list has {count} names.", len(roster.names))
    lines = [*roster.notes, listing(roster.names)]
    if console.plain and console.plain.piped:
        for line in (title, *lines):
            console.plain.lines.say(line)
    elif roster.notes:
        choices = [Choice("yes", tr("That is right"), True), Choice("no", tr("Stop"), False)]
        async with console.shown() as frontend:
            return bool(await frontend.pick(title, choices, text=lambda: lines))
    return True
