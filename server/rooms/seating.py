"""Who sits and who watches in a room, who comes first, and who is kept out."""

from collections.abc import Iterator
from itertools import count

from ...protocol import limits
from ...protocol.text import likeness
from ..links.link import Link
from ..players.player import Player
from ..players.registry import Players
from ..storage.shapes import Running
from .seat import Seat

BOT_NAMES = ("Robo", "Bolt", "Chip", "Gizmo")


class Barred:
    """By id and by name, since a script that keeps no token is a new player each time."""

    __slots__ = ("_looks", "names")

    def __init__(self) -> None:
        # Both by id, the oldest first.
        self.names: dict[str, str] = {}
        self._looks: dict[str, str] = {}

    def __contains__(self, player: Player) -> bool:
        return player.id in self.names or player.likeness in self._looks.values()

    def add(self, player: str, name: str) -> None:
        self.names[player], self._looks[player] = name, likeness(name)
        if len(self.names) > limits.BARRED:
            self._forget(next(iter(self.names)))

    def allow(self, name: str) -> bool:
        """Says whether anyone of that name was barred."""
        wanted = likeness(name)
        found = [player for player, look in self._looks.items() if look == wanted]
        for player in found:
            self._forget(player)
        return bool(found)

    def _forget(self, player: str) -> None:
        del self.names[player], self._looks[player]


class Seating:
    def __init__(self, code: str, players: Players) -> None:
        self.seats: list[Seat] = []
        self.watchers: list[Player] = []
        self.barred = Barred()
        # The one who opened the room, or to whom it has passed: connected, unless nobody is.
        self.first: Player | None = None
        # Those who were first when they fell asleep, the one with the best claim in front.
        self._claims: list[Player] = []
        self._code = code
        self._players = players

    @property
    def attended(self) -> bool:
        return any(seat.link for seat in self.seats)

    def members(self) -> list[Player]:
        return [seat.player for seat in self.seats if seat.player] + self.watchers

    def watching_links(self) -> Iterator[Link | None]:
        return (watcher.link for watcher in self.watchers)

    def watcher_named(self, name: str) -> Player | None:
        wanted = likeness(name)
        return next((watcher for watcher in self.watchers if watcher.likeness == wanted), None)

    def add(self, player: Player, watch: bool) -> None:
        player.room = self._code
        if watch:
            self.watchers.append(player)
            return
        self.seats.append(Seat(player.name, player.bot, player))
        for seat in self.seats:
            if seat.level and likeness(seat.name) == player.likeness:
                seat.name = self._free_bot_name()

    def put_back(self, player: Player, seat: Seat) -> None:
        """Into the seat that was kept for them, though they may not be connected."""
        if self._players.by_id.get(player.id) is not player:
            self._players.add(player)
        player.room, seat.player = self._code, player

    def add_bot(self, level: str) -> None:
        self.seats.append(Seat(self._free_bot_name(), True, level=level))

    def restore(self, game: Running) -> None:
        for number, who in enumerate(game.deal.players):
            seat = Seat(who.name, who.bot, level=None if number in game.given_up else who.level)
            if who.player and number not in game.given_up:
                seat.player = self._players.add(Player(who.player, who.name, who.bot))
                seat.player.room = self._code
            self.seats.append(seat)
        for player, name in game.barred.items():
            self.barred.add(player, name)

    def let_go(self, player: Player) -> None:
        """Their seat stays, given up, until `close_up`."""
        if player in self.watchers:
            self.watchers.remove(player)
        if player in self._claims:
            self._claims.remove(player)
        self.pass_on(player)
        for seat in self.seats:
            if seat.player is player:
                seat.player = None
                seat.stop_holding()
        player.room = player.seat = None
        self._players.release(player)

    def pass_on(self, player: Player) -> None:
        """If the first player is going, the next connected one takes their place."""
        if player is self.first and player.seat is not None:
            others = self.seats[player.seat + 1 :] + self.seats[: player.seat]
            self.first = next((seat.player for seat in others if seat.link), None)

    def lend(self, sleeper: Player) -> None:
        """As `pass_on`, but only until they are back."""
        if sleeper is self.first:
            self._claims.append(sleeper)
        self.pass_on(sleeper)

    def wake(self, player: Player) -> None:
        if player in self._claims:
            del self._claims[self._claims.index(player) :]
            self.first = player
        if player.seat is not None:
            self.seats[player.seat].stop_holding()

    def close_up(self) -> None:
        """Between games: take away the seats that were given up, and let the others move up."""
        self.seats[:] = [seat for seat in self.seats if not seat.given_up]

    def settle(self) -> None:
        """After any change: tell each player their seat's number, and see that one is first."""
        for number, seat in enumerate(self.seats):
            if seat.player:
                seat.player.seat = number
        if self.first is None:
            self.first = next((seat.player for seat in self.seats if seat.link), None)

    def _free_bot_name(self) -> str:
        taken = {likeness(seat.name) for seat in self.seats}
        return next(name for name in _bot_names() if likeness(name) not in taken)


def _bot_names() -> Iterator[str]:
    yield from BOT_NAMES
    for number in count(2):
        yield from (f"{name} {number}" for name in BOT_NAMES)
