"""What a room's owner can do, with the questions that it takes."""

from ....language import tr
from ..frontend import Choice, Errand, Frontend
from ..session import Session
from .options import edit_options
from .questions import bot_levels


async def add_bot(frontend: Frontend, session: Session) -> None:
    title, usual = tr("Add a bot"), "normal"
    if level := await frontend.pick(title, bot_levels(), marked=usual, assumed=usual):
        await session.hall.add_bot(level)


async def remove(frontend: Frontend, session: Session) -> None:
    others = [Choice(name, name, name) for name in session.others_seated()]
    name = await frontend.pick(tr("Remove whom?"), [Choice("nobody", tr("Nobody"), None), *others])
    # Seats move up when someone leaves, so look again for the one that was meant.
    if (seat := session.others_seated().get(name)) is not None:
        await session.hall.remove(seat)


async def change_options(frontend: Frontend, session: Session) -> None:
    if not (room := session.model.room):
        return
    if edit := await edit_options(frontend, session.model.presenter, room["options"], tr("Done")):
        await session.hall.set_options(edit.options)


ERRANDS: dict[str, Errand] = {"bot": add_bot, "remove": remove, "options": change_options}
