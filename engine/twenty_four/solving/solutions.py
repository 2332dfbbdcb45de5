"""The distinct solutions of a hand: ways that differ only in order or in idle cards are one."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations
from math import prod
from typing import NamedTuple

from ..expression import Expression, Number, Operation, value, written
from .solver import effort, ways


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
    return _joined(value(part), op, [(1, _flattened(part.left)), (sign, _flattened(part.right))])


def _joined(total: Number, op: str, members: Iterable[_Member]) -> _Flat:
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
                yield _joined(
                    form.value, form.op, (m for i, m in enumerate(members) if i not in idle)
                )
    for i, (sign, member) in enumerate(members):
        for smaller in _struck(member):
            yield _joined(form.value, form.op, [*members[:i], (sign, smaller), *members[i + 1 :]])


def _cancel(op: str, members: list[_Member]) -> bool:
    total = sum if op == "+" else prod
    above, below = (total(part.value for sign, part in members if sign == side) for side in (1, -1))
    return above == below
