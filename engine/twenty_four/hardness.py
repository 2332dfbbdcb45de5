"""How hard people find a hand."""

from collections.abc import Sequence

from .solver import ways


def hardness(values: Sequence[int]) -> float:
    return 1 / (1 + len(ways(values)))


def stars(values: Sequence[int]) -> int:
    return 1 + sum(hardness(values) > limit for limit in (0.1, 0.3))
