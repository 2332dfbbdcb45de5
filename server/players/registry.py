"""Who is here, by id, by name and by link."""

from ...protocol.text import likeness
from ..links.link import Link
from .player import Player


class Players:
    def __init__(self) -> None:
        self.by_id: dict[str, Player] = {}
        self.by_link: dict[Link, Player] = {}
        # The journal may bring back two alike, whom an older hall had seated together.
        self._by_likeness: dict[str, list[Player]] = {}

    def is_free(self, name: str, claimant: Player | None) -> bool:
        return all(each is claimant for each in self._by_likeness.get(likeness(name), ()))

    def add(self, player: Player) -> Player:
        self.by_id[player.id] = player
        self._by_likeness.setdefault(player.likeness, []).append(player)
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
        player.name, player.likeness = name, likeness(name)
        if is_here:
            self.add(player)

    def _free_name_of(self, player: Player) -> None:
        alike = self._by_likeness[player.likeness]
        alike.remove(player)
        if not alike:
            del self._by_likeness[player.likeness]
