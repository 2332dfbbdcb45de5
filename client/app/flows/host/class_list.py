"""Asking for a class list, and showing how it was read."""

from .....language import listing, tr, tr_count
from .....protocol.errors import BadRequest
from ...frontend import Choice, Frontend

NAMES_SHOWN = 4


async def ask_roster(frontend: Frontend, class_: str | None) -> list[str] | None:
    """No names for no list, and None if the host backs out."""
    from .....protocol.roster import read_pasted
    from ....roster_file import read_roster_file

    choices = [
        Choice("paste", tr("Paste or type the names"), "paste"),
        Choice("file", tr("Read a file"), "file", ".xlsx .csv .txt"),
        Choice("none", tr("No class list"), "none", tr("pupils type their own names")),
    ]
    problem = ""
    while (way := await frontend.pick(tr("Class list"), choices, problem=problem)) != "none":
        if not way:
            return None
        problem = ""
        try:
            if way == "paste":
                text = await frontend.ask_lines(tr("The names, one on each line:"))
                roster = text and read_pasted(text, class_)
            else:
                path = await frontend.ask(tr("The file (type its path, or drag it here):"))
                roster = path and read_roster_file(path, class_)
        except BadRequest as refusal:
            problem = refusal.message
            continue
        if roster and await is_right(frontend, roster.names, roster.notes):
            return roster.names
    return []


async def is_right(frontend: Frontend, names: list[str], notes: list[str]) -> bool:
    title = tr_count("{count} name was read", "{count} names were read", len(names))
    text = [listing([*names[:NAMES_SHOWN], *["…"] * (len(names) > NAMES_SHOWN)]), *notes]
    choices = [
        Choice("yes", tr("Use them"), True),
        Choice("all", tr("See them all"), ...),
        Choice("no", tr("Try again"), False),
    ]
    while (chosen := await frontend.pick(title, choices, text=lambda: text, assumed=True)) is ...:
        await frontend.read(title, [*notes, *names])
    return bool(chosen)
