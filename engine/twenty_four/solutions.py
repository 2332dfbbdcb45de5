"""The distinct solutions of a hand."""

from collections.abc import Sequence

from .expression import written
from .solver import effort, ways


def solutions(values: Sequence[int]) -> list[str]:
    return list(dict.fromkeys(map(written, sorted(ways(values), key=effort))))
