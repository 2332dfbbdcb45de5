"""An arena's entries, and who sits where on which deal in each game."""

import os
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations, permutations
from math import ceil, comb, isqrt
from typing import NamedTuple

from ....engine.game import LEVELS, Game, Options

# JOINED


class Entry(NamedTuple):
    """`strategy` is a level, `FILE.py:FUNCTION` or `exec:COMMAND`."""

    strategy: str
    given_name: str | None = None

    @property
    def name(self) -> str:
        return self.given_name or self.strategy

    @property
    def mark(self) -> str:
        """What stands before each line that it prints, and before its faults."""
        return f"[{self.given_name}] " if self.given_name else ""


def read_entry(typed: str) -> Entry:
    name, equals, strategy = typed.partition("=")
    if not equals or not name.strip() or _is_one_strategy(typed, name):
        return Entry(_tidy(typed))
    return Entry(_tidy(strategy.strip()), " ".join(name.split()))


def _is_one_strategy(typed: str, before_equals: str) -> bool:
    """Commands and paths may hold `=` too, as in `exec:bot --depth=3` or `runs/rate=0.1/bot.py`."""
    if typed.startswith("exec:") or "/" in before_equals or "\\" in before_equals:
        return True
    files = typed, typed.rpartition(":")[0]
    return any(os.path.exists(os.path.expanduser(file)) for file in files)


def _tidy(strategy: str) -> str:
    return strategy.lower() if strategy.lower() in LEVELS else strategy


# JOINED


@dataclass(frozen=True)
class Schedule:
    """Throughout the arena, a player is an index into `entries`."""

    game: type[Game]
    options: Options
    entries: tuple[Entry, ...]
    seats: int
    games: int
    seed: str
    move_time: float
    # How many lost games of each player are to be saved.
    losses_kept: int = 0

    @property
    def games_a_deal(self) -> int:
        """Every group of players plays a deal once from each seat."""
        return comb(len(self.entries), self.seats) * self.seats

    @property
    def deals(self) -> int:
        """The last of which may be cut short."""
        return ceil(self.games / self.games_a_deal)

    def deal(self, number: int) -> str:
        """The seed of the game with this number."""
        return f"{self.seed}:{number // self.games_a_deal}"

    def seating(self, number: int) -> tuple[int, ...]:
        """The player in each seat."""
        deal, rest = divmod(number, self.games_a_deal)
        group, shift = divmod(rest, self.seats)
        circles = self._circles[group]
        circle = circles[deal % len(circles)]
        return circle[shift:] + circle[:shift]

    @cached_property
    def _circles(self) -> list[list[tuple[int, ...]]]:
        """Each group's ways to sit round a table, for it matters whose discards one gets."""
        groups = combinations(range(len(self.entries)), self.seats)
        return [[(first, *order) for order in permutations(rest)] for first, *rest in groups]

    def batches(self) -> list[range]:
        """Strategies start afresh for each batch, so batches must not depend on the cores."""
        size = 2 * isqrt(self.games)
        return [range(self.games)[start : start + size] for start in range(0, self.games, size)]
