"""What every kind of strategy can do, and how it fails."""

import json
from abc import ABC, abstractmethod

from ....engine.game import Action, View

AN_ACTION = 'an action such as {"type": "draw"}'


class StrategyError(Exception):
    """A strategy cannot be loaded, or has failed. Its text is one sentence that says where."""


class Strategy(ABC):
    """Someone's own bot."""

    # Short enough to sit down under.
    name: str

    @abstractmethod
    def choose(self, view: View, legal: list[Action]) -> Action:
        """Wait for its move, or raise `StrategyError`. The arguments are left as they were."""

    @abstractmethod
    def place(self) -> str:
        """The file and line at which it is thinking, or else last returned."""

    def blame(self, problem: str) -> str:
        """A sentence that lays `problem` at the place that made the last move."""
        return sentence(self.place(), problem)

    def startup_seconds(self) -> float:
        """How much longer than others the next move may take, because something has to start."""
        return 0

    @abstractmethod
    def close(self) -> None:
        """End what it has started. Another thread may call this during a move."""


def sentence(place: str, problem: str) -> str:
    problem = shortened(problem, 300)
    return f"{place}: {problem}{'' if problem.endswith(('.', '?', '!', '…')) else '.'}"


def refused(action: Action, why: str) -> str:
    return f"{shortened(json.dumps(action, ensure_ascii=False), 100)} was refused: {why}"


def shortened(text: str, length: int = 60) -> str:
    """One printable line of a text that a strategy made."""
    line = " ".join(text[: 10 * length].split())
    line = "".join(letter if letter.isprintable() else "?" for letter in line)
    return line if len(line) <= length else line[: length - 1] + "…"
