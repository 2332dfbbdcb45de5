"""Whether an answer makes 24 from the cards, and if not, why not."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ....language import all_of, any_of, tr, tr_count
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
        return Verdict("not_24", tr("{answer} makes {result}, not 24.", answer=tidy, result=result))
    return Verdict("correct", tr("{answer} makes 24.", answer=tidy), tidy)


def which_reading(meant: list[Expression]) -> str:
    return tr(
        "That could mean {readings}: type the one that you mean.",
        readings=any_of(map(written, meant)),
    )


def listed(some: Iterable[Number]) -> str:
    """Numbers as a sentence has them: `3, 4 and 6`."""
    return all_of(text if len(text) <= 12 else f"{text[:9]}..." for text in map(str, some))


def _wrong_cards(unused: Counter[Number], extra: Counter[Number]) -> str:
    """Each of the two clauses has a number of its own, so they cannot be one template."""
    faults: list[str] = []
    if unused:
        faults.append(
            tr_count(
                "{cards} is unused",
                "{cards} are unused",
                unused.total(),
                cards=listed(unused.elements()),
            )
        )
    if extra:
        faults.append(
            tr_count(
                "{cards} is extra",
                "{cards} are extra",
                extra.total(),
                cards=listed(extra.elements()),
            )
        )
    return tr("Use each card exactly once: {faults}.", faults=tr("; ").join(faults))
