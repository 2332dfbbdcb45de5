"""The bots of Quick Match. Each sees only its own view."""

from collections.abc import Collection
from random import Random

from ..game import Plan
from . import expert
from .types import Action, View

THINKING = 0.7  # seconds: slow enough for people to follow
HURRIED = 0.1
CARELESSNESS = 0.3  # the share of its moves that `easy` makes at random


def normal(view: View, legal: list[Action]) -> Action:
    """Take the discard of a suit that it holds most of; discard from the one it holds fewest of."""
    hand = view["hand"]
    suits = "".join(hand)
    if legal[0]["type"] == "discard":
        return {"type": "discard", "card": min(hand, key=lambda card: suits.count(card[-1]))}
    if view["discards"] and suits.count(view["discards"][-1][-1]) == max(map(suits.count, "CDHS")):
        return {"type": "take"}
    return {"type": "draw"}


def plan(level: str, view: View, legal: list[Action], chance: Random) -> Plan[Action]:
    if level == "expert":
        return Plan(expert.choose(view, legal), THINKING)
    careless = level == "easy" and chance.random() < CARELESSNESS
    return Plan(chance.choice(legal) if careless else normal(view, legal), THINKING)


def pace(seconds: float, view: View, people: Collection[int]) -> float:
    return seconds if people else min(seconds, HURRIED)
