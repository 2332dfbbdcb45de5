"""Arithmetic as a tree: its exact value, and how it is written."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from typing import NamedTuple

from ...language import tr

Number = int | Fraction


class Operation(NamedTuple):
    left: "Expression"
    op: str
    right: "Expression"


class Negation(NamedTuple):
    inner: "Expression"


Expression = Number | Operation | Negation

# How tightly a part holds together. It needs brackets in a place that asks for more.
_SUM, _FRACTION, _PRODUCT, _WHOLE = range(4)


class ZeroDivisor(ZeroDivisionError):
    """A division by a part that is zero. Its text is a sentence for the player."""

    def __init__(self, divisor: Expression) -> None:
        super().__init__(tr("You cannot divide by zero, and {part} is 0.", part=written(divisor)))


def value(part: Expression) -> Number:
    """The exact value, or `ZeroDivisor`."""
    if isinstance(part, Negation):
        return -value(part.inner)
    if not isinstance(part, Operation):
        return part
    left, right = value(part.left), value(part.right)
    if part.op == "+":
        return left + right
    if part.op == "-":
        return left - right
    if part.op == "*":
        return left * right
    if right == 0:
        raise ZeroDivisor(part.right)
    # Whole numbers stay ints, which are many times faster than fractions.
    return Fraction(left, right) if left % right else left // right


def numbers(part: Expression) -> list[Number]:
    """The numbers in it, from left to right."""
    if isinstance(part, Operation):
        return numbers(part.left) + numbers(part.right)
    return numbers(part.inner) if isinstance(part, Negation) else [part]


def replaced(part: Expression, replace: Callable[[Number], Expression]) -> Expression:
    """The same arithmetic with each number replaced, from left to right."""
    if isinstance(part, Operation):
        return Operation(replaced(part.left, replace), part.op, replaced(part.right, replace))
    return Negation(replaced(part.inner, replace)) if isinstance(part, Negation) else replace(part)


def working(part: Expression) -> Iterator[tuple[Number, str, Number]]:
    """Each operation with the values of its two sides, in the order of working it out."""
    if isinstance(part, Negation):
        yield from working(part.inner)
    elif isinstance(part, Operation):
        yield from working(part.left)
        yield from working(part.right)
        yield value(part.left), part.op, value(part.right)


def written(part: Expression) -> str:
    """The tidy ASCII form, with no needless brackets: `(12 / 6 + 4) * 4`."""
    return _written(part)[0]


def _written(part: Expression) -> tuple[str, int]:
    if isinstance(part, Operation):
        holds = _SUM if part.op in "+-" else _PRODUCT
        # a - (b + c) and a / (b * c) need their brackets; a + (b - c) and a * (b / c) do not.
        right = _after_sign(part.right, holds + (part.op in "-/"))
        left, left_holds = _written(part.left)
        return f"{left if left_holds >= holds else f'({left})'} {part.op} {right}", holds
    if isinstance(part, Negation):
        if isinstance(part.inner, Negation):
            return _written(part.inner.inner)
        return f"-{_after_sign(part.inner, _FRACTION)}", _PRODUCT
    return str(part), _WHOLE if part.denominator == 1 else _FRACTION


def _after_sign(part: Expression, needs: int) -> str:
    text, holds = _written(part)
    return text if holds >= needs and not text.startswith("-") else f"({text})"
