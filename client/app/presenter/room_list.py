"""The hall's list of rooms, in which its meets are too."""

from contextlib import suppress

from ....engine.registry import GAMES
from ....language import join_commas, tr
from ....protocol.messages import RoomInfo
from ...errors import HallError, check_hall_data
from ...games.registry import PRESENTERS


def meets_among(rooms: list[RoomInfo]) -> list[RoomInfo]:
    return [room for room in rooms if (meet := room.get("meet")) and meet["meet"] == room["room"]]


def rooms_among(rooms: list[RoomInfo]) -> list[RoomInfo]:
    """Of a meet's tables, only those where there is a tournament's game to watch."""
    return [
        room
        for room in rooms
        if not (meet := room.get("meet"))
        or (meet["format"] == "tournament" and room["status"] == "playing")
    ]


def is_open(room: RoomInfo) -> bool:
    return room["status"] != "playing" and len(room["seats"]) < _most_seats(room)


def room_note(room: RoomInfo) -> str:
    game, seats = room["game"], room["seats"]
    taken = tr("{taken}/{most} join", taken=len(seats), most=_most_seats(room))
    state = [taken if is_open(room) else tr("watch")]
    if room["locked"]:
        state.append(tr("locked"))
    note = f"{join_commas(state)}: {join_commas(seat['name'] for seat in seats)}"
    if game in PRESENTERS:
        # One room that cannot be described must not take the whole list with it.
        with suppress(HallError), check_hall_data():
            note += f" ({PRESENTERS[game].settings(room['options'])})"
    return note


def _most_seats(room: RoomInfo) -> int:
    return GAMES[room["game"]].seat_counts[-1] if room["game"] in GAMES else 0
