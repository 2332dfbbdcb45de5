"""Where a room's deals come from, and when they may be shown."""

import secrets
from abc import ABC, abstractmethod
from hashlib import sha256
from typing import Literal

from ...protocol.deal import commit_of


class Deals(ABC):
    """One room's deals, one after another. `secret` is that of the running or the next."""

    source: Literal["random", "chosen"]
    secret: str

    @property
    def commit(self) -> str | None:
        """The promise that players may know before the game, if there is one to make."""
        return None

    def resume(self, secret: str) -> None:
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

    def advance(self) -> None:
        self._number += 1
        self.secret = _secret_of(self._seed, self._number)


def _secret_of(seed: str, number: int) -> str:
    return sha256(f"{seed}/{number}".encode(errors="replace")).hexdigest()
