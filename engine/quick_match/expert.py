"""The expert: it guesses what the next player collects, and picks the move that is worth most."""

import os
from functools import cache

import msgspec

from ..cards import SUITS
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
