"""The kit with which a card game is written as one file. See docs/making-a-game.md.

These names are public. The modules behind them are not.
"""

from ...language import Phrase
from ..cards import DECK, RANKS, SUITS, VALUES, rank_of, suit_of
from .card_game import CardGame
from .options import option
from .types import Move
from .zones import Cards, SeatZone, Zone

__all__ = [
    "DECK",
    "RANKS",
    "SUITS",
    "VALUES",
    "CardGame",
    "Cards",
    "Move",
    "Phrase",
    "SeatZone",
    "Zone",
    "option",
    "rank_of",
    "suit_of",
]
