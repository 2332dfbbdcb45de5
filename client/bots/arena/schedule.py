"""Who sits where, and on which deal, in each game of an arena."""

from dataclasses import dataclass
from functools import cached_property
from itertools import combinations, permutations
from math import ceil, comb, isqrt

from ....engine.game import Game, Options
from .entries import Entry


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
