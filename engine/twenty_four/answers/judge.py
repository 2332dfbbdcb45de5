"""Whether an answer makes 24 from the cards, and if not, why not."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ....language import all_of
from ..expression import Expression, Number, ZeroDivisor, numbers, value, written
from .parser import readings
from .tokens import Unreadable, tokens_of


class Verdict(NamedTuple):
    """`message` is for the player. `expression` is the tidy form of a right answer, else empty."""

    reason: str
    message: str
    expression: str = ""


def judge(text: str, values: Sequence[int]) -> Verdict:
    """Judge any text as an answer for the cards of these values. It never raises."""
    try:
        meant = readings(tokens_of(text))
    except Unreadable as problem:
        return Verdict(problem.reason, str(problem))
    answer = meant[0]
    used, cards = Counter(numbers(answer)), Counter[Number](values)
    if used != cards:
        return Verdict("wrong_cards", _wrong_cards(cards - used, used - cards))
    if len(meant) > 1:
        return Verdict("ambiguous", which_reading(meant))
    try:
        result = value(answer)
    except ZeroDivisor as problem:
        return Verdict("divide_by_zero", str(problem))
    tidy = written(answer)
    if result != 24:
        return Verdict("not_24", f"{tidy} makes {result}, not 24.")
    return Verdict("correct", f"{tidy} makes 24.", tidy)


def which_reading(meant: list[Expression]) -> str:
    return f"That could mean {' or '.join(map(written, meant))}: type the one that you mean."


def listed(some: Iterable[Number]) -> str:
    """Numbers as a sentence has them: `3, 4 and 6`."""
    return all_of(text if len(text) <= 12 else f"{text[:9]}..." for text in map(str, some))


def _wrong_cards(unused: Counter[Number], extra: Counter[Number]) -> str:
    faults = [
        f"{listed(some.elements())} {'is' if some.total() == 1 else 'are'} {fault}"
        for some, fault in ((unused, "unused"), (extra, "extra"))
        if some
    ]
    return f"Use each card exactly once: {'; '.join(faults)}."
