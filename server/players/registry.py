"""The players who are connected or hold a seat, by id, by name and by link."""

from dataclasses import dataclass, field

from ...protocol.text import lookalike_key
from ..link import Link


@dataclass(eq=False, slots=True)
class Player:
    """Someone who has said `hello`. They stay in the hall while they have a link or a seat."""

    id: str
    name: str
    bot: bool
    link: Link | None = None
    # The room's code.
    room: str | None = None
    # None for a watcher, and outside a room.
    seat: int | None = None
    # They have a seat in the room, but not in its running game, which started without them.
    sits_out: bool = False
    # They have asked for their seat to be held for a while if they disconnect between games.
    hold: bool = False
    # The features of their latest link, which still count while they are disconnected.
    can: frozenset[str] = frozenset()
    # When they last sent a request other than a ping.
    last_active: float = 0
    host: bool = False
    # The hall is locked, and the host has yet to let them in.
    waiting: bool = False
    # The same for names that look alike.
    lookalike_key: str = field(init=False)

    def __post_init__(self) -> None:
        self.lookalike_key = lookalike_key(self.name)

    @property
    def has_seat(self) -> bool:
        return self.seat is not None or self.sits_out


class Players:
    def __init__(self) -> None:
        self.by_id: dict[str, Player] = {}
        self.by_link: dict[Link, Player] = {}
        # A list, because a restored game may have two lookalikes whom an older version allowed.
        self._by_lookalike_key: dict[str, list[Player]] = {}

    def named(self, name: str) -> list[Player]:
        """Return the players who have this name or one that looks like it."""
        return [*self._by_lookalike_key.get(lookalike_key(name), ())]

    def is_name_free(self, name: str, claimant: Player | None) -> bool:
        """Return whether nobody but `claimant` has this name or one that looks like it."""
        return all(player is claimant for player in self.named(name))

    def add(self, player: Player) -> Player:
        self.by_id[player.id] = player
        self._by_lookalike_key.setdefault(player.lookalike_key, []).append(player)
        return player

    def connect(self, player: Player, link: Link) -> None:
        self.by_link[link], player.link = player, link

    def disconnect(self, link: Link) -> Player | None:
        if player := self.by_link.pop(link, None):
            player.link = None
        return player

    def release(self, player: Player) -> None:
        """Forget a player and free the name, unless they are connected or in a room."""
        if player.link is None and player.room is None and self.by_id.get(player.id) is player:
            del self.by_id[player.id]
            self._release_name(player)

    def rename(self, player: Player, name: str) -> None:
        is_registered = self.by_id.get(player.id) is player
        if is_registered:
            self._release_name(player)
        player.name, player.lookalike_key = name, lookalike_key(name)
        if is_registered:
            self.add(player)

    def _release_name(self, player: Player) -> None:
        alike = self._by_lookalike_key[player.lookalike_key]
        alike.remove(player)
        if not alike:
            del self._by_lookalike_key[player.lookalike_key]
