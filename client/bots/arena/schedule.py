"""An arena's entries, and who sits where on which deal in each game."""

import os
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations, permutations
from math import ceil, comb, isqrt
from typing import Any, NamedTuple

from ....engine.game import LEVELS, Game, Options
from ....engine.kit.kit_game import KitGame
from ....engine.registry import GAMES


class Entry(NamedTuple):
    """One bot in the arena. `strategy` is a level, `FILE.py:FUNCTION` or `exec:COMMAND`."""

    strategy: str
    given_name: str | None = None

    @property
    def name(self) -> str:
        return self.given_name or self.strategy

    @property
    def is_level(self) -> bool:
        return self.strategy in LEVELS

    @property
    def prefix(self) -> str:
        """The text before each line that it prints, and before each report of its faults."""
        return f"[{self.given_name}] " if self.given_name else ""


@dataclass(frozen=True)
class Schedule:
    """All the games of one run, numbered from 0. A "player" is an index into `entries`."""

    game: type[Game]
    options: Options
    entries: tuple[Entry, ...]
    seats: int
    games: int
    seed: str
    # The real seconds that a strategy has for each move.
    move_time: float
    # How many lost games to save for each player.
    losses_to_save: int = 0

    def __getstate__(self) -> dict[str, Any]:
        """A worker gets the game by name, since a class of the kit cannot be pickled."""
        return {**vars(self), "game": self.game.name}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, game=GAMES[state["game"]])

    @property
    def has_scores(self) -> bool:
        """Whether the results have mean scores. Those of the first two games stay as released."""
        return issubclass(self.game, KitGame)

    @property
    def has_spare_entries(self) -> bool:
        """Whether there are more entries than seats, so that not all play in each game."""
        return len(self.entries) > self.seats

    @property
    def games_per_deal(self) -> int:
        """Every group of players plays each deal once from each seat."""
        return comb(len(self.entries), self.seats) * self.seats

    @property
    def deals(self) -> int:
        """The number of deals, of which the last may not get all its games."""
        return ceil(self.games / self.games_per_deal)

    def deal_seed(self, number: int) -> str:
        return f"{self.seed}:{number // self.games_per_deal}"

    def seating(self, number: int) -> tuple[int, ...]:
        """Return the player in each seat of the game with this number."""
        deal, game_in_deal = divmod(number, self.games_per_deal)
        group, rotation = divmod(game_in_deal, self.seats)
        orders = self._seating_orders[group]
        order = orders[deal % len(orders)]
        return order[rotation:] + order[:rotation]

    @cached_property
    def _seating_orders(self) -> list[list[tuple[int, ...]]]:
        """Each group's ways to sit round a table, since it matters whose discards one gets."""
        groups = combinations(range(len(self.entries)), self.seats)
        return [[(first, *order) for order in permutations(rest)] for first, *rest in groups]

    def batches(self) -> list[range]:
        """Split the games' numbers into batches for the workers.

        Strategies are reloaded for each batch, so the split must not depend on the cores.
        """
        size = 2 * isqrt(self.games)
        return [range(self.games)[start : start + size] for start in range(0, self.games, size)]


def parse_entry(text: str) -> Entry:
    """Parse `STRATEGY` or `NAME=STRATEGY`."""
    name, equals, strategy = text.partition("=")
    if not equals or not name.strip() or _is_path_or_command(text, name):
        return Entry(_normalise_level(text))
    return Entry(_normalise_level(strategy.strip()), " ".join(name.split()))


def _is_path_or_command(text: str, before_equals: str) -> bool:
    # Those may hold `=` too, as in `exec:bot --depth=3` or `runs/rate=0.1/bot.py`.
    if text.startswith("exec:") or "/" in before_equals or "\\" in before_equals:
        return True
    files = text, text.rpartition(":")[0]
    return any(os.path.exists(os.path.expanduser(file)) for file in files)


def _normalise_level(strategy: str) -> str:
    return strategy.lower() if strategy.lower() in LEVELS else strategy
