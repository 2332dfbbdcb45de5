"""The seats of a room, each with a word on who has it."""

from typing import NamedTuple

from ....language import Phrase, listing, tr
from ....protocol.messages import RoomInfo

BOTS = {"easy": Phrase("easy bot"), "normal": Phrase("normal bot"), "expert": Phrase("expert bot")}


class Seat(NamedTuple):
    """`tags` is such as " (you, owner)"."""

    name: str
    tags: str
    mine: bool


def seats_of(room: RoomInfo, private: bool) -> list[Seat]:
    seats: list[Seat] = []
    for number, seat in enumerate(room["seats"]):
        mine = number == room.get("you")
        tags = [tr("you")] if mine else []
        if number == room.get("owner") and not private:
            tags.append(tr("owner"))
        if seat["bot"]:
            tags.append(str(BOTS.get(seat.get("level", "")) or tr("bot")))
        if not seat["connected"]:
            tags.append(tr("left") if seat.get("left") else tr("away"))
        seats.append(Seat(seat["name"], f" ({listing(tags)})" if tags else "", mine))
    return seats
