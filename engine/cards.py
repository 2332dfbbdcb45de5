"""The deck, and how cards are written: rank then suit, as in `AS` and `10H`."""

import unicodedata

RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
SUITS = "CDHS"
SUIT_SYMBOLS = dict(zip(SUITS, "♣♦♥♠", strict=True))
DECK = tuple(rank + suit for suit in SUITS for rank in RANKS)
VALUES = {card: RANKS.index(card[:-1]) + 1 for card in DECK}

_SUIT_LETTERS = str.maketrans("♣♦♥♠♧♢♡♤", SUITS * 2, " \ufe0e\ufe0f")


def _tidy(text: str) -> str:
    # Normalising takes the square of the length for a run of accents.
    if len(text) > 100:
        return ""
    return unicodedata.normalize("NFKC", text).strip().upper().translate(_SUIT_LETTERS)


def read_card(text: str) -> str | None:
    """The card that someone means by `7h`, `10 ♥` or `TH`."""
    card = _tidy(text).replace("T", "10")
    return card if card in VALUES else None


def read_value(text: str) -> int | None:
    """The value, 1 to 13, that someone means by `q`, `12` or `QH`."""
    rank = _tidy(text).replace("T", "10")
    if rank in VALUES:
        return VALUES[rank]
    if rank in RANKS:
        return RANKS.index(rank) + 1
    return int(rank) if rank in ("1", "11", "12", "13") else None


def by_suit(hand: list[str]) -> list[str]:
    """Black and red suits take turns, and a suit never changes its place."""
    return sorted(hand, key=lambda card: ("SHCD".index(card[-1]), VALUES[card]))


def values_of(cards: list[str]) -> list[int]:
    return [VALUES[card] for card in cards]
