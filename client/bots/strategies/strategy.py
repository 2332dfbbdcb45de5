"""The interface of a strategy, and the messages that report its faults."""

import json
from abc import ABC, abstractmethod

from ....engine.game import Action, View

EXPECTED_ACTION = 'an action such as {"type": "draw"}'


class StrategyError(Exception):
    """A strategy cannot be loaded, or has failed. The message is one sentence that says where."""


class Strategy(ABC):
    """A bot that a user has written."""

    # A short name, which is the bot's default name in a hall.
    name: str

    @abstractmethod
    def choose(self, view: View, legal: list[Action]) -> Action:
        """Block until it has a move, or raise `StrategyError`. The arguments are not changed."""

    @abstractmethod
    def location(self) -> str:
        """Return the file and line that it is running, or else from which it last returned."""

    def with_location(self, problem: str) -> str:
        return format_fault(self.location(), problem)

    def startup_seconds(self) -> float:
        """Return the extra time allowed for the next move, because a process has to start."""
        return 0

    @abstractmethod
    def close(self) -> None:
        """Stop whatever it has started. Another thread may call this during a move."""


def format_fault(location: str, problem: str) -> str:
    """Return a sentence such as "bot.py, line 3: KeyError."."""
    problem = shorten(problem, 300)
    return f"{location}: {problem}{'' if problem.endswith(('.', '?', '!', '…')) else '.'}"


def describe_refusal(action: Action, reason: str) -> str:
    return f"{shorten(json.dumps(action, ensure_ascii=False), 100)} was refused: {reason}"


def shorten(text: str, max_length: int = 60) -> str:
    """Reduce a text that came from a strategy to one short, printable line."""
    line = " ".join(text[: 10 * max_length].split())
    line = "".join(char if char.isprintable() else "?" for char in line)
    return line if len(line) <= max_length else line[: max_length - 1] + "…"
