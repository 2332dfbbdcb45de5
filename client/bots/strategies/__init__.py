"""Loading a strategy by what was typed: `FILE.py:FUNCTION` or `exec:COMMAND`."""

from .function import Function
from .program import Program
from .strategy import Strategy, StrategyError

__all__ = ["Strategy", "StrategyError", "load"]


def load(spec: str) -> Strategy:
    """The strategy that `spec` names, or raise `StrategyError`. FUNCTION defaults to `choose`."""
    if spec.startswith("exec:"):
        return Program(spec.removeprefix("exec:"))
    # The last colon, because a Windows path has one after its drive.
    file, _, function = spec.rpartition(":")
    if file and function.isidentifier():
        return Function(file, function)
    if spec.lower().endswith(".py"):
        return Function(spec, "choose")
    raise StrategyError(f"{spec!r} is no strategy: write FILE.py:FUNCTION or exec:COMMAND.")
