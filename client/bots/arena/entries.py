"""Reading a PLAYER of the command line: a level or a strategy, perhaps after `NAME=`."""

import os
from typing import NamedTuple

from ....engine.game import LEVELS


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
