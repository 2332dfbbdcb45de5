"""Hints in three stages: what to aim for, a first step, the solution."""

from collections.abc import Sequence

from ...language import tr
from ..cards import values_of
from ..notation import LETTERS, Notation
from .expression import Operation, numbers, value, working, written
from .solving.solver import Operations, simplest
from .types import Action, View


def hints(view: View, legal: list[Action], notation: Notation = LETTERS) -> list[str]:
    if not view["cards"]:
        return [tr("There are no cards on the table yet: DRAW to get the next four.")]
    return hints_for(values_of(view["cards"]), notation, view.get("operations", "all"))


def hints_for(
    values: Sequence[int], notation: Notation = LETTERS, operations: Operations = "all"
) -> list[str]:
    way = simplest(values, operations)
    if way is None:
        return [
            tr("Not every hand can make 24."),
            tr("No first step leads to 24 here, not even through a fraction."),
            tr("These cards cannot make 24: say that it is impossible."),
        ]
    first, *_, last = (Operation(*step) for step in working(way))
    start, end, solution = (notation.arithmetic(written(part)) for part in (first, last, way))
    if all(number.denominator == 1 for number in numbers(last)):
        aim = tr("Aim for {step}.", step=end)
    else:
        aim = tr("You need a fraction: aim for {step}.", step=end)
    return [
        aim,
        tr("Start with {step} = {result}.", step=start, result=value(first)),
        tr("A solution is {solution}.", solution=solution),
    ]
