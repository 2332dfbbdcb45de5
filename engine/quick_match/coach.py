"""Hints: the expert's move, and its reason in plain words."""

from ...language import Phrase, tr
from ..cards import SUITS
from ..notation import LETTERS, Notation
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

SUIT = (Phrase("clubs"), Phrase("diamonds"), Phrase("hearts"), Phrase("spades"))
ONE_OF_SUIT = (Phrase("club"), Phrase("diamond"), Phrase("heart"), Phrase("spade"))
NUMBERS = (
    Phrase("no"),
    Phrase("one"),
    Phrase("two"),
    Phrase("three"),
    Phrase("four"),
    Phrase("five"),
)
ORDINALS = (Phrase("first"), Phrase("second"), Phrase("third"), Phrase("fourth"), Phrase("fifth"))
SLIGHT = 0.5  # a lead in worth that is no reason for anything


def hints(view: View, legal: list[Action], notation: Notation = LETTERS) -> list[str]:
    if not legal:
        return []
    action, coach = expert.choose(view, legal), _Coach(expert.look(view))
    if action["type"] == "discard":
        card = action["card"]
        return [coach.to_discard(notation.card(card), SUITS.index(card[-1]))]
    if not view["discards"]:
        return [tr("Draw: nothing has been discarded yet.")]
    top = notation.card(view["discards"][-1])
    return [coach.to_take(top) if action["type"] == "take" else coach.to_draw(top)]


class _Coach:
    """The next player is given as a reason only if the move looks worse without that guess."""

    def __init__(self, sight: Sight) -> None:
        weights = expert.weights_for(sight.seats)
        self.sight = sight
        self.weights = weights.hand
        self.facts = weigh_up(weights.clues, sight)
        self.blind = _without_guess(self.facts)
        self.wanted = [round(100 * (fact.two + fact.three + fact.four)) for fact in self.facts]

    def to_take(self, card: str) -> str:
        suit = self.sight.discards[0]
        count = self.sight.held[suit] + 1
        if 5 in self.sight.held:
            return tr(
                "Take {card}: you hold five of a suit, and win as soon as you have discarded.",
                card=card,
            )
        if count == 5:
            return tr("Take {card}: with five {suit} you win.", card=card, suit=SUIT[suit])
        return tr(
            "Take {card}: it gives you {cards}, which beats the average draw.",
            card=card,
            cards=_counted(count, suit),
        )

    def to_draw(self, card: str) -> str:
        held, unseen, suit = self.sight.held, self.sight.unseen, self.sight.discards[0]
        if 5 in held:
            return tr("Draw: you hold five of a suit, and win as soon as you have discarded.")
        if warning := self._against_helping(card):
            return warning
        offer = {"card": card, "nth": ORDINALS[held[suit]], "one_of_suit": ONE_OF_SUIT[suit]}
        hope = max({0, 1, 2, 3} - {suit}, key=lambda other: (held[other], unseen[other]))
        if held[hope] < held[suit] or not unseen[hope]:
            return tr(
                "Draw: {card} would be your {nth} {one_of_suit}, with {unseen} more unseen, but"
                " the average draw is better.",
                **offer,
                unseen=unseen[suit],
            )
        return tr(
            "Draw: {card} would be your {nth} {one_of_suit}; you hold {cards}, and {share:.0%} of"
            " the unseen cards are {other}.",
            **offer,
            cards=_counted(held[hope], hope),
            share=unseen[hope] / sum(unseen),
            other=SUIT[hope],
        )

    def to_discard(self, card: str, suit: int) -> str:
        held = self.sight.held
        if pairs(held, suit) == 10:
            longest = SUIT[held.index(max(held))]
            return tr(
                "Discard {card}: that leaves five {suit}, and you win.", card=card, suit=longest
            )
        no_longer = [other for other in range(4) if other != suit and 0 < held[other] <= held[suit]]
        if rivals := [other for other in no_longer if may_discard(held, other, self.sight.took)]:
            rival = max(rivals, key=lambda other: worth(self.weights, self.facts, held, other))
            return self._to_prefer(card, suit, rival)
        if no_longer:
            return tr(
                "Discard {card}: {suit} are your shortest suit, apart from what you have just"
                " taken.",
                card=card,
                suit=SUIT[suit],
            )
        return tr("Discard {card}: {suit} are your shortest suit.", card=card, suit=SUIT[suit])

    def _against_helping(self, card: str) -> str | None:
        """Why not to take a card that would be worth it but for the next player."""
        suit, wanted = self.sight.discards[0], self.wanted
        if gain_of_taking(self.weights, self.blind, self.sight) <= 0:
            return None
        _, price = best_discard(
            self.weights, self.blind, with_one_more(self.sight.held, suit), suit
        )
        if wanted[price] > max(wanted[suit], 25):
            return tr(
                "Draw: for {card} you would give up a {one_of_suit}, which the next player may"
                " collect ({percent}%).",
                card=card,
                one_of_suit=ONE_OF_SUIT[price],
                percent=wanted[price],
            )
        if wanted[suit] > 25:
            return tr(
                "Draw: the next player may be collecting {suit} too ({percent}%).",
                suit=SUIT[suit],
                percent=wanted[suit],
            )
        return None

    def _to_prefer(self, card: str, suit: int, rival: int) -> str:
        held, unseen, wanted = self.sight.held, self.sight.unseen, self.wanted
        lead, by_count = (
            worth(self.weights, facts, held, suit) - worth(self.weights, facts, held, rival)
            for facts in (self.facts, self.blind)
        )
        by_guess = lead - by_count
        scarcer = by_count > 0 and unseen[suit] < unseen[rival]
        safer = by_guess > 0 and wanted[suit] < wanted[rival]
        both = {"card": card, "suit": SUIT[suit], "other": SUIT[rival]}
        if scarcer and not (safer and by_guess > by_count):
            return tr(
                "Discard {card}: fewer {suit} are still unseen ({few}, against {many} {other}).",
                **both,
                few=unseen[suit],
                many=unseen[rival],
            )
        if safer:
            return tr(
                "Discard {card}: the next player is more likely to collect {other} ({high}%) than"
                " {suit} ({low}%).",
                **both,
                high=wanted[rival],
                low=wanted[suit],
            )
        choice = {
            "card": card,
            "cards": _counted(held[suit], suit),
            "one_of_suit": ONE_OF_SUIT[rival],
        }
        if lead < SLIGHT:
            return tr(
                "Discard {card}: you hold {cards}; giving up a {one_of_suit} would do about as"
                " well.",
                **choice,
            )
        return tr(
            "Discard {card}: you hold {cards}; giving up a {one_of_suit} would leave a weaker"
            " hand.",
            **choice,
        )


def _without_guess(facts: list[Facts]) -> list[Facts]:
    """The facts as they would be if the next player might as well collect any suit."""
    _, two, three, four = (sum(column) / 4 for column in zip(*facts, strict=True))
    return [Facts(fact.supply, two, three, four) for fact in facts]


def _counted(count: int, suit: int) -> str:
    """Such as `three hearts`."""
    name = ONE_OF_SUIT[suit] if count == 1 else SUIT[suit]
    return tr("{number} {suit}", number=NUMBERS[count], suit=name)
