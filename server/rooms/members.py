"""Players and watchers coming into a room, going, and being put out."""

import logging

from ...engine.game import Refused
from ...language import Phrase, tr
from ...protocol import limits
from ..players.player import Player
from ..storage.shapes import Removal
from .room import Room

log = logging.getLogger(__name__)


def join(room: Room, player: Player, watch: bool = False) -> None:
    room.policy.check_entry(room.seating, player, watch)
    if not watch:
        _check_free_seat(room)
    elif len(room.seating.watchers) >= limits.WATCHERS:
        problem = tr("Room {code} has all the watchers it can take.", code=room.code)
        raise Refused("room_full", problem)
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
        problem = tr("Room {code} is full: watch, or choose another.", code=room.code)
        raise Refused("room_full", problem)
