"""Who sits and who watches in a room, who owns it, and who is kept out."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count

from ...protocol import limits
from ...protocol.frames import Message
from ...protocol.messages import SeatInfo
from ...protocol.text import lookalike_key
from ..clock import TimerHandle
from ..link import Link
from ..players.registry import Player, Players
from ..storage.shapes import Entrant, SavedGame
from ..storage.solo import NewBest

BOT_NAMES = ("Robo", "Bolt", "Chip", "Gizmo")

MAX_WALK_OUTS = 100


@dataclass(eq=False, slots=True)
class Seat:
    """One seat: it has a `player`, or a `level` for one of the hall's bots, or is given up."""

    name: str
    bot: bool
    player: Player | None = None
    level: str | None = None
    # The player's own contribution to the next shuffle.
    salt: str = ""
    # The last `state` of its last game, for a player who was disconnected when that ended.
    final_state: Message = field(default_factory=Message)
    # The personal bests that its last game has set.
    new_bests: list[NewBest] = field(default_factory=list[NewBest])
    # Set while its player is disconnected between games. It frees the seat unless they return.
    hold_timer: TimerHandle | None = None
    # In a room that keeps seats: the id of its player, even while they have left it.
    reserved_for: str | None = None

    @property
    def link(self) -> Link | None:
        return self.player and self.player.link

    @property
    def player_id(self) -> str | None:
        return self.player.id if self.player else self.reserved_for

    @property
    def given_up(self) -> bool:
        return not (self.player or self.level)

    def cancel_hold(self) -> None:
        if self.hold_timer:
            self.hold_timer.cancel()
            self.hold_timer = None

    def info(self) -> SeatInfo:
        if self.level:
            return {"name": self.name, "bot": True, "connected": True, "level": self.level}
        if self.given_up:
            return {"name": self.name, "bot": self.bot, "connected": False, "left": True}
        return {"name": self.name, "bot": self.bot, "connected": self.link is not None}

    def entrant(self) -> Entrant:
        return Entrant(self.player_id, self.name, self.bot, self.level)


class Seating:
    """A room's seats and watchers. It sends nothing: `Room.refresh` reports the changes."""

    def __init__(self, code: str, players: Players) -> None:
        self.seats: list[Seat] = []
        self.watchers: list[Player] = []
        self.barred = BarredPlayers()
        # The player who opened the room, or to whom it has passed. Connected, unless nobody is.
        self.owner: Player | None = None
        # Disconnected former owners, the earliest first. One who returns owns the room again.
        self._former_owners: list[Player] = []
        self._code = code
        self._players = players

    @property
    def anyone_connected(self) -> bool:
        """Whether any seated player is connected. Watchers do not count."""
        return any(seat.link for seat in self.seats)

    def members(self) -> list[Player]:
        return [seat.player for seat in self.seats if seat.player] + self.watchers

    def watcher_links(self) -> Iterator[Link | None]:
        return (watcher.link for watcher in self.watchers)

    def watcher_named(self, name: str) -> Player | None:
        wanted = lookalike_key(name)
        return next((watcher for watcher in self.watchers if watcher.lookalike_key == wanted), None)

    def add(self, player: Player, watch: bool) -> None:
        """Add a player or a watcher. A bot whose name is like the new player's gets another."""
        player.room = self._code
        if watch:
            self.watchers.append(player)
            return
        self.seats.append(Seat(player.name, player.bot, player))
        for seat in self.seats:
            if seat.level and lookalike_key(seat.name) == player.lookalike_key:
                seat.name = self._free_bot_name()

    def return_to_seat(self, player: Player, seat: Seat) -> None:
        """Put a player, connected or not, into the seat that was reserved for them."""
        if self._players.by_id.get(player.id) is not player:
            self._players.add(player)
        player.room, seat.player = self._code, player

    def add_bot(self, level: str) -> None:
        self.seats.append(Seat(self._free_bot_name(), True, level=level))

    def restore(self, game: SavedGame) -> None:
        for number, entrant in enumerate(game.deal.players):
            given_up = number in game.given_up
            seat = Seat(entrant.name, entrant.bot, level=None if given_up else entrant.level)
            if entrant.player and not given_up:
                seat.player = self._players.add(Player(entrant.player, entrant.name, entrant.bot))
                seat.player.room = self._code
            self.seats.append(seat)
        for player, name in game.barred.items():
            self.barred.add(player, name)

    def remove(self, player: Player) -> None:
        """Take a member out of the room. Their seat stays, given up, until `remove_empty_seats`."""
        if player in self.watchers:
            self.watchers.remove(player)
        if player in self._former_owners:
            self._former_owners.remove(player)
        self.pass_ownership(player)
        for seat in self.seats:
            if seat.player is player:
                seat.player = None
                seat.cancel_hold()
        player.room = player.seat = None
        self._players.release(player)

    def pass_ownership(self, player: Player) -> None:
        """If this player is the owner, make the next connected player the owner instead."""
        if player is self.owner and player.seat is not None:
            others = self.seats[player.seat + 1 :] + self.seats[: player.seat]
            self.owner = next((seat.player for seat in others if seat.link), None)

    def lend_ownership(self, player: Player) -> None:
        """Like `pass_ownership`, but only until this player reconnects."""
        if player is self.owner:
            self._former_owners.append(player)
        self.pass_ownership(player)

    def on_reconnect(self, player: Player) -> None:
        if player in self._former_owners:
            del self._former_owners[self._former_owners.index(player) :]
            self.owner = player
        if player.seat is not None:
            self.seats[player.seat].cancel_hold()

    def remove_empty_seats(self) -> None:
        """Remove the seats that were given up. Call it only between games."""
        self.seats[:] = [seat for seat in self.seats if not seat.given_up]

    def renumber(self) -> None:
        """Update each player's seat number, and choose an owner if there is none."""
        for number, seat in enumerate(self.seats):
            if seat.player:
                seat.player.seat = number
        if self.owner is None:
            self.owner = next((seat.player for seat in self.seats if seat.link), None)

    def _free_bot_name(self) -> str:
        taken = {lookalike_key(seat.name) for seat in self.seats}
        return next(name for name in _bot_names() if lookalike_key(name) not in taken)


