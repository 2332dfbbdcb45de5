"""Adding up an arena's outcomes: wins, their 95% intervals, ranks, and who beats whom."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt

from .referee import Outcome

Z = 1.959964  # 95% of a normal distribution lies within so many standard deviations


@dataclass
class Standing:
    name: str
    games: int = 0
    wins: int = 0
    faults: int = 0

    @property
    def win_rate(self) -> float:
        return self.wins / self.games

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's, which holds for few games and for rates near 0 and 1 too."""
        games, wins = self.games, self.wins
        middle = (wins + Z * Z / 2) / (games + Z * Z)
        reach = Z * sqrt(wins * (games - wins) / games + Z * Z / 4) / (games + Z * Z)
        # Rounding errors must not push 0% or 100% out of its own interval.
        return middle - reach if wins else 0.0, middle + reach if wins < games else 1.0


class Standings:
    def __init__(self, names: Sequence[str]) -> None:
        self.games = 0
        self.unwon = 0
        self.players = [Standing(name) for name in names]
        # By a player and another at its table.
        self._met = Counter[tuple[int, int]]()
        self._won = Counter[tuple[int, int]]()

    def add(self, outcome: Outcome) -> None:
        self.games += 1
        self.unwon += not outcome.winners
        for player in outcome.players:
            standing, won = self.players[player], player in outcome.winners
            standing.games += 1
            standing.wins += won
            standing.faults += player in outcome.faults
            for other in outcome.players:
                if other != player:
                    self._met[player, other] += 1
                    self._won[player, other] += won

    def best_first(self) -> list[int]:
        return sorted(range(len(self.players)), key=self.rank)

    def rank(self, player: int) -> int:
        """From 1. Equal win rates share a rank, and the next is skipped."""
        own = self.players[player].win_rate
        return 1 + sum(other.win_rate > own for other in self.players)

    def against(self, player: int, other: int) -> Standing | None:
        """How `player` did in the games in which `other` sat too, if there were any."""
        games = self._met[player, other]
        return (
            Standing(self.players[other].name, games, self._won[player, other]) if games else None
        )
