"""Who sits and who watches in a room, and which of the players comes first."""

from collections.abc import Iterator
from itertools import count

from ...protocol.text import name_key
from ..links.link import Link
from ..players.player import Player
from ..players.registry import Players
from ..storage.shapes import Running
from .seat import Seat

BOT_NAMES = ("Robo", "Bolt", "Chip", "Gizmo")


class Seating:
    def __init__(self, code: str, players: Players) -> None:
        self.seats: list[Seat] = []
        self.watchers: list[Player] = []
        # The one who opened the room, or to whom it has passed: connected, unless nobody is.
        self.first: Player | None = None
        self._code = code
        self._players = players

    def members(self) -> list[Player]:
        return [seat.player for seat in self.seats if seat.player] + self.watchers

    def watching_links(self) -> Iterator[Link | None]:
        return (watcher.link for watcher in self.watchers)

    def add(self, player: Player, watch: bool) -> None:
        player.room = self._code
        if watch:
            self.watchers.append(player)
        else:
            self.seats.append(Seat(player.name, player.bot, player))

    def add_bot(self, level: str) -> None:
        taken = {name_key(seat.name) for seat in self.seats}
        name = next(name for name in _bot_names() if name_key(name) not in taken)
        self.seats.append(Seat(name, True, level=level))

    def restore(self, game: Running) -> None:
        for number, who in enumerate(game.deal.players):
            seat = Seat(who.name, who.bot, level=None if number in game.given_up else who.level)
            if who.player and number not in game.given_up:
                seat.player = self._players.add(Player(who.player, who.name, who.bot))
                seat.player.room = self._code
            self.seats.append(seat)

    def let_go(self, player: Player) -> None:
        """Their seat stays, given up, until `close_up`."""
        if player in self.watchers:
            self.watchers.remove(player)
        self.pass_on(player)
        for seat in self.seats:
            if seat.player is player:
                seat.player = None
        player.room = player.seat = None
        self._players.release(player)

    def pass_on(self, player: Player) -> None:
        """If the first player is going, the next connected one takes their place."""
        if player is self.first and player.seat is not None:
            others = self.seats[player.seat + 1 :] + self.seats[: player.seat]
            self.first = next((seat.player for seat in others if seat.link), None)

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


def _bot_names() -> Iterator[str]:
    yield from BOT_NAMES
    for number in count(2):
        yield from (f"{name} {number}" for name in BOT_NAMES)
