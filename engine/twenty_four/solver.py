"""Finding the ways to make 24 from a hand, exactly and fast.

Every way starts by joining two cards. So a hand can be solved if what one pair makes is something
that the other pair can finish, and there are only 91 pairs to work that out for.
No value need be negative: a way with one has a twin with the subtraction turned round.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import combinations
from math import prod
from operator import index
from typing import Literal, NamedTuple

from .expression import Expression, Number, Operation, value, working, written

# JOINED

# Values are counted in parts of this size, so that all arithmetic is on ints. On a way to 24 each
# value is one operation on two cards, or on 24 and such a value, and so a whole number of parts.
_ONE = 720720
_GOAL = 24 * _ONE
_SPLITS = ((0, 1, 2, 3), (0, 2, 1, 3), (0, 3, 1, 2), (1, 2, 0, 3), (1, 3, 0, 2), (2, 3, 0, 1))

Operations = Literal["all", "no-division", "add-subtract"]
SIGNS: dict[Operations, str] = {"all": "+-*/", "no-division": "+-*", "add-subtract": "+-"}

_Part = tuple[int, Expression]


def hand_of(values: Sequence[int]) -> tuple[int, int, int, int]:
    """The values in rising order, or `ValueError` unless they are those of four cards."""
    try:
        a, b, c, d = sorted(map(index, values))
        if a >= 1 and d <= 13:
            return a, b, c, d
    except (TypeError, ValueError):
        pass
    raise ValueError("A hand is four whole numbers, each from 1 to 13.")


def solvable(values: Sequence[int]) -> bool:
    """Whether the four cards of these values can make 24."""
    a, b, c, d = hand_of(values)
    return not (
        _made(a, b).isdisjoint(_finished(c, d))
        and _made(c, d).isdisjoint(_finished(a, b))
        and _made(a, c).isdisjoint(_finished(b, d))
        and _made(b, d).isdisjoint(_finished(a, c))
        and _made(a, d).isdisjoint(_finished(b, c))
        and _made(b, c).isdisjoint(_finished(a, d))
    )


def solve(values: Sequence[int], operations: Operations = "all") -> str | None:
    """The simplest solution, if there is any."""
    way = simplest(values, operations)
    return None if way is None else written(way)


def simplest(values: Sequence[int], operations: Operations = "all") -> Operation | None:
    return min(ways(values, operations), key=effort, default=None)


def effort(way: Operation) -> tuple[int, int, int, str]:
    """Sorts the simplest way first: few fractions, few awkward steps, small numbers."""
    steps = list(working(way))
    text = written(way)
    fractions = sum(a.denominator > 1 or b.denominator > 1 for a, _, b in steps)
    awkward = sum((op == "/") + (max(a, b) > 24) for a, op, b in steps)
    size = int(sum(a + b for a, _, b in steps))
    return fractions, 2 * awkward + text.count("("), size, text


def ways(values: Sequence[int], operations: Operations = "all") -> list[Operation]:
    """Every way to 24 with no negative value in it, the larger side of each + and * first."""
    hand = hand_of(values)
    found: dict[Operation, None] = {}
    for a, b, c, d in dict.fromkeys(tuple(hand[i] for i in split) for split in _SPLITS):
        if _made(a, b).isdisjoint(_finished(c, d)):
            continue
        third, fourth = (c * _ONE, c), (d * _ONE, d)
        for first in _joined((a * _ONE, a), (b * _ONE, b)):
            if first[0] not in _finished(c, d):
                continue
            for x, y, last in (
                (first, third, fourth),
                (first, fourth, third),
                (third, fourth, first),
            ):
                for second in _joined(x, y):
                    if second[0] in _results(_GOAL, last[0]):
                        found |= {way: None for made, way in _joined(second, last) if made == _GOAL}
    if operations == "all":
        return list(found)
    return [way for way in found if all(sign in SIGNS[operations] for _, sign, _ in working(way))]


def _joined(one: _Part, other: _Part) -> Iterator[tuple[int, Operation]]:
    (a, large), (b, small) = (one, other) if one[0] >= other[0] else (other, one)
    yield a + b, Operation(large, "+", small)
    yield a - b, Operation(large, "-", small)
    if a * b % _ONE == 0:
        yield a * b // _ONE, Operation(large, "*", small)
    if b and a * _ONE % b == 0:
        yield a * _ONE // b, Operation(large, "/", small)
    if a and b * _ONE % a == 0:
        yield b * _ONE // a, Operation(small, "/", large)


def _results(a: int, b: int) -> list[int]:
    """What `a` and `b` make; and so too, what makes `a` together with `b`. `a` is not 0."""
    if not b:
        return [a]
    results = [a + b, abs(a - b)]
    if a * b % _ONE == 0:
        results.append(a * b // _ONE)
    if a * _ONE % b == 0:
        results.append(a * _ONE // b)
    if b * _ONE % a == 0:
        results.append(b * _ONE // a)
    return results


@cache
def _made(a: int, b: int) -> frozenset[int]:
    return frozenset(_results(a * _ONE, b * _ONE))


@cache
def _finished(c: int, d: int) -> frozenset[int]:
    """The values that make 24 together with these two cards."""
    values: list[int] = []
    for both in _made(c, d):
        values += _results(_GOAL, both)
    for last, other in ((c, d), (d, c)):
        for goal in _made(24, last):
            values += _results(goal, other * _ONE)
    return frozenset(values)


# JOINED


class _Flat(NamedTuple):
    """A card (no `op`), or the sum (`+`) or product (`*`) of members in no order.

    A member's sign is -1 where it is subtracted or divided by.
    """

    value: Number
    op: str = ""
    members: tuple[tuple[int, "_Flat"], ...] = ()


_Member = tuple[int, _Flat]


def solutions(values: Sequence[int]) -> list[str]:
    """The distinct solutions for four values from 1 to 13, simplest first."""
    by_form: dict[_Flat, Operation] = {}
    for way in sorted(ways(values), key=effort):
        by_form.setdefault(_flattened(way), way)
    families: list[tuple[Operation, set[_Flat]]] = []
    for form, way in by_form.items():
        cores = _cores(form)
        kin = [family for family in families if not cores.isdisjoint(family[1])]
        if not kin:
            families.append((way, cores))
            continue
        kin[0][1].update(cores, *(shared for _, shared in kin[1:]))
        families = [family for family in families if family not in kin[1:]]
    return [written(way) for way, _ in families]


def _flattened(part: Expression) -> _Flat:
    if not isinstance(part, Operation):
        return _Flat(value(part))
    op, sign = "+" if part.op in "+-" else "*", -1 if part.op in "-/" else 1
    return _joined_solutions(
        value(part), op, [(1, _flattened(part.left)), (sign, _flattened(part.right))]
    )


def _joined_solutions(total: Number, op: str, members: Iterable[_Member]) -> _Flat:
    flat: list[_Member] = []
    for sign, member in members:
        if member.op == op:
            flat += [(sign * inner_sign, inner) for inner_sign, inner in member.members]
        else:
            flat.append((sign, member))
    if not flat:
        return _Flat(total)
    if len(flat) == 1 and flat[0][0] == 1:
        return flat[0][1]
    return _Flat(total, op, tuple(sorted(flat)))


def _cores(form: _Flat) -> set[_Flat]:
    """What is left when nothing more can be struck out, in every order of striking."""
    return {core for smaller in _struck(form) for core in _cores(smaller)} or {form}


def _struck(form: _Flat) -> Iterator[_Flat]:
    """Each result of striking out, at any depth, some members that together do nothing."""
    members = form.members
    for size in range(1, len(members) + 1):
        for idle in combinations(range(len(members)), size):
            if _cancel(form.op, [members[i] for i in idle]):
                yield _joined_solutions(
                    form.value, form.op, (m for i, m in enumerate(members) if i not in idle)
                )
    for i, (sign, member) in enumerate(members):
        for smaller in _struck(member):
            yield _joined_solutions(
                form.value, form.op, [*members[:i], (sign, smaller), *members[i + 1 :]]
            )


def _cancel(op: str, members: list[_Member]) -> bool:
    total = sum if op == "+" else prod
    above, below = (total(part.value for sign, part in members if sign == side) for side in (1, -1))
    return above == below
