"""The bots of Quick Match. Each sees only its own view."""

import os
from collections.abc import Collection
from functools import cache
from random import Random

import msgspec

from ..cards import SUITS
from ..game import Plan
from .odds import (
    NO_SUIT,
    ClueWeights,
    HandWeights,
    Sight,
    best_discard,
    gain_of_taking,
    weigh_up,
    worth,
)
from .types import Action, View

# JOINED


class Weights(msgspec.Struct):
    clues: ClueWeights
    hand: HandWeights


@cache
def weights_for(seats: int) -> Weights:
    """As scripts/fit_expert.py wrote them."""
    with open(os.path.join(os.path.dirname(__file__), "weights", f"{seats}.json"), "rb") as file:
        return msgspec.json.decode(file.read(), type=Weights)


def suits_of(cards: list[str]) -> list[int]:
    return [SUITS.index(card[-1]) for card in cards]


def look(view: View) -> Sight:
    seat, seats = view["seat"] or 0, len(view["sizes"])
    hand, discards = suits_of(view["hand"]), suits_of(view["discards"])
    others = [suits_of(view["known"][(seat + later) % seats]) for later in range(1, seats)]
    seen = hand + discards + [card for shown in others for card in shown]
    # The card that was picked up is the last in the hand.
    has_taken = len(hand) == 6 and view["hand"][-1] in view["known"][seat]
    return Sight(
        held=[hand.count(suit) for suit in range(4)],
        unseen=[13 - seen.count(suit) for suit in range(4)],
        discards=(discards + hand[-1:] if has_taken else discards)[::-1],
        shown=others[0],
        took=hand[-1] if has_taken else NO_SUIT,
        turns=view["turns"],
        seats=seats,
    )


def choose(view: View, legal: list[Action]) -> Action:
    sight = look(view)
    weights = weights_for(sight.seats)
    facts = weigh_up(weights.clues, sight)
    if legal[0]["type"] == "discard":
        _, suit = best_discard(weights.hand, facts, sight.held, sight.took)
        card = next(card for card in view["hand"] if card[-1] == SUITS[suit])
        return {"type": "discard", "card": card}
    takes = sight.discards and gain_of_taking(weights.hand, facts, sight) > 0
    return {"type": "take"} if takes else {"type": "draw"}


def regret(view: View, action: Action) -> float:
    """How much less this move is worth than the expert's own."""
    sight = look(view)
    weights = weights_for(sight.seats)
    facts = weigh_up(weights.clues, sight)
    if action["type"] == "discard":
        best, _ = best_discard(weights.hand, facts, sight.held, sight.took)
        return best - worth(weights.hand, facts, sight.held, SUITS.index(action["card"][-1]))
    gain = gain_of_taking(weights.hand, facts, sight) if sight.discards else 0
    return max(0, gain if action["type"] == "draw" else -gain)


# JOINED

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
        return Plan(choose(view, legal), THINKING)
    careless = level == "easy" and chance.random() < CARELESSNESS
    return Plan(chance.choice(legal) if careless else normal(view, legal), THINKING)


def pace(seconds: float, view: View, people: Collection[int]) -> float:
    return seconds if people else min(seconds, HURRIED)
