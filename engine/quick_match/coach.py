"""Hints: the expert's move, and its reason in plain words."""

from ..cards import SUIT_NAMES, SUITS
from . import expert
from .odds import (
    Facts,
    Sight,
    best_discard,
    gain_of_taking,
    may_discard,
    pairs,
    weigh_up,
    with_one_more,
    worth,
)
from .types import Action, View

NAMES = [SUIT_NAMES[suit] for suit in SUITS]
NUMBERS = ("no", "one", "two", "three", "four", "five")
ORDINALS = ("first", "second", "third", "fourth", "fifth")
SLIGHT = 0.5  # a lead in worth that is no reason for anything


def hints(view: View, legal: list[Action]) -> list[str]:
    if not legal:
        return []
    action, reasons = expert.choose(view, legal), _Reasons(expert.look(view))
    if action["type"] == "discard":
        card = action["card"]
        return [f"Discard {card}: {reasons.to_discard(SUITS.index(card[-1]))}."]
    if not view["discards"]:
        return ["Draw: nothing has been discarded yet."]
    top = view["discards"][-1]
    if 5 in reasons.sight.held:
        move = "Draw" if action["type"] == "draw" else f"Take {top}"
        return [f"{move}: you hold five of a suit, and win as soon as you have discarded."]
    if action["type"] == "take":
        return [f"Take {top}: {reasons.to_take()}."]
    return [f"Draw: {reasons.to_draw(top)}."]


class _Reasons:
    """The next player is given as a reason only if the move looks worse without that guess."""

    def __init__(self, sight: Sight) -> None:
        weights = expert.weights_for(sight.seats)
        self.sight = sight
        self.weights = weights.hand
        self.facts = weigh_up(weights.clues, sight)
        self.blind = _without_guess(self.facts)
        self.wanted = [round(100 * (fact.two + fact.three + fact.four)) for fact in self.facts]

    def to_take(self) -> str:
        suit = self.sight.discards[0]
        cards = self.sight.held[suit] + 1
        if cards == 5:
            return f"with five {NAMES[suit]} you win"
        return f"it gives you {_counted(cards, suit)}, which beats the average draw"

    def to_draw(self, top: str) -> str:
        held, unseen, suit = self.sight.held, self.sight.unseen, self.sight.discards[0]
        if gain_of_taking(self.weights, self.blind, self.sight) > 0:
            _, price = best_discard(self.weights, self.blind, with_one_more(held, suit), suit)
            if self.wanted[price] > max(self.wanted[suit], 25):
                danger = f"which the next player may collect ({self.wanted[price]}%)"
                return f"for {top} you would give up a {NAMES[price][:-1]}, {danger}"
            if self.wanted[suit] > 25:
                return f"the next player may be collecting {NAMES[suit]} too ({self.wanted[suit]}%)"
        offer = f"{top} would be your {ORDINALS[held[suit]]} {NAMES[suit][:-1]}"
        hope = max({0, 1, 2, 3} - {suit}, key=lambda other: (held[other], unseen[other]))
        if held[hope] < held[suit] or not unseen[hope]:
            return f"{offer}, with {unseen[suit]} more unseen, but the average draw is better"
        supply = f"{unseen[hope] / sum(unseen):.0%} of the unseen cards are {NAMES[hope]}"
        return f"{offer}; you hold {_counted(held[hope], hope)}, and {supply}"

    def to_discard(self, suit: int) -> str:
        held = self.sight.held
        if pairs(held, suit) == 10:
            return f"that leaves five {NAMES[held.index(max(held))]}, and you win"
        no_longer = [other for other in range(4) if other != suit and 0 < held[other] <= held[suit]]
        if rivals := [other for other in no_longer if may_discard(held, other, self.sight.took)]:
            rival = max(rivals, key=lambda other: worth(self.weights, self.facts, held, other))
            return self._to_prefer(suit, rival)
        apart = ", apart from what you have just taken" if no_longer else ""
        return f"{NAMES[suit]} are your shortest suit{apart}"

    def _to_prefer(self, suit: int, rival: int) -> str:
        held, unseen, wanted = self.sight.held, self.sight.unseen, self.wanted
        lead, by_count = (
            worth(self.weights, facts, held, suit) - worth(self.weights, facts, held, rival)
            for facts in (self.facts, self.blind)
        )
        by_guess = lead - by_count
        scarcer = by_count > 0 and unseen[suit] < unseen[rival]
        safer = by_guess > 0 and wanted[suit] < wanted[rival]
        if scarcer and not (safer and by_guess > by_count):
            counts = f"{unseen[suit]}, against {unseen[rival]} {NAMES[rival]}"
            return f"fewer {NAMES[suit]} are still unseen ({counts})"
        if safer:
            kept, given = (f"{NAMES[each]} ({wanted[each]}%)" for each in (rival, suit))
            return f"the next player is more likely to collect {kept} than {given}"
        verdict = "would do about as well" if lead < SLIGHT else "would leave a weaker hand"
        count = _counted(held[suit], suit)
        return f"you hold {count}; giving up a {NAMES[rival][:-1]} {verdict}"


def _without_guess(facts: list[Facts]) -> list[Facts]:
    """The facts as they would be if the next player might as well collect any suit."""
    _, two, three, four = (sum(column) / 4 for column in zip(*facts, strict=True))
    return [Facts(fact.supply, two, three, four) for fact in facts]


def _counted(cards: int, suit: int) -> str:
    return f"{NUMBERS[cards]} {NAMES[suit][:-1] if cards == 1 else NAMES[suit]}"