class BarredPlayers:
    """The players who were removed from a room and may not return.

    They are matched by name as well as by id, because a script that keeps no token gets a new id
    each time.
    """

    __slots__ = ("_lookalike_keys", "names")

    def __init__(self) -> None:
        # Both by player id, the oldest first.
        self.names: dict[str, str] = {}
        self._lookalike_keys: dict[str, str] = {}

    def __contains__(self, player: Player) -> bool:
        return player.id in self.names or player.lookalike_key in self._lookalike_keys.values()

    def add(self, player: str, name: str) -> None:
        self.names[player], self._lookalike_keys[player] = name, lookalike_key(name)
        if len(self.names) > limits.MAX_BARRED:
            self._forget(next(iter(self.names)))

    def allow(self, name: str) -> bool:
        """Lift the bar on everyone of this name, and return whether there was anyone."""
        wanted = lookalike_key(name)
        found = [player for player, key in self._lookalike_keys.items() if key == wanted]
        for player in found:
            self._forget(player)
        return bool(found)

    def _forget(self, player: str) -> None:
        del self.names[player], self._lookalike_keys[player]


class WaitTracker:
    """Tracks how long guests have waited for a room's next game, and who gave up waiting.

    `sit` uses it to avoid rooms whose owner never starts.
    """

    __slots__ = ("_since", "_waited", "_walked_out")

    def __init__(self) -> None:
        self._waited = 0.0
        self._since: float | None = None
        self._walked_out: list[str] = []

    def update(self, guests_waiting: bool, now: float) -> None:
        """Start or stop counting the time."""
        self._waited = self._total_seconds(now)
        self._since = now if guests_waiting else None

    def add_walk_out(self, player: str) -> None:
        self._walked_out = [player, *self._walked_out][:MAX_WALK_OUTS]

    def is_worth_joining(self, player: str, now: float) -> bool:
        """Return whether the room is likely to start, and this player has not walked out of it."""
        return (
            self._total_seconds(now) < limits.MAX_WAITING_SECONDS and player not in self._walked_out
        )

    def _total_seconds(self, now: float) -> float:
        return self._waited + (0 if self._since is None else now - self._since)


def _bot_names() -> Iterator[str]:
    yield from BOT_NAMES
    for number in count(2):
        yield from (f"{name} {number}" for name in BOT_NAMES)
