"""A strategy for each game.

cardhall arena quick-match examples/strategy.py:quick_match normal
cardhall arena twenty-four examples/strategy.py:twenty_four expert --games 100
"""

from cardhall.engine import Action, View
from cardhall.engine.twenty_four import solutions

RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"]


def quick_match(view: View, legal: list[Action]) -> Action:
    """Collect the longest suit. Between equals, prefer the one that has been discarded less."""

    def suit_strength(card: str) -> tuple[int, int]:
        held = sum(other[-1] == card[-1] for other in view["hand"])
        discarded = sum(other[-1] == card[-1] for other in view["discards"])
        return held, -discarded

    if legal[0]["type"] == "discard":
        return {"type": "discard", "card": min(view["hand"], key=suit_strength)}
    longest = max(suit_strength(card)[0] for card in view["hand"])
    if {"type": "take"} in legal and suit_strength(view["discards"][-1])[0] == longest:
        return {"type": "take"}
    return {"type": "draw"}


def twenty_four(view: View, legal: list[Action]) -> Action:
    """Give the simplest solution, or claim that there is none."""
    if {"type": "draw"} in legal:
        return {"type": "draw"}
    found = solutions([RANKS.index(card[:-1]) + 1 for card in view["cards"]])
    return {"type": "answer", "text": found[0]} if found else {"type": "impossible"}
