"""From tokens to an expression."""

from ....language import tr
from ..expression import Expression, Negation, Operation
from .tokens import Token, Unreadable

_END = "end"


def readings(tokens: list[Token]) -> list[Expression]:
    """What the tokens mean, or `Unreadable`. Only the likes of `8/2(1+5)` have two readings."""
    if not tokens:
        raise Unreadable(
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
        meaning, place = self.tokens[self.index]
        if meaning == _END:
            raise Unreadable(
                tr("A number is missing after the last {sign}.", sign=self.tokens[-2].meaning)
            )
        if isinstance(meaning, str):
            raise Unreadable(
                tr(
                    "A number is missing before the {sign} at character {place}.",
                    sign=meaning,
                    place=place,
                )
            )
        self.index += 1
        return meaning

    def take(self, *signs: str) -> str:
        meaning = self.tokens[self.index].meaning
        if isinstance(meaning, str) and meaning in signs:
            self.index += 1
            return meaning
        return ""

    def implied(self) -> str:
        """`*` if another operand follows the last with only a bracket to join them."""
        meaning, place = self.tokens[self.index]
        if isinstance(meaning, str):
            if meaning != "(":
                return ""
        elif self.tokens[self.index - 1].meaning != ")":
            raise Unreadable(
                tr("One of + - * / is missing before the number at character {place}.", place=place)
            )
        self.has_implied = True
        return "*"
