"""The players who are connected or hold a seat, by id, by name and by link."""

from dataclasses import dataclass, field

from ...protocol.text import lookalike_key
from ..link import Link

# JOINED


@dataclass(eq=False, slots=True)
class Player:
    id: str
    name: str
    bot: bool
    link: Link | None = None
    # The room's code.
    room: str | None = None
    # None for a watcher, and outside a room.
    seat: int | None = None
    # They have asked that their seat be kept for a while if they drop between games.
    hold: bool = False
    # Their last link's, which counts while they sleep too.
    can: frozenset[str] = frozenset()
    # When they last asked for anything but a ping.
    active: float = 0
    host: bool = False
    # The hall is locked, and the host has yet to let them in.
    waiting: bool = False
    lookalike_key: str = field(init=False)

    def __post_init__(self) -> None:
        self.lookalike_key = lookalike_key(self.name)


# JOINED


class Players:
    def __init__(self) -> None:
        self.by_id: dict[str, Player] = {}
        self.by_link: dict[Link, Player] = {}
        # The journal may bring back two alike, whom an older hall had seated together.
        self._by_likeness: dict[str, list[Player]] = {}

    def is_free(self, name: str, claimant: Player | None) -> bool:
        return all(each is claimant for each in self._by_likeness.get(lookalike_key(name), ()))

    def add(self, player: Player) -> Player:
        self.by_id[player.id] = player
        self._by_likeness.setdefault(player.lookalike_key, []).append(player)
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
            self._free_name_of(player)

    def rename(self, player: Player, name: str) -> None:
        is_here = self.by_id.get(player.id) is player
        if is_here:
            self._free_name_of(player)
        player.name, player.lookalike_key = name, lookalike_key(name)
        if is_here:
            self.add(player)

    def _free_name_of(self, player: Player) -> None:
        alike = self._by_likeness[player.lookalike_key]
        alike.remove(player)
        if not alike:
            del self._by_likeness[player.lookalike_key]
