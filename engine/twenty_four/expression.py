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
        super().__init__(
            tr("You cannot divide by zero, and {part} is 0.", part=format_expression(divisor))
        )


def evaluate(part: Expression) -> Number:
    """The exact value, or `ZeroDivisor`."""
    if isinstance(part, Negation):
        return -evaluate(part.inner)
    if not isinstance(part, Operation):
        return part
    left, right = evaluate(part.left), evaluate(part.right)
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


def numbers_in(part: Expression) -> list[Number]:
    """The numbers in it, from left to right."""
    if isinstance(part, Operation):
        return numbers_in(part.left) + numbers_in(part.right)
    return numbers_in(part.inner) if isinstance(part, Negation) else [part]


def replace_numbers(part: Expression, replace: Callable[[Number], Expression]) -> Expression:
    """The same arithmetic with each number replaced, from left to right."""
    if isinstance(part, Operation):
        return Operation(
            replace_numbers(part.left, replace), part.op, replace_numbers(part.right, replace)
        )
    return (
        Negation(replace_numbers(part.inner, replace))
        if isinstance(part, Negation)
        else replace(part)
    )


def calculation_steps(part: Expression) -> Iterator[tuple[Number, str, Number]]:
    """Each operation with the values of its two sides, in the order of working it out."""
    if isinstance(part, Negation):
        yield from calculation_steps(part.inner)
    elif isinstance(part, Operation):
        yield from calculation_steps(part.left)
        yield from calculation_steps(part.right)
        yield evaluate(part.left), part.op, evaluate(part.right)


def format_expression(part: Expression) -> str:
    """The tidy ASCII form, with no needless brackets: `(12 / 6 + 4) * 4`."""
    return _format(part)[0]


def _format(part: Expression) -> tuple[str, int]:
    if isinstance(part, Operation):
        holds = _SUM if part.op in "+-" else _PRODUCT
        # a - (b + c) and a / (b * c) need their brackets; a + (b - c) and a * (b / c) do not.
        right = _format_operand(part.right, holds + (part.op in "-/"))
        left, left_holds = _format(part.left)
        return f"{left if left_holds >= holds else f'({left})'} {part.op} {right}", holds
    if isinstance(part, Negation):
        if isinstance(part.inner, Negation):
            return _format(part.inner.inner)
        return f"-{_format_operand(part.inner, _FRACTION)}", _PRODUCT
    return str(part), _WHOLE if part.denominator == 1 else _FRACTION


def _format_operand(part: Expression, needs: int) -> str:
    text, holds = _format(part)
    return text if holds >= needs and not text.startswith("-") else f"({text})"
