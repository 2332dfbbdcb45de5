"""What a room's owner can do, with the questions that it takes."""

from ..frontend import Choice, Front
from ..session import Visit
from .questions import BOT_LEVELS, edit_options


async def add_bot(front: Front, visit: Visit) -> None:
    if level := await front.pick("Add a bot", BOT_LEVELS, marked="normal", assumed="normal"):
        await visit.hall.add_bot(level)


def removable(visit: Visit) -> list[Choice]:
    room = visit.model.room
    ours = [model.room.get("you") for model in visit.players if model.room]
    return [
        Choice(seat["name"], seat["name"], (number, seat["name"]))
        for number, seat in enumerate(room["seats"] if room else [])
        if number not in ours
    ]


async def remove(front: Front, visit: Visit) -> None:
    chosen = await front.pick("Remove whom?", [Choice("nobody", "Nobody", None), *removable(visit)])
    # Seats move up when someone leaves, so look again for the one that was meant.
    for choice in removable(visit) if chosen else []:
        if choice.value[1] == chosen[1]:
            await visit.hall.remove(choice.value[0])
            return


async def change_options(front: Front, visit: Visit) -> None:
    room = visit.model.room
    if room and (edit := await edit_options(front, visit.model.words, room["options"], "Done")):
        await visit.hall.set_options(edit[0])
