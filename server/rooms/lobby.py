"""All the rooms: opening, finding and restoring them, and closing abandoned ones to make space."""

import logging
import secrets
from functools import partial
from itertools import count, islice
from operator import attrgetter

from ...engine.game import Game, Options, Refused
from ...engine.registry import GAMES
from ...language import ENGLISH, Phrase, tr
from ...protocol import limits
from ...protocol.text import parse_room_code
from ..accounts import Account, Address
from ..players.registry import Player
from ..services import Services
from ..storage.shapes import EndedGame, SavedGame
from . import actions
from .deals import DailyDeals, Deals, InPlay, RandomDeals, SeededDeals
from .listing import Listing
from .policy import OwnerDecides, Policy, TableOfOne
from .room import Room
from .seating import are_ordinary

# JOINED


class Unattended:
    def __init__(self) -> None:
        # Each address's, in the order in which they were left.
        self._rooms: dict[Address, dict[Room, None]] = {}

    def note(self, room: Room) -> None:
        address = room.account.address
        if not (room.closed or room.seating.attended or room.policy.keeps_seats):
            self._rooms.setdefault(address, {})[room] = None
        elif room in self._rooms.get(address, ()):
            del self._rooms[address][room]
            if not self._rooms[address]:
                del self._rooms[address]

    def one_too_many(self, address: Address) -> Room | None:
        """The room that must go before this address opens another, if any."""
        rooms = self._rooms.get(address, {})
        over = len(rooms) >= limits.EMPTY_ROOMS_PER_ADDRESS and not address.own
        return _least_missed(rooms) if over else None

    def most_dispensable(self) -> Room | None:
        """The room that must go if the hall is full: one of the address that has left the most."""
        return _least_missed(max(self._rooms.values(), key=len)) if self._rooms else None


def _least_missed(rooms: dict[Room, None]) -> Room:
    """Of those left last, the one least played in: so a flood pushes out only its own kind."""
    latest = list(islice(reversed(rooms), limits.EMPTY_ROOMS_PER_ADDRESS))
    return min(
        reversed(latest), key=lambda room: room.dealer.table.moves_made if room.dealer else -1
    )


# JOINED

log = logging.getLogger(__name__)
LETTERS = "BCDFGHJKLMNPQRSTVWXZ"  # no vowels, so no words


class Lobby:
    def __init__(self, services: Services) -> None:
        self.services = services
        self.rooms: dict[str, Room] = {}
        self.listing = Listing(services, self.rooms)
        self.in_play = InPlay()
        # The rooms whose games are not paused.
        self.playing: set[Room] = set()
        self._unattended = Unattended()
        self._numbers = count()

    def open(
        self,
        game: type[Game],
        options: Options,
        password: str | None,
        opener: Address,
        day: str | None = None,
    ) -> Room:
        """With a `day`, it is a table of one for the game of that date."""
        self._make_way(opener)
        code = self.free_code()
        log.info("%s: opened for %s", code, game.title.translate(ENGLISH))
        return self._add(code, game, options, password, opener, *self._usual(game, day))

    def open_handed(self, game: type[Game], options: Options, deals: Deals, policy: Policy) -> Room:
        """For the hall itself, which even a full hall does not refuse."""
        opener = self.services.scheduler.hall_account.address
        return self._add(self.free_code(), game, options, None, opener, deals, policy)

    def free_code(self) -> str:
        while True:
            code = "".join(secrets.choice(LETTERS) for _ in range(4))
            if code not in self.rooms and code not in self.listing.pinned:
                return code

    def restore(self, game: SavedGame, handed: tuple[Deals, Policy] | None = None) -> Room:
        deal, scheduler = game.deal, self.services.scheduler
        opener = scheduler.hall_account.address
        room = self._add(
            game.room,
            GAMES[deal.game],
            deal.options,
            game.password,
            opener,
            *(handed or self._usual(GAMES[deal.game], deal.day)),
        )
        scheduler.run_isolated(partial(room.restore, game), partial(self._give_up, room, game))
        if not room.closed:
            log.info("%s: %s is back, paused", room.code, room.game.title.translate(ENGLISH))
        return room

    def find(self, code: str, asker: Player) -> Room:
        room = self.rooms.get(parse_room_code(code))
        if room is None or not (room.policy.public or asker.host):
            message = tr("There is no room {code!r} here: check the code.", code=code[:10])
            raise Refused("no_such_room", message)
        return room

    def room_of(self, player: Player | None) -> Room | None:
        return self.rooms[player.room] if player and player.room else None

    def dropped(self, player: Player) -> None:
        if room := self.room_of(player):
            self.services.scheduler.run_isolated(partial(actions.dropped, room, player), room.fail)

    def open_table(
        self, player: Player, game: type[Game], asked: Options, ordinary: bool
    ) -> Room | None:
        """The oldest room that would have the player, and that has the options asked for."""
        fitting = [
            room
            for room in self.listing.joinable
            if len(room.seats) < room.wanted and room.game is game and not room.password
        ]
        for room in sorted(fitting, key=attrgetter("number")):
            fits = all(game.value_of(name, room.options) == value for name, value in asked.items())
            if fits and self._welcomes(room, player, asked, ordinary):
                return room
        return None

    def _welcomes(self, room: Room, player: Player, asked: Options, only_if_ordinary: bool) -> bool:
        if player in room.seating.barred or not room.seating.attended:
            return False
        return not only_if_ordinary or (
            room.waiting.is_hopeful_for(player.id, self.services.clock.now())
            and are_ordinary(room.options, room.game, asked)
        )

    def _make_way(self, opener: Address) -> None:
        full = len(self.rooms) >= limits.MAX_ROOMS
        room = self._unattended.one_too_many(opener)
        if room := room or (full and self._unattended.most_dispensable()):
            room.close("closed", Phrase("The room has closed to make way: nobody was playing."))
        elif full:
            raise Refused("hall_full", tr("The hall has all the rooms it can hold: join one."))

    def _usual(self, game: type[Game], day: str | None) -> tuple[Deals, Policy]:
        if day:
            return DailyDeals(game.name, day), TableOfOne()
        seed = self.services.settings.seed
        return RandomDeals() if seed is None else SeededDeals(seed), OwnerDecides()

    def _add(
        self,
        code: str,
        game: type[Game],
        options: Options,
        password: str | None,
        opener: Address,
        deals: Deals,
        policy: Policy,
    ) -> Room:
        opener.room_count += 1
        room = self.rooms[code] = Room(
            self.services,
            code,
            next(self._numbers),
            game,
            options,
            password,
            deals,
            policy,
            account=Account(opener),
            changed=self._changed,
        )
        if deals.day:
            room.wanted = 1
        return room

    def _give_up(self, room: Room, game: SavedGame) -> None:
        """A stored game cannot be played on, but it still goes on record."""
        if room.code not in self.services.committer.games:
            now = self.services.clock.wall()
            kept = game.wrong_answers, None, now, game.hints, game.removals
            self.services.committer.abandon_game(EndedGame(game.room, game.deal, game.moves, *kept))
        room.fail()

    def _changed(self, room: Room) -> None:
        if room.closed and self.rooms.pop(room.code, None):
            room.account.address.room_count -= 1
        dealer = None if room.closed else room.dealer
        if dealer and not dealer.paused:
            self.playing.add(room)
        else:
            self.playing.discard(room)
        if not room.deals.place:  # the record itself says who may see a meet's games
            self.in_play.note(room.code, dealer and dealer.deal.secret)
        self._unattended.note(room)
        self.listing.changed(room)
