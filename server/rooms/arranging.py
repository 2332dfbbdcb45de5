"""Changing what a room plays, between its games."""

from ...engine.game import Game, Options, Refused
from ...language import Phrase, tr_count
from ..players.player import Player
from .room import Room


def arrange(
    room: Room, by: Player, game: type[Game], options: Options | None, rotate: bool | None
) -> None:
    room.check_between_games()
    switching = game is not room.game
    if switching or options is not None:
        filled = game.fill_options(options or {})
        if switching:
            _switch(room, by, game)
        room.options = filled
    if rotate is not None:
        room.evening.rotate = rotate
    room.announce()


def _switch(room: Room, by: Player, game: type[Game]) -> None:
    members = room.seating.members()
    lost = [member for member in members if member is not by and "switch" not in member.can]
    if sum(seat.player not in lost for seat in room.seats) > (most := game.seat_counts[-1]):
        problem = tr_count(
            "{game} has {count} seat: remove the others first.",
            "{game} has {count} seats: remove someone first.",
            most,
            game=game.title,
        )
        raise Refused("too_many_players", problem)
    why = Phrase(
        "Room {code} plays {game} next: join it again to play.", code=room.code, game=game.title
    )
    for member in lost:
        room.tell_left(member, "away", why)
        room.let_go(member)
    for seat in room.seats:
        seat.ending, seat.beaten = {}, []
    room.game, room.wanted = game, game.seat_counts[-1]
