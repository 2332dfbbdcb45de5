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
    Position,
    best_discard,
    discard_worth,
    estimate_suits,
    gain_of_taking,
)
from .types import Action, View

THINKING_SECONDS = 0.7  # slow enough for people to follow
BOTS_ONLY_SECONDS = 0.1
EASY_RANDOM_SHARE = 0.3  # the share of its moves that `easy` makes at random


class Weights(msgspec.Struct):
    clues: ClueWeights
    hand: HandWeights


def plan(level: str, view: View, legal: list[Action], rng: Random) -> Plan[Action]:
    if level == "expert":
        return Plan(expert_move(view, legal), THINKING_SECONDS)
    careless = level == "easy" and rng.random() < EASY_RANDOM_SHARE
    return Plan(rng.choice(legal) if careless else normal_move(view, legal), THINKING_SECONDS)


def bot_delay(seconds: float, view: View, people: Collection[int]) -> float:
    return seconds if people else min(seconds, BOTS_ONLY_SECONDS)


def normal_move(view: View, legal: list[Action]) -> Action:
    """Take the top discard if it is of the longest suit held, and discard from the shortest."""
    hand = view["hand"]
    suits = "".join(hand)
    if legal[0]["type"] == "discard":
        return {"type": "discard", "card": min(hand, key=lambda card: suits.count(card[-1]))}
    if view["discards"] and suits.count(view["discards"][-1][-1]) == max(map(suits.count, "CDHS")):
        return {"type": "take"}
    return {"type": "draw"}


def expert_move(view: View, legal: list[Action]) -> Action:
    """Return the move that odds.py scores highest."""
    position = read_position(view)
    weights = load_weights(position.seats)
    estimates = estimate_suits(weights.clues, position)
    if legal[0]["type"] == "discard":
        _, suit = best_discard(weights.hand, estimates, position.held, position.taken_suit)
        card = next(card for card in view["hand"] if card[-1] == SUITS[suit])
        return {"type": "discard", "card": card}
    should_take = position.discards and gain_of_taking(weights.hand, estimates, position) > 0
    return {"type": "take"} if should_take else {"type": "draw"}


def regret(view: View, action: Action) -> float:
    """Return how much less `action` is worth than the expert's move."""
    position = read_position(view)
    weights = load_weights(position.seats)
    estimates = estimate_suits(weights.clues, position)
    if action["type"] == "discard":
        best, _ = best_discard(weights.hand, estimates, position.held, position.taken_suit)
        suit = SUITS.index(action["card"][-1])
        return best - discard_worth(weights.hand, estimates, position.held, suit)
    gain = gain_of_taking(weights.hand, estimates, position) if position.discards else 0
    return max(0, gain if action["type"] == "draw" else -gain)


def read_position(view: View) -> Position:
    seat, seats = view["seat"] or 0, len(view["sizes"])
    hand, discards = _suit_indexes(view["hand"]), _suit_indexes(view["discards"])
    others = [_suit_indexes(view["known"][(seat + later) % seats]) for later in range(1, seats)]
    seen = hand + discards + [card for shown in others for card in shown]
    # The card that was picked up is the last in the hand.
    has_taken = len(hand) == 6 and view["hand"][-1] in view["known"][seat]
    return Position(
        held=[hand.count(suit) for suit in range(4)],
        unseen=[13 - seen.count(suit) for suit in range(4)],
        discards=(discards + hand[-1:] if has_taken else discards)[::-1],
        shown=others[0],
        taken_suit=hand[-1] if has_taken else NO_SUIT,
        turns=view["turns"],
        seats=seats,
    )


@cache
def load_weights(seats: int) -> Weights:
    """Load the expert's weights for this many seats. scripts/fit_expert.py writes them."""
    with open(os.path.join(os.path.dirname(__file__), "weights", f"{seats}.json"), "rb") as file:
        return msgspec.json.decode(file.read(), type=Weights)


def _suit_indexes(cards: list[str]) -> list[int]:
    return [SUITS.index(card[-1]) for card in cards]
