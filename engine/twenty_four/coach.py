"""Hints in three stages: what to aim for, a first step, the solution."""

from collections.abc import Sequence

from ..cards import values_of
from .expression import Operation, numbers, value, working, written
from .solving.solver import simplest
from .types import Action, View


def hints(view: View, legal: list[Action]) -> list[str]:
    if not view["cards"]:
        return ["There are no cards on the table yet: DRAW to get the next four."]
    return hints_for(values_of(view["cards"]))


def hints_for(values: Sequence[int]) -> list[str]:
    way = simplest(values)
    if way is None:
        return [
            "Not every hand can make 24.",
            "No first step leads to 24 here, not even through a fraction.",
            "These cards cannot make 24: say that it is impossible.",
        ]
    first, *_, last = (Operation(*step) for step in working(way))
    whole = all(number.denominator == 1 for number in numbers(last))
    return [
        f"{'Aim' if whole else 'You need a fraction: aim'} for {written(last)}.",
        f"Start with {written(first)} = {value(first)}.",
        f"A solution is {written(way)}.",
    ]
