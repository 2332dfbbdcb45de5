"""Where the secrets of a room's deals come from, and when an ended deal may be shown."""

import secrets
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable
from hashlib import sha256
from typing import Literal

from ...engine.game import Refused
from ...language import tr
from ...protocol.deal import hash_secret
from ..storage.shapes import Deal, Move, Place
from .table import Table


class Deals(ABC):
    """A room's source of deals. `secret` seeds the running game, or else the next one."""

    source: Literal["random", "chosen"]
    secret: str
    # The date, for the game of the day.
    day: str | None = None
    # Where in a meet the room is, if it belongs to one.
    place: Place | None = None

    @property
    def commitment(self) -> str | None:
        """The hash of the secret, by which players check the shuffle. None if they cannot."""
        return None

    def new_table(self, deal: Deal, first_prompt: int, moves: Iterable[Move]) -> Table:
        """Make the table for a deal. A meet overrides this to use its own kind of table."""
        return Table(deal, first_prompt, moves)

    def resume(self, secret: str, games_played: int) -> None:
        """Continue from the secret of a restored room."""
        self.secret = secret

    @abstractmethod
    def advance(self) -> None:
        """Move on to the next deal, after a game has ended."""


class RandomDeals(Deals):
    source = "random"

    def __init__(self) -> None:
        self.advance()

    @property
    def commitment(self) -> str:
        return hash_secret(self.secret)

    def advance(self) -> None:
        self.secret = secrets.token_hex(32)


class SeededDeals(Deals):
    """The deals under --seed: the same in every room and run, so neither checked nor rated."""

    source = "chosen"

    def __init__(self, seed: str) -> None:
        self._seed = seed
        self._number = 0
        self.secret = _secret_of(seed, 0)

    def resume(self, secret: str, games_played: int) -> None:
        # An abandoned game uses up a deal too, and format 1 did not store `games_played`.
        candidates = range(games_played, games_played + 100)
        self._number = next(
            (n for n in candidates if _secret_of(self._seed, n) == secret), candidates[0]
        )
        self.secret = _secret_of(self._seed, self._number)

    def advance(self) -> None:
        self._number += 1
        self.secret = _secret_of(self._seed, self._number)


class DailyDeals(Deals):
    """The game of the day: always the same deal, derived from the date alone."""

    source = "chosen"

    def __init__(self, game: str, day: str) -> None:
        self.day = day
        self.secret = sha256(f"daily:{game}:{day}".encode()).hexdigest()

    def advance(self) -> None:
        """Keep the same deal."""


class SecretsInPlay:
    """The secrets of the running games.

    Several rooms can have the same deal, so the record of an ended game could reveal the cards of a
    running one.
    """

    def __init__(self) -> None:
        self._secret_by_room: dict[str, str] = {}
        self._room_counts = Counter[str]()

    def update(self, room: str, secret: str | None) -> None:
        """Set the secret that a room is playing, or None if it has no running game."""
        if before := self._secret_by_room.pop(room, None):
            self._room_counts[before] -= 1
            if not self._room_counts[before]:
                del self._room_counts[before]
        if secret:
            self._secret_by_room[room] = secret
            self._room_counts[secret] += 1

    def check_may_show(self, secret: str) -> None:
        if secret in self._room_counts:
            raise Refused("in_play", tr("A table is playing those same cards: ask again later."))


def _secret_of(seed: str, number: int) -> str:
    return sha256(f"{seed}/{number}".encode(errors="replace")).hexdigest()
