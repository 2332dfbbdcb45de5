"""What requests do to a room: joining, leaving, removing, changing the game and starting it."""

import logging

from ...engine.game import Game, Options, Refused
from ...language import ENGLISH, Phrase, tr, tr_count
from ...protocol import limits
from ..accounts import Address
from ..players.registry import Player
from ..storage.shapes import Deal, Removal, SavedGame
from .dealer import Dealer
from .room import Room
from .seating import Waiting

# JOINED

log = logging.getLogger(__name__)


def join(room: Room, player: Player, watch: bool = False) -> None:
    room.policy.check_entry(room.seating, player, watch)
    if not watch:
        _check_free_seat(room)
    elif len(room.seating.watchers) >= limits.MAX_WATCHERS:
        message = tr("Room {code} has all the watchers it can take.", code=room.code)
        raise Refused("room_full", message)
    room.seating.add(player, watch)
    log.info("%s: %r %s", room.code, player.name, "watches" if watch else "sat down")
    if watch:
        room.announce_watchers(player)
    else:
        room.announce(player)


def take_seat(room: Room, watcher: Player) -> None:
    if watcher.seat is not None:
        raise Refused("bad_request", tr("You have a seat already."))
    room.policy.check_entry(room.seating, watcher, watch=False)
    _check_free_seat(room)
    room.seating.watchers.remove(watcher)
    join(room, watcher)


def add_bot(room: Room, level: str) -> None:
    _check_free_seat(room)
    room.seating.add_bot(level)
    room.announce()


def leave(room: Room, player: Player) -> None:
    watched = player.seat is None
    room.let_go(player)
    if watched:
        room.announce_watchers()
        return
    if not room.dealer:
        room.waiting.walked_out(player.id)
    room.announce()


def dropped(room: Room, player: Player) -> None:
    """A member's connection has ended."""
    if player.seat is None:
        leave(room, player)
        return
    if room.dealer:
        room.seating.pass_on(player)
    else:
        room.hold_or_let_go(player)
    room.announce()


def came_back(room: Room, player: Player) -> None:
    room.seating.wake(player)
    room.announce(player)


def remove_seat(room: Room, number: int, by: Player) -> None:
    if not 0 <= number < len(room.seats):
        raise Refused("bad_request", tr("There is no seat {number} in this room.", number=number))
    seat = room.seats[number]
    _check_is_no_host(seat.player, by)
    own = by.seat if by.room == room.code else None
    if room.dealer and own is not None and own != number and not seat.given_up:
        room.dealer.notes.removals.append(Removal(number, own))
    if seat.player:
        _put_out(room, seat.player, by)
    seat.level = None
    room.announce()


def remove_watcher(room: Room, name: str, by: Player) -> None:
    if not (watcher := room.seating.watcher_named(name)):
        raise Refused("bad_request", tr("Nobody called {name} is watching.", name=name))
    _check_is_no_host(watcher, by)
    _put_out(room, watcher, by)
    room.announce()


def allow(room: Room, name: str) -> None:
    if not room.seating.barred.allow(name):
        raise Refused("bad_request", tr("Nobody called {name} is kept out.", name=name))
    room.announce()


def add_salt(room: Room, player: Player, commit: str, salt: str) -> None:
    if player.seat is None:
        raise Refused("bad_request", tr("Only a player with a seat can add a salt."))
    room.check_between_games()
    if commit != room.deals.commit:
        raise Refused("stale", tr("That salt is for another deal."))
    room.seats[player.seat].salt = salt


def rename(room: Room, player: str, name: str) -> None:
    """Nothing happens unless that player has a seat in the room, or had one."""
    if player in room.evening.tally:
        room.evening.tally[player].name = name
    seats = [seat for seat in room.seats if seat.whose == player]
    if dealer := room.dealer:
        for number, who in enumerate(dealer.deal.players):
            if who.player == player:
                who.name = dealer.table.names[number] = name
                seats.append(room.seats[number])
    for seat in seats:
        seat.name = name
    if seats:
        room.announce()
    if seats and dealer:
        dealer.show([])


def _check_is_no_host(player: Player | None, by: Player) -> None:
    if player and player.host and player is not by:
        raise Refused("not_host", tr("{name} is the hall's host.", name=player.name))


def _put_out(room: Room, player: Player, by: Player) -> None:
    if player is not by:
        room.seating.barred.add(player.id, player.name)
    room.send_off(player, "removed", Phrase("The room's owner has removed you."))


def _check_free_seat(room: Room) -> None:
    room.check_between_games()
    if not room.joinable:
        message = tr("Room {code} is full: watch, or choose another.", code=room.code)
        raise Refused("room_full", message)


# JOINED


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
        message = tr_count(
            "{game} needs {count} player: wait for one, or add a bot.",
            "{game} needs {count} players: wait for more, or add a bot.",
            fewest,
            game=room.game.title,
        )
        raise Refused("too_few_players", message)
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
    dealer = Dealer(room, SavedGame(room.code, room.password, deal, room.next_prompt))
    room.services.committer.start_game(dealer)
    for seat in room.seats:
        if seat.held and seat.player:
            room.let_go(seat.player)
        seat.beaten = []
    room.seats[:] = awake
    room.dealer, room.waiting = dealer, Waiting()
    room.account.move_room_to(payer)
    title = room.game.title.translate(ENGLISH)
    log.info("%s: %s started for %r", room.code, title, dealer.table.names)
    room.announce()


def _switch(room: Room, by: Player, game: type[Game]) -> None:
    members = room.seating.members()
    lost = [member for member in members if member is not by and "switch" not in member.can]
    if sum(seat.player not in lost for seat in room.seats) > (most := game.seat_counts[-1]):
        message = tr_count(
            "{game} has {count} seat: remove the others first.",
            "{game} has {count} seats: remove someone first.",
            most,
            game=game.title,
        )
        raise Refused("too_many_players", message)
    why = Phrase(
        "Room {code} plays {game} next: join it again to play.", code=room.code, game=game.title
    )
    for member in lost:
        room.tell_left(member, "away", why)
        room.let_go(member)
    for seat in room.seats:
        seat.ending, seat.beaten = {}, []
    room.game, room.wanted = game, game.seat_counts[-1]
