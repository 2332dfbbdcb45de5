"""All the rooms: opening, finding and listing them."""

import logging
import secrets
from collections.abc import Iterator
from functools import partial
from itertools import chain, islice

from ...engine.game import Game, Options, Refused
from ...engine.registry import GAMES
from ...language import ENGLISH, Phrase, tr
from ...protocol import limits
from ...protocol.messages import RoomInfo
from ...protocol.text import room_code
from ..gate import Task
from ..links.account import Account, Address
from ..links.link import Link
from ..players.player import Player
from ..storage.shapes import Ended, Running
from .dealer import Dealer
from .deals import RandomDeals, SeededDeals
from .policy import OwnerDecides
from .room import Room
from .services import Services

log = logging.getLogger(__name__)
LETTERS = "BCDFGHJKLMNPQRSTVWXZ"  # no vowels, so no words
LIST_SECONDS = 0.25  # a busy hall's changes are gathered for so long


class Lobby:
    def __init__(self, services: Services) -> None:
        self.services = services
        self.rooms: dict[str, Room] = {}
        self.followers: set[Link] = set()
        # Since when each paused game has been so.
        self._paused: dict[Room, float] = {}
        self._listed: list[RoomInfo] | None = None
        self._list_due = False

    def open(
        self, game: type[Game], options: Options, password: str | None, opener: Address
    ) -> Room:
        if len(self.rooms) >= limits.ROOMS:
            raise Refused("hall_full", tr("The hall has all the rooms it can hold: join one."))
        while (code := "".join(secrets.choice(LETTERS) for _ in range(4))) in self.rooms:
            pass
        log.info("%s: opened for %s", code, game.title.said_in(ENGLISH))
        return self._add(code, game, options, password, opener)

    def restore(self, game: Running) -> None:
        deal, gate = game.deal, self.services.gate
        opener = gate.own_account.address
        room = self._add(game.room, GAMES[deal.game], deal.options, game.password, opener)
        gate.apart(partial(room.restore, game), partial(self._give_up, room, game))
        if not room.closed:
            log.info("%s: %s is back, paused", room.code, room.game.title.said_in(ENGLISH))

    def find(self, code: str) -> Room:
        room = self.rooms.get(room_code(code))
        if room is None:
            problem = tr("There is no room {code!r} here: check the code.", code=code[:10])
            raise Refused("no_such_room", problem)
        return room

    def room_of(self, player: Player | None) -> Room | None:
        return self.rooms[player.room] if player and player.room else None

    def dropped(self, player: Player) -> None:
        if room := self.room_of(player):
            self.services.gate.apart(partial(room.dropped, player), room.fail)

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

    def tick(self) -> None:
        """Each second: close the forgotten rooms."""
        self.followers = {link for link in self.followers if link.open}
        since = self.services.clock.wall() - self.services.settings.keep_paused
        for room in [room for room, paused in self._paused.items() if paused <= since]:
            room.close("closed", Phrase("The room has closed: nobody came back to its game."))

    def _add(
        self, code: str, game: type[Game], options: Options, password: str | None, opener: Address
    ) -> Room:
        seed = self.services.settings.seed
        room = self.rooms[code] = Room(
            self.services,
            code,
            game,
            options,
            password,
            deals=RandomDeals() if seed is None else SeededDeals(seed),
            policy=OwnerDecides(),
            account=Account(opener),
            changed=self._changed,
        )
        return room

    def _give_up(self, room: Room, game: Running) -> None:
        """A stored game cannot be played on, but it still goes on record."""
        if room.code not in self.services.committer.games:
            now = self.services.clock.wall()
            unplayable = Ended(game.room, game.deal, game.moves, game.wrong_answers, None, now)
            self.services.committer.abandon(unplayable)
        room.fail()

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
            gate = self.services.gate
            gate.later(LIST_SECONDS, Task(self._tell_followers, gate.own_account))

    def _tell_followers(self) -> None:
        self._list_due = False
        players = map(self.services.players.by_link.get, self.followers)
        if links := [player.link for player in players if player and not player.room]:
            self.services.outbox.send_to_all(links, {"type": "rooms", "rooms": self.listed()})
