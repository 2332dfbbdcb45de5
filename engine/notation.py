"""How cards, arithmetic and times are written for a reader: `7H` and `*`, or `7♥` and `×`."""

from collections.abc import Iterable
from typing import NamedTuple

from .cards import SUIT_SYMBOLS


class Notation(NamedTuple):
    symbols: bool

    def card(self, card: str) -> str:
        return card[:-1] + SUIT_SYMBOLS[card[-1]] if self.symbols else card

    def cards(self, cards: Iterable[str]) -> str:
        return " ".join(map(self.card, cards))

    def arithmetic(self, written: str) -> str:
        """A fraction, which has no spaces around its stroke, stays one."""
        return written.replace("*", "×").replace(" / ", " ÷ ") if self.symbols else written

    @staticmethod
    def duration(seconds: float) -> str:
        return "{}:{:02}".format(*divmod(round(seconds), 60))


LETTERS = Notation(symbols=False)
