"""The deck, and how cards, arithmetic and times are written: `7H` and `*`, or `7♥` and `×`."""

import unicodedata
from collections.abc import Iterable
from typing import NamedTuple

# JOINED

RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
SUITS = "CDHS"
SUIT_SYMBOLS = dict(zip(SUITS, "♣♦♥♠", strict=True))
DECK = tuple(rank + suit for suit in SUITS for rank in RANKS)
VALUES = {card: RANKS.index(card[:-1]) + 1 for card in DECK}

_SUIT_LETTERS = str.maketrans("♣♦♥♠♧♢♡♤", SUITS * 2, " \ufe0e\ufe0f")


def _normalise(text: str) -> str:
    # Normalising takes the square of the length for a run of accents.
    if len(text) > 100:
        return ""
    return unicodedata.normalize("NFKC", text).strip().upper().translate(_SUIT_LETTERS)


def parse_card(text: str) -> str | None:
    """The card that someone means by `7h`, `10 ♥` or `TH`."""
    card = _normalise(text).replace("T", "10")
    return card if card in VALUES else None


def parse_value(text: str) -> int | None:
    """The value, 1 to 13, that someone means by `q`, `12` or `QH`."""
    rank = _normalise(text).replace("T", "10")
    if rank in VALUES:
        return VALUES[rank]
    if rank in RANKS:
        return RANKS.index(rank) + 1
    return int(rank) if rank in ("1", "11", "12", "13") else None


def sort_by_suit(hand: list[str]) -> list[str]:
    """Black and red suits take turns, and a suit never changes its place."""
    return sorted(hand, key=lambda card: ("SHCD".index(card[-1]), VALUES[card]))


def card_values(cards: list[str]) -> list[int]:
    return [VALUES[card] for card in cards]


# JOINED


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


ASCII_NOTATION = Notation(symbols=False)
