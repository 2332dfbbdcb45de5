"""The deck: parsing cards, and writing them as `7H` or `7♥`."""

import unicodedata
from collections.abc import Iterable
from typing import NamedTuple

RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
SUITS = "CDHS"
SUIT_SYMBOLS = dict(zip(SUITS, "♣♦♥♠", strict=True))
# A card is a string: its rank, then its suit's letter, such as "10H".
DECK = tuple(rank + suit for suit in SUITS for rank in RANKS)
VALUES = {card: RANKS.index(card[:-1]) + 1 for card in DECK}
rank_of = {card: card[:-1] for card in DECK}.__getitem__
suit_of = {card: card[-1] for card in DECK}.__getitem__

# Turns suit symbols into letters, and drops spaces and the variation selectors of emoji.
_SUIT_LETTERS = str.maketrans("♣♦♥♠♧♢♡♤", SUITS * 2, " \ufe0e\ufe0f")


def parse_card(text: str) -> str | None:
    """Return the card for text such as `7h`, `10 ♥` or `TH`, or None if it is no card."""
    card = _normalise(text).replace("T", "10")
    return card if card in VALUES else None


def parse_value(text: str) -> int | None:
    """Return the value, 1 to 13, for text such as `q`, `12` or `QH`, or None if it has none."""
    rank = _normalise(text).replace("T", "10")
    if rank in VALUES:
        return VALUES[rank]
    if rank in RANKS:
        return RANKS.index(rank) + 1
    return int(rank) if rank in ("1", "11", "12", "13") else None


def sort_by_suit(hand: list[str], aces_high: bool = False) -> list[str]:
    """Sort by suit and then by value. The order of suits is fixed, and alternates colours."""
    lowest = 2 if aces_high else 1
    return sorted(hand, key=lambda card: ("SHCD".index(card[-1]), (VALUES[card] - lowest) % 13))


def card_values(cards: list[str]) -> list[int]:
    return [VALUES[card] for card in cards]


class Notation(NamedTuple):
    """Writes cards, arithmetic and times: `7♥` and `×` with `symbols`, else `7H` and `*`."""

    symbols: bool

    def card(self, card: str) -> str:
        return card[:-1] + SUIT_SYMBOLS[card[-1]] if self.symbols else card

    def cards(self, cards: Iterable[str]) -> str:
        return " ".join(map(self.card, cards))

    def rewrite(self, text: str) -> str:
        """Write the suits in a text that has them as symbols in this notation."""
        return text if self.symbols else text.translate(str.maketrans("♣♦♥♠", SUITS))

    def arithmetic(self, text: str) -> str:
        """Write the operators in this notation. A fraction such as `8/3` keeps its slash."""
        return text.replace("*", "×").replace(" / ", " ÷ ") if self.symbols else text

    @staticmethod
    def duration(seconds: float) -> str:
        return "{}:{:02}".format(*divmod(round(seconds), 60))


ASCII_NOTATION = Notation(symbols=False)


def _normalise(text: str) -> str:
    # Unicode normalisation takes quadratic time on a long run of accents.
    if len(text) > 100:
        return ""
    return unicodedata.normalize("NFKC", text).strip().upper().translate(_SUIT_LETTERS)
