"""Between a room's games: changing what it plays, and starting the next."""

import logging

from ...engine.game import Game, Options, Refused
from ...language import ENGLISH, Phrase, tr_count
from ..links.account import Address
from ..players.player import Player
from ..storage.shapes import Deal, Running
from .play.dealer import Dealer
from .room import Room
from .waiting import Waiting

log = logging.getLogger(__name__)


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


def start(room: Room, payer: Address) -> None:
    room.check_between_games()
    awake = [seat for seat in room.seats if not seat.held]
    if len(awake) < (fewest := room.game.seat_counts[0]):
        problem = tr_count(
            "{game} needs {count} player: wait for one, or add a bot.",
            "{game} needs {count} players: wait for more, or add a bot.",
            fewest,
            game=room.game.title,
        )
        raise Refused("too_few_players", problem)
    if room.evening.rotate and room.games_played:
        awake.append(awake.pop(0))
    deal = Deal(
        game=room.game.name,
        rules=room.game.version_for(room.options),
        options=room.options,
        players=[seat.entrant() for seat in awake],
        seed_source=room.deals.source,
        secret=room.deals.secret,
        salts=[seat.salt for seat in awake],
        started=room.services.clock.wall(),
        place=room.deals.place,
        day=room.deals.day,
    )
    dealer = Dealer(room, Running(room.code, room.password, deal, room.next_prompt))
    room.services.committer.begin(dealer)
    for seat in room.seats:
        if seat.held and seat.player:
            room.let_go(seat.player)
        seat.beaten = []
    room.seats[:] = awake
    room.dealer, room.waiting = dealer, Waiting()
    room.account.move_room_to(payer)
    title = room.game.title.said_in(ENGLISH)
    log.info("%s: %s started for %r", room.code, title, dealer.table.names)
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
