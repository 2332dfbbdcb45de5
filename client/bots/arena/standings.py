"""Adding up an arena's outcomes: wins, their 95% intervals, ranks, and who beats whom."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt

from .referee import Outcome

Z = 1.959964  # 95% of a normal distribution lies within this many standard deviations


@dataclass
class Standing:
    """One player's totals."""

    name: str
    games: int = 0
    wins: int = 0
    faults: int = 0
    # The sum of its final scores, and the number of games that they are from.
    points: int = 0
    scored_games: int = 0

    @property
    def mean_score(self) -> float | None:
        return self.points / self.scored_games if self.scored_games else None

    @property
    def win_rate(self) -> float:
        return self.wins / self.games

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% Wilson score interval, which suits few games and rates near 0 or 1 too."""
        games, wins = self.games, self.wins
        middle = (wins + Z * Z / 2) / (games + Z * Z)
        margin = Z * sqrt(wins * (games - wins) / games + Z * Z / 4) / (games + Z * Z)
        # Rounding errors must not push 0% or 100% out of its own interval.
        return middle - margin if wins else 0.0, middle + margin if wins < games else 1.0


class Standings:
    """The totals of every player, and of every pair of players."""

    def __init__(self, names: Sequence[str]) -> None:
        self.games = 0
        self.games_without_winner = 0
        self.players = [Standing(name) for name in names]
        # The keys are (player, opponent).
        self._games_against = Counter[tuple[int, int]]()
        self._wins_against = Counter[tuple[int, int]]()

    def add(self, outcome: Outcome) -> None:
        self.games += 1
        self.games_without_winner += not outcome.winners
        for player, score in zip(outcome.players, outcome.scores, strict=False):
            self.players[player].points += score
            self.players[player].scored_games += 1
        for player in outcome.players:
            standing, won = self.players[player], player in outcome.winners
            standing.games += 1
            standing.wins += won
            standing.faults += player in outcome.faults
            for other in outcome.players:
                if other != player:
                    self._games_against[player, other] += 1
                    self._wins_against[player, other] += won

    def best_first(self) -> list[int]:
        return sorted(range(len(self.players)), key=self.rank)

    def rank(self, player: int) -> int:
        """Return the rank, from 1. Equal win rates share a rank, and the next one is skipped."""
        win_rate = self.players[player].win_rate
        return 1 + sum(other.win_rate > win_rate for other in self.players)

    def against(self, player: int, other: int) -> Standing | None:
        """Return how `player` did in the games that `other` played too, if there were any."""
        games = self._games_against[player, other]
        wins = self._wins_against[player, other]
        return Standing(self.players[other].name, games, wins) if games else None
