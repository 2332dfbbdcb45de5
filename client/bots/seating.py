"""Getting a headless bot to the table that it was told to play at."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field

from ...engine.game import Options
from ...engine.registry import GAMES
from ...language import tr
from ...protocol.messages import RoomInfo
from ...protocol.text import room_code
from ..errors import HallError
from ..net.connection import Connection

KNOCK_SECONDS = 1


@dataclass
class Orders:
    """Where to sit (a `room`, or any table of a `game`), and for how long."""

    room: str | None = None
    room_password: str | None = None
    game: str | None = None
    options: Options = field(default_factory=Options)
    seats: int = 2
    games: int | None = None

    def allow(self, room: RoomInfo) -> bool:
        if self.game not in (None, room["game"]) or room["game"] not in GAMES:
            return False
        game = GAMES[room["game"]]
        there, wanted = room["options"], game.fill_options(self.options)
        return all(
            game.value_of(name, there) == game.value_of(name, wanted) for name in self.options
        )


async def take_seat(hall: Connection, orders: Orders, say: Callable[[str], None]) -> str:
    """Keep the seat of an earlier run if it is the right one, or take another. Returns which."""
    told = False
    while True:
        try:
            return await _take_seat(hall, orders)
        except HallError as problem:
            if problem.code != "wait_for_host":
                raise
            if not told:
                say(problem.message)
            told = True
        await asyncio.sleep(KNOCK_SECONDS)


async def _take_seat(hall: Connection, orders: Orders) -> str:
    code = orders.room and room_code(orders.room)
    rooms = {room["room"]: room for room in await hall.rooms()}
    if code in rooms and not orders.allow(rooms[code]):
        problem = tr("Room {room} has another game or other options: give --room alone.", room=code)
        raise HallError("bad_option", problem)
    if code and code in rooms and "meet" in rooms[code]:
        await _enter_meet(hall, code)
        return tr("takes part in {meet}", meet=code)
    if hall.room:
        fits = hall.room not in rooms or orders.allow(rooms[hall.room])
        if fits and code in (None, hall.room):
            return tr("back in room {room}", room=hall.room)
        await hall.leave()
    if code:
        await hall.join(code, password=orders.room_password)
    elif orders.room_password:
        await _sit_behind_a_password(hall, orders, list(rooms.values()))
    else:
        await hall.sit(orders.game or "", orders.options, seats=orders.seats)
    return tr("sat down in room {room}", room=hall.room)


async def _enter_meet(hall: Connection, code: str) -> None:
    """Without leaving first, since the seat that it has may be in this meet."""
    try:
        await hall.join(code)
    except HallError as problem:
        if problem.code != "already_in_room":
            raise
        await hall.leave()
        await hall.join(code)


async def _sit_behind_a_password(hall: Connection, orders: Orders, rooms: list[RoomInfo]) -> None:
    """Try only the tables that other bots may have opened: wrong guesses are limited."""
    for room in rooms:
        short = len(room["seats"]) < orders.seats and all(seat["bot"] for seat in room["seats"])
        if short and room["locked"] and orders.allow(room):
            with suppress(HallError):
                return await hall.join(room["room"], password=orders.room_password)
    await hall.create(orders.game or "", orders.options, password=orders.room_password)
    return None
