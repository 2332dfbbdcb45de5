"""Arithmetic expressions as trees: evaluating them exactly, and formatting them."""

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

# Precedence, lowest first. An operand is bracketed where a higher one than its own is needed.
_SUM, _FRACTION, _PRODUCT, _WHOLE = range(4)


class ZeroDivisor(ZeroDivisionError):
    """Raised for a division by zero. The message is for the player."""

    def __init__(self, divisor: Expression) -> None:
        super().__init__(
            tr("Nothing can be divided by 0.")
            if divisor == 0
            else tr("You cannot divide by zero, and {part} is 0.", part=format_expression(divisor))
        )


def evaluate(expression: Expression) -> Number:
    """Return the exact value, or raise `ZeroDivisor`."""
    if isinstance(expression, Negation):
        return -evaluate(expression.inner)
    if not isinstance(expression, Operation):
        return expression
    left, right = evaluate(expression.left), evaluate(expression.right)
    if expression.op == "+":
        return left + right
    if expression.op == "-":
        return left - right
    if expression.op == "*":
        return left * right
    if right == 0:
        raise ZeroDivisor(expression.right)
    # Whole numbers stay ints, which are many times faster than fractions.
    return Fraction(left, right) if left % right else left // right


def numbers_in(expression: Expression) -> list[Number]:
    """Return the numbers in the expression, from left to right."""
    if isinstance(expression, Operation):
        return numbers_in(expression.left) + numbers_in(expression.right)
    return numbers_in(expression.inner) if isinstance(expression, Negation) else [expression]


def replace_numbers(expression: Expression, replace: Callable[[Number], Expression]) -> Expression:
    """Return a copy with each number replaced. `replace` is called from left to right."""
    if isinstance(expression, Operation):
        return Operation(
            replace_numbers(expression.left, replace),
            expression.op,
            replace_numbers(expression.right, replace),
        )
    if isinstance(expression, Negation):
        return Negation(replace_numbers(expression.inner, replace))
    return replace(expression)


def calculation_steps(expression: Expression) -> Iterator[tuple[Number, str, Number]]:
    """Yield each operation as (left value, operator, right value), in order of calculation."""
    if isinstance(expression, Negation):
        yield from calculation_steps(expression.inner)
    elif isinstance(expression, Operation):
        yield from calculation_steps(expression.left)
        yield from calculation_steps(expression.right)
        yield evaluate(expression.left), expression.op, evaluate(expression.right)


def format_expression(expression: Expression) -> str:
    """Return the standard form, in ASCII and without needless brackets: `(12 / 6 + 4) * 4`."""
    return _format(expression)[0]


def _format(expression: Expression) -> tuple[str, int]:
    """Return the text, and the precedence of its outermost operation."""
    if isinstance(expression, Operation):
        precedence = _SUM if expression.op in "+-" else _PRODUCT
        # a - (b + c) and a / (b * c) need their brackets; a + (b - c) and a * (b / c) do not.
        right = _format_operand(expression.right, precedence + (expression.op in "-/"))
        left, left_precedence = _format(expression.left)
        if left_precedence < precedence:
            left = f"({left})"
        return f"{left} {expression.op} {right}", precedence
    if isinstance(expression, Negation):
        if isinstance(expression.inner, Negation):
            return _format(expression.inner.inner)
        return f"-{_format_operand(expression.inner, _FRACTION)}", _PRODUCT
    return str(expression), _WHOLE if expression.denominator == 1 else _FRACTION


def _format_operand(expression: Expression, min_precedence: int) -> str:
    """Format what follows an operator, in brackets if it is negative or binds too loosely."""
    text, precedence = _format(expression)
    return text if precedence >= min_precedence and not text.startswith("-") else f"({text})"
