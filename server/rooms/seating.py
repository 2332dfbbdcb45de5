"""Who sits and who watches in a room, who owns it, and who is kept out."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count

from ...engine.game import Game, Options, Refused
from ...protocol import limits
from ...protocol.frames import Message
from ...protocol.messages import SeatInfo
from ...protocol.text import lookalike_key
from ..clock import TimerHandle
from ..link import Link
from ..players.registry import Player, Players
from ..storage.shapes import Entrant, SavedGame
from ..storage.solo import NewBest

# JOINED


@dataclass(eq=False, slots=True)
class Seat:
    """It has a `player`, or a `level` for one of the hall's bots, or neither once given up."""

    name: str
    bot: bool
    player: Player | None = None
    level: str | None = None
    salt: str = ""
    # The last state of its last game, for a player whose connection died just before.
    ending: Message = field(default_factory=Message)
    # The personal bests that its last game has set.
    beaten: list[NewBest] = field(default_factory=list[NewBest])
    # Between games, while its player is away: gives it up unless they come back.
    held: TimerHandle | None = None
    # In a room that keeps seats: whose it is, even while they have left it.
    kept_for: str | None = None

    @property
    def link(self) -> Link | None:
        return self.player and self.player.link

    @property
    def whose(self) -> str | None:
        return self.player.id if self.player else self.kept_for

    @property
    def given_up(self) -> bool:
        return not (self.player or self.level)

    def stop_holding(self) -> None:
        if self.held:
            self.held.cancel()
            self.held = None

    def info(self) -> SeatInfo:
        if self.level:
            return {"name": self.name, "bot": True, "connected": True, "level": self.level}
        if self.given_up:
            return {"name": self.name, "bot": self.bot, "connected": False, "left": True}
        return {"name": self.name, "bot": self.bot, "connected": self.link is not None}

    def entrant(self) -> Entrant:
        return Entrant(self.whose, self.name, self.bot, self.level)


# JOINED

BOT_NAMES = ("Robo", "Bolt", "Chip", "Gizmo")


class Barred:
    """By id and by name, since a script that keeps no token is a new player each time."""

    __slots__ = ("_looks", "names")

    def __init__(self) -> None:
        # Both by id, the oldest first.
        self.names: dict[str, str] = {}
        self._looks: dict[str, str] = {}

    def __contains__(self, player: Player) -> bool:
        return player.id in self.names or player.lookalike_key in self._looks.values()

    def add(self, player: str, name: str) -> None:
        self.names[player], self._looks[player] = name, lookalike_key(name)
        if len(self.names) > limits.MAX_BARRED:
            self._forget(next(iter(self.names)))

    def allow(self, name: str) -> bool:
        """Says whether anyone of that name was barred."""
        wanted = lookalike_key(name)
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
        wanted = lookalike_key(name)
        return next((watcher for watcher in self.watchers if watcher.lookalike_key == wanted), None)

    def add(self, player: Player, watch: bool) -> None:
        player.room = self._code
        if watch:
            self.watchers.append(player)
            return
        self.seats.append(Seat(player.name, player.bot, player))
        for seat in self.seats:
            if seat.level and lookalike_key(seat.name) == player.lookalike_key:
                seat.name = self._free_bot_name()

    def put_back(self, player: Player, seat: Seat) -> None:
        """Into the seat that was kept for them, though they may not be connected."""
        if self._players.by_id.get(player.id) is not player:
            self._players.add(player)
        player.room, seat.player = self._code, player

    def add_bot(self, level: str) -> None:
        self.seats.append(Seat(self._free_bot_name(), True, level=level))

    def restore(self, game: SavedGame) -> None:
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
        taken = {lookalike_key(seat.name) for seat in self.seats}
        return next(name for name in _bot_names() if lookalike_key(name) not in taken)


def _bot_names() -> Iterator[str]:
    yield from BOT_NAMES
    for number in count(2):
        yield from (f"{name} {number}" for name in BOT_NAMES)


# JOINED

WALK_OUTS_KEPT = 100


class Waiting:
    """What a room's guests have been through since its last game."""

    __slots__ = ("_since", "_waited", "_walked_out")

    def __init__(self) -> None:
        self._waited = 0.0
        self._since: float | None = None
        self._walked_out: list[str] = []

    def note(self, guests_wait: bool, now: float) -> None:
        self._waited = self._seconds(now)
        self._since = now if guests_wait else None

    def walked_out(self, player: str) -> None:
        self._walked_out = [player, *self._walked_out][:WALK_OUTS_KEPT]

    def is_hopeful_for(self, player: str, now: float) -> bool:
        return self._seconds(now) < limits.WAITING_SECONDS and player not in self._walked_out

    def _seconds(self, now: float) -> float:
        return self._waited + (0 if self._since is None else now - self._since)


def are_ordinary(options: Options, game: type[Game], asked: Options) -> bool:
    """Whether each was asked for, or is a default, or a choice of the classic game's menus."""
    offered = {
        name: options[name]
        for name, each in game.declared_options().items()
        if each.always_sent and options[name] in each.option.choices
    } | asked
    try:
        return game.fill_options(offered) == options
    except Refused:
        return False
