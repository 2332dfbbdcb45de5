"""Who is here, by id, by name and by link."""

from ...protocol.text import name_key
from ..links.link import Link
from .player import Player


class Players:
    def __init__(self) -> None:
        self.by_id: dict[str, Player] = {}
        self.by_link: dict[Link, Player] = {}
        self._by_name: dict[str, Player] = {}

    def named(self, name: str) -> Player | None:
        return self._by_name.get(name_key(name))

    def add(self, player: Player) -> Player:
        self.by_id[player.id] = self._by_name[name_key(player.name)] = player
        return player

    def connect(self, player: Player, link: Link) -> None:
        self.by_link[link], player.link = player, link

    def disconnect(self, link: Link) -> Player | None:
        if player := self.by_link.pop(link, None):
            player.link = None
        return player

    def release(self, player: Player) -> None:
        """Forget a player and free the name, unless they are connected or in a room."""
        if player.link is None and player.room is None:
            self.by_id.pop(player.id, None)
            self._by_name.pop(name_key(player.name), None)
