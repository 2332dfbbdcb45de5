"""Who sits and who watches in a room, who owns it, and who is kept out."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count

from ...protocol import limits
from ...protocol.messages import SeatInfo
from ...protocol.text import lookalike_key
from ..link import Link
from ..players.registry import Player, Players
from ..storage.shapes import Deal, Entrant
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
    # Its number in the running game, or else in the last one. None if it had no part in that.
    number_in_game: int | None = None
    # The personal bests that its last game has set.
    new_bests: list[NewBest] = field(default_factory=list[NewBest])
    # Since when its player has been disconnected, unless it is a running game that keeps the seat.
    held_since: float | None = None
    # In a room that keeps seats: the id of its player, even while they have left it.
    reserved_for: str | None = None
    # In seconds. It counts only in games that allow one.
    head_start: int = 0

    @property
    def link(self) -> Link | None:
        return self.player and self.player.link

    @property
    def player_id(self) -> str | None:
        return self.player.id if self.player else self.reserved_for

    @property
    def given_up(self) -> bool:
        return not (self.player or self.level)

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
        # The seats that the running game started without, and their order among the others.
        self.sitting_out: list[Seat] = []
        self._order: list[Seat] = []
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

    def all_seats(self) -> list[Seat]:
        """Return the seats in their order, including those of the players who sit out."""
        return self._order if self.sitting_out else self.seats

    def members(self) -> list[Player]:
        return [seat.player for seat in self.seats if seat.player] + self.onlookers()

    def onlookers(self) -> list[Player]:
        """Return those who see the game as a watcher does."""
        return [seat.player for seat in self.sitting_out if seat.player] + self.watchers

    def onlooker_named(self, name: str) -> Player | None:
        wanted = lookalike_key(name)
        return next((each for each in self.onlookers() if each.lookalike_key == wanted), None)

    def seat_of(self, player: Player) -> Seat | None:
        return next((seat for seat in self.all_seats() if seat.player is player), None)

    def owners(self) -> list[Player]:
        """Return those with a claim to own the room, the strongest first."""
        return [*self._former_owners, self.owner] if self.owner else self._former_owners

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

    def start_game(self, order: list[Seat], deal: Deal) -> None:
        """Put the seats in this order. The players who are not in the deal sit the game out."""
        dealt_in = {None, *(entrant.player for entrant in deal.players)}
        self.seats[:] = [seat for seat in order if seat.player_id in dealt_in]
        self.sitting_out = [seat for seat in order if seat not in self.seats]
        self._order = order
        for seat in order:
            seat.salt, seat.new_bests = "", []
            seat.number_in_game = self.seats.index(seat) if seat in self.seats else None
            if seat.player and seat in self.sitting_out:
                seat.player.seat, seat.player.sits_out = None, True

    def end_game(self) -> None:
        """Give those who sat out their seats again."""
        self.seats[:] = self.all_seats()
        self.sitting_out, self._order = [], []

    def restore_owners(self, ids: list[str]) -> None:
        players = {player.id: player for player in self.members() if player.hold}
        self._former_owners = [players[id] for id in ids if id in players]

    def remove(self, player: Player) -> None:
        """Take a member out of the room. Their seat stays, given up, until `remove_empty_seats`."""
        if player in self.watchers:
            self.watchers.remove(player)
        if player in self._former_owners:
            self._former_owners.remove(player)
        self.pass_ownership(player)
        if seat := self.seat_of(player):
            seat.player = seat.held_since = None
            if seat in self.sitting_out:
                self.sitting_out.remove(seat)
                self._order.remove(seat)
        player.room, player.seat, player.sits_out = None, None, False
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

    def remove_empty_seats(self) -> None:
        """Remove the seats that were given up. Call it only between games."""
        self.seats[:] = [seat for seat in self.seats if not seat.given_up]

    def renumber(self) -> None:
        """Update each player's seat number, and who owns the room."""
        for number, seat in enumerate(self.seats):
            if seat.player:
                seat.player.seat, seat.player.sits_out = number, False
        for claim, player in enumerate(self._former_owners):
            if player.link and not player.sits_out:
                self.owner, self._former_owners = player, self._former_owners[:claim]
                break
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
