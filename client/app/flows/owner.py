"""What a room's owner can do, with the questions that it takes."""

from ..frontend import Choice, Frontend
from ..session import Session
from .questions import BOT_LEVELS, edit_options


async def add_bot(frontend: Frontend, session: Session) -> None:
    if level := await frontend.pick("Add a bot", BOT_LEVELS, marked="normal", assumed="normal"):
        await session.hall.add_bot(level)


def removable(session: Session) -> list[Choice]:
    room = session.model.room
    ours = [model.room.get("you") for model in session.players if model.room]
    return [
        Choice(seat["name"], seat["name"], (number, seat["name"]))
        for number, seat in enumerate(room["seats"] if room else [])
        if number not in ours
    ]


async def remove(frontend: Frontend, session: Session) -> None:
    chosen = await frontend.pick(
        "Remove whom?", [Choice("nobody", "Nobody", None), *removable(session)]
    )
    # Seats move up when someone leaves, so look again for the one that was meant.
    for choice in removable(session) if chosen else []:
        if choice.value[1] == chosen[1]:
            await session.hall.remove(choice.value[0])
            return


async def change_options(frontend: Frontend, session: Session) -> None:
    room = session.model.room
    if room and (
        edit := await edit_options(frontend, session.model.words, room["options"], "Done")
    ):
        await session.hall.set_options(edit[0])
