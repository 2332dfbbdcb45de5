"""Where a room's deals come from, and when they may be shown."""

import secrets
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable
from hashlib import sha256
from typing import Literal

from ...engine.game import Refused
from ...language import tr
from ...protocol.deal import commit_of
from ..storage.shapes import Deal, Move, Place
from .table import Table


class Deals(ABC):
    """One room's deals, one after another. `secret` is that of the running or the next."""

    source: Literal["random", "chosen"]
    secret: str
    # The date, if they are the game of a day.
    day: str | None = None
    place: Place | None = None

    @property
    def commit(self) -> str | None:
        """The promise that players may know before the game, if there is one to make."""
        return None

    def table(self, deal: Deal, first_prompt: int, moves: Iterable[Move]) -> Table:
        return Table(deal, first_prompt, moves)

    def resume(self, secret: str, games_played: int) -> None:
        """Go on from a deal that the journal has kept."""
        self.secret = secret

    @abstractmethod
    def advance(self) -> None:
        """A game is over: go on to the next deal."""


class RandomDeals(Deals):
    source = "random"

    def __init__(self) -> None:
        self.advance()

    @property
    def commit(self) -> str:
        return commit_of(self.secret)

    def advance(self) -> None:
        self.secret = secrets.token_hex(32)


class SeededDeals(Deals):
    """The same in every room and on every run, so they are neither checked nor rated."""

    source = "chosen"

    def __init__(self, seed: str) -> None:
        self._seed = seed
        self._number = 0
        self.secret = _secret_of(seed, 0)

    def resume(self, secret: str, games_played: int) -> None:
        self.secret = secret
        # A game from the first format of the journal says that none was played before it.
        likely = range(games_played, games_played + 100)
        self._number = next((n for n in likely if _secret_of(self._seed, n) == secret), likely[0])

    def advance(self) -> None:
        self._number += 1
        self.secret = _secret_of(self._seed, self._number)


class DailyDeals(Deals):
    """One deal, again and again, which follows from the date alone."""

    source = "chosen"

    def __init__(self, game: str, day: str) -> None:
        self.day = day
        self.secret = sha256(f"daily:{game}:{day}".encode()).hexdigest()

    def advance(self) -> None:
        """The day has no other."""


class InPlay:
    """The deals on the tables. Rooms can share one, so a game that has ended may give it away."""

    def __init__(self) -> None:
        self._secret_in: dict[str, str] = {}
        self._tables = Counter[str]()

    def note(self, room: str, secret: str | None) -> None:
        if before := self._secret_in.pop(room, None):
            self._tables[before] -= 1
            if not self._tables[before]:
                del self._tables[before]
        if secret:
            self._secret_in[room] = secret
            self._tables[secret] += 1

    def check_may_show(self, secret: str) -> None:
        if secret in self._tables:
            raise Refused("in_play", tr("A table is playing those same cards: ask again later."))


def _secret_of(seed: str, number: int) -> str:
    return sha256(f"{seed}/{number}".encode(errors="replace")).hexdigest()
