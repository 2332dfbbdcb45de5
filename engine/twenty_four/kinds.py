"""The kind of a hand: the least that it needs, and its stars on one scale for all options."""

from collections.abc import Sequence
from functools import cache
from typing import Literal, NamedTuple

from .difficulty import Hand, graded_stars
from .expression import calculation_steps
from .solver import find_ways, validate_hand

# Each may need those before it too. "add" includes subtracting.
Need = Literal["add", "multiply", "divide", "fraction"]


class Kind(NamedTuple):
    need: Need
    stars: int


def kind_of(values: Sequence[int]) -> Kind | None:
    """Return None for an impossible hand. The stars are those among all solvable hands."""
    return _kind_of(validate_hand(values))


@cache
def _kind_of(hand: Hand) -> Kind | None:
    if not (stars := graded_stars(hand, "all", 13)):
        return None
    if graded_stars(hand, "add-subtract", 13):
        return Kind("add", stars)
    if graded_stars(hand, "no-division", 13):
        return Kind("multiply", stars)
    has_whole_way = any(
        all(a.denominator == b.denominator == 1 for a, _, b in calculation_steps(way))
        for way in find_ways(hand)
    )
    return Kind("divide" if has_whole_way else "fraction", stars)
