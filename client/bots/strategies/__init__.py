"""Strategies, the bots that users write, and loading one: `FILE.py:FUNCTION` or `exec:COMMAND`."""

from .function import FunctionStrategy
from .program import ProgramStrategy
from .strategy import Strategy, StrategyError

__all__ = ["Strategy", "StrategyError", "load_strategy"]


def load_strategy(spec: str) -> Strategy:
    """Load what `spec` names, or raise `StrategyError`. FUNCTION defaults to `choose`."""
    if spec.startswith("exec:"):
        return ProgramStrategy(spec.removeprefix("exec:"))
    # Split at the last colon, because a Windows path has one after its drive.
    file, _, function = spec.rpartition(":")
    if file and function.isidentifier():
        return FunctionStrategy(file, function)
    if spec.lower().endswith(".py"):
        return FunctionStrategy(spec, "choose")
    raise StrategyError(f"{spec!r} is no strategy: write FILE.py:FUNCTION or exec:COMMAND.")
