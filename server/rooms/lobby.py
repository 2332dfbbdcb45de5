"""All the rooms: opening, finding and listing them."""

import logging
import secrets
from collections.abc import Iterator
from itertools import chain, islice

from ...engine.game import Game, Options, Refused
from ...engine.registry import GAMES
from ...protocol import limits
from ...protocol.frames import pack
from ...protocol.messages import RoomInfo
from ...protocol.text import room_code
from ..clock import Clock
from ..links.link import Link
from ..players.registry import Players
from ..settings import Settings
from ..storage.committer import Committer
from ..storage.shapes import Ended, Running
from .dealer import Dealer
from .room import Room
from .services import Services

log = logging.getLogger(__name__)
LETTERS = "BCDFGHJKLMNPQRSTVWXZ"  # no vowels, so no words
LIST_SECONDS = 0.25  # a busy hall's changes are gathered for so long


class Lobby:
    def __init__(self, settings: Settings, clock: Clock, committer: Committer) -> None:
        self.services = Services(
            settings, clock, committer.outbox, committer, Players(), self._changed
        )
        self.rooms: dict[str, Room] = {}
        self.followers: set[Link] = set()
        # Since when each paused game has been so.
        self._paused: dict[Room, float] = {}
        self._listed: list[RoomInfo] | None = None
        self._list_due = False

    def open(self, game: type[Game], options: Options, password: str | None) -> Room:
        if len(self.rooms) >= limits.ROOMS:
            raise Refused("hall_full", "The hall has all the rooms it can hold: join one.")
        while (code := "".join(secrets.choice(LETTERS) for _ in range(4))) in self.rooms:
            pass
        room = self.rooms[code] = Room(self.services, code, game, options, password)
        log.info("%s: opened for %s", code, game.title)
        return room

    def restore(self, game: Running) -> None:
        deal = game.deal
        room = Room(self.services, game.room, GAMES[deal.game], deal.options, game.password)
        self.rooms[room.code] = room
        try:
            room.restore(game)
            log.info("%s: %s is back, paused", room.code, room.game.title)
        except Exception:
            if room.code not in self.services.committer.games:
                now = self.services.clock.wall()
                unplayable = Ended(game.room, deal, game.moves, game.wrong_answers, None, now)
                self.services.committer.abandon(unplayable)
            room.fail()

    def find(self, code: str) -> Room:
        room = self.rooms.get(room_code(code))
        if room is None:
            raise Refused("no_such_room", f"There is no room {code[:10]!r} here: check the code.")
        return room

    def open_table(self, game: type[Game], asked: Options) -> Room | None:
        """The oldest room that anyone may sit down in, and that has the options asked for."""
        for room in self.rooms.values():
            free = room.joinable and not room.password and len(room.seats) < room.wanted
            if free and room.game is game and asked.items() <= room.options.items():
                return room
        return None

    def listed(self) -> list[RoomInfo]:
        if self._listed is None:
            rooms = self.rooms.values()
            ordered = chain((r for r in rooms if r.joinable), (r for r in rooms if not r.joinable))
            self._listed = [room.info() for room in islice(ordered, limits.ROOMS_LISTED)]
        return self._listed

    def playing(self) -> Iterator[Dealer]:
        """The games that are not paused."""
        return (r.dealer for r in self.rooms.values() if r.dealer and not r.dealer.paused_at)

    def close_the_forgotten(self) -> None:
        since = self.services.clock.wall() - self.services.settings.keep_paused
        for room in [room for room, paused in self._paused.items() if paused <= since]:
            room.close("closed", "The room has closed: nobody came back to its game.")

    def _changed(self, room: Room) -> None:
        if room.closed:
            self.rooms.pop(room.code, None)
        if room.dealer and room.dealer.paused_at and not room.closed:
            self._paused[room] = room.dealer.paused_at
        else:
            self._paused.pop(room, None)
        self._listed = None
        if self.followers and not self._list_due:
            self._list_due = True
            self.services.clock.later(LIST_SECONDS, self._tell_followers)

    def _tell_followers(self) -> None:
        self._list_due = False
        self.services.committer.commit()
        self.services.committer.flush_soon()
        if links := [link for link in self.followers if link.player and not link.player.room]:
            frame = pack({"type": "rooms", "rooms": self.listed()})
            self.services.outbox.frames += [(link, frame) for link in links]
