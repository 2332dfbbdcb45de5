"""Adding up an arena's outcomes: wins, win rates and their 95% intervals."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt
from typing import Any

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

    def add(self, outcome: Outcome) -> None:
        self.games += 1
        self.unwon += not outcome.winners
        for player in outcome.players:
            standing = self.players[player]
            standing.games += 1
            standing.wins += player in outcome.winners
            standing.faults += player in outcome.faults

    def as_json(self) -> dict[str, Any]:
        players = [
            {
                "name": player.name,
                "wins": player.wins,
                "win_rate": player.win_rate,
                "low": player.interval[0],
                "high": player.interval[1],
                "faults": player.faults,
            }
            for player in self.players
        ]
        return {"games": self.games, "players": players}

    def as_table(self) -> str:
        """The best player first."""
        rows = [("games", "wins", "win rate", "95% interval", "faults", "player")]
        for player in sorted(self.players, key=lambda player: -player.win_rate):
            counts = f"{player.games:,}", f"{player.wins:,}"
            rates = f"{player.win_rate:.1%}", "{:.1%} to {:.1%}".format(*player.interval)
            rows.append((*counts, *rates, f"{player.faults:,}", player.name))
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        # Names come last, where their width in a terminal cannot push anything out of line.
        return "\n".join("  ".join([*map(str.rjust, row[:-1], widths), row[-1]]) for row in rows)
