"""Parsing an answer, and judging whether it makes 24 from the cards."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ...language import join_and, join_or, tr, tr_count
from .expression import (
    Expression,
    Negation,
    Number,
    Operation,
    ZeroDivisor,
    evaluate,
    format_expression,
    numbers_in,
)
from .tokens import ParseError, Token, tokenise

# JOINED

_END = "end"


def parse_readings(tokens: list[Token]) -> list[Expression]:
    """What the tokens mean, or `ParseError`. Only the likes of `8/2(1+5)` have two readings."""
    if not tokens:
        raise ParseError(
            tr("There is nothing to work out: type the cards with + - * / between them.")
        )
    parser = _Parser(tokens, tight=False)
    loose = parser.sum()
    tight = _Parser(tokens, tight=True).sum() if parser.has_implied else loose
    return [loose] if loose == tight else [loose, tight]


class _Parser:
    """Recursive descent. With `tight`, a divisor takes in the factors that brackets imply."""

    def __init__(self, tokens: list[Token], tight: bool) -> None:
        self.tokens = [*tokens, Token(_END, 0)]
        self.tight = tight
        self.index = 0
        self.has_implied = False

    def sum(self) -> Expression:
        left = self.product()
        while op := self.take("+", "-"):
            left = Operation(left, op, self.product())
        return left

    def product(self) -> Expression:
        left = self.signed()
        while op := self.take("*", "/") or self.implied():
            right = self.signed()
            while op == "/" and self.tight and self.implied():
                right = Operation(right, "*", self.operand())
            left = Operation(left, op, right)
        return left

    def signed(self) -> Expression:
        return Negation(self.operand()) if self.take("-") else self.operand()

    def operand(self) -> Expression:
        if self.take("("):
            inner = self.sum()
            self.take(")")
            return inner
        value, place = self.tokens[self.index]
        if value == _END:
            raise ParseError(
                tr("A number is missing after the last {sign}.", sign=self.tokens[-2].value)
            )
        if isinstance(value, str):
            raise ParseError(
                tr(
                    "A number is missing before the {sign} at character {place}.",
                    sign=value,
                    place=place,
                )
            )
        self.index += 1
        return value

    def take(self, *signs: str) -> str:
        value = self.tokens[self.index].value
        if isinstance(value, str) and value in signs:
            self.index += 1
            return value
        return ""

    def implied(self) -> str:
        """`*` if another operand follows the last with only a bracket to join them."""
        value, place = self.tokens[self.index]
        if isinstance(value, str):
            if value != "(":
                return ""
        elif self.tokens[self.index - 1].value != ")":
            raise ParseError(
                tr("One of + - * / is missing before the number at character {place}.", place=place)
            )
        self.has_implied = True
        return "*"


# JOINED


class Verdict(NamedTuple):
    """`message` is for the player. `expression` is the tidy form of a right answer, else empty."""

    reason: str
    message: str
    expression: str = ""


def judge(text: str, values: Sequence[int]) -> Verdict:
    """Judge any text as an answer for the cards of these values. It never raises."""
    try:
        readings = parse_readings(tokenise(text))
    except ParseError as problem:
        return Verdict(problem.reason, str(problem))
    answer = readings[0]
    used, cards = Counter(numbers_in(answer)), Counter[Number](values)
    if used != cards:
        return Verdict("wrong_cards", _wrong_cards_message(cards - used, used - cards))
    if len(readings) > 1:
        return Verdict("ambiguous", ambiguity_message(readings))
    try:
        result = evaluate(answer)
    except ZeroDivisor as problem:
        return Verdict("divide_by_zero", str(problem))
    tidy = format_expression(answer)
    if result != 24:
        return Verdict("not_24", tr("{answer} makes {result}, not 24.", answer=tidy, result=result))
    return Verdict("correct", tr("{answer} makes 24.", answer=tidy), tidy)


def ambiguity_message(readings: list[Expression]) -> str:
    return tr(
        "That could mean {readings}: type the one that you mean.",
        readings=join_or(map(format_expression, readings)),
    )


def join_numbers(some: Iterable[Number]) -> str:
    """Numbers as a sentence has them: `3, 4 and 6`."""
    return join_and(text if len(text) <= 12 else f"{text[:9]}..." for text in map(str, some))


def _wrong_cards_message(unused: Counter[Number], extra: Counter[Number]) -> str:
    """Each of the two clauses has a number of its own, so they cannot be one template."""
    faults: list[str] = []
    if unused:
        faults.append(
            tr_count(
                "{cards} is unused",
                "{cards} are unused",
                unused.total(),
                cards=join_numbers(unused.elements()),
            )
        )
    if extra:
        faults.append(
            tr_count(
                "{cards} is extra",
                "{cards} are extra",
                extra.total(),
                cards=join_numbers(extra.elements()),
            )
        )
    return tr("Use each card exactly once: {faults}.", faults=tr("; ").join(faults))
