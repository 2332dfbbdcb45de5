"""How seats, cards and times are written for one reader."""

from collections.abc import Iterable
from math import ceil
from typing import NamedTuple

from ...engine.notation import Notation
from ...language import tr


class Voice(NamedTuple):
    """The reader has the seat `me`. `symbols`: write 7♥ and ×, not 7H and *."""

    names: list[str]
    me: int | None
    symbols: bool

    @property
    def notation(self) -> Notation:
        return Notation(self.symbols)

    def who(self, seat: int) -> str:
        """For a label or a list. A sentence about the reader needs a template of its own."""
        return tr("You") if seat == self.me else self.names[seat]

    def timed_out(self, seat: int) -> str:
        if seat == self.me:
            return tr("You ran out of time")
        return tr("{name} ran out of time", name=self.names[seat])

    def card(self, card: str) -> str:
        return self.notation.card(card)

    def cards(self, cards: Iterable[str]) -> str:
        return self.notation.cards(cards)

    def arithmetic(self, expression: str) -> str:
        return self.notation.arithmetic(expression)


def minutes(seconds: float) -> str:
    return "{}:{:02}".format(*divmod(ceil(seconds), 60))
