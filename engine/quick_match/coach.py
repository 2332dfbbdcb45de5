"""Advice in Quick Match: hints during a game, and a review after it."""

from collections.abc import Sequence

from ...language import Phrase, tr
from ..cards import LETTERS, SUITS, Notation, sort_by_suit
from ..game import Decision, Effort, Round, Step
from . import bots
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
from .types import Action, Event, Result, View

# JOINED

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
    action, coach = bots.choose(view, legal), _Coach(bots.look(view))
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
        weights = bots.weights_for(sight.seats)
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


# JOINED

# In the expert's worth.
MATTERS = 5
MOST_ADVICE = 3
# Only so many of a seat's last moves are weighed: it takes time, and earlier ones decided little.
WEIGHED = 20


def rounds_of(steps: list[Step[Event]], result: Result | None) -> list[Round]:
    """The whole game is one round, and a seat's answer is its last hand."""
    if not result:
        return []
    seconds = [0.0] * len(result["hands"])
    before = 0.0
    for step in steps:
        seconds[step.seat] += step.at - before
        before = step.at
    winners = result["winners"]
    others = "lost" if winners else "drawn"
    efforts = [
        Effort("won" if seat in winners else others, 0, seconds[seat], " ".join(hand))
        for seat, hand in enumerate(result["hands"])
    ]
    return [Round([], efforts, "", range(len(steps)))]


def describe_effort(effort: Effort, notation: Notation) -> str:
    time, hand = (
        notation.duration(effort.seconds),
        notation.cards(sort_by_suit(effort.answer.split())),
    )
    if effort.outcome == "won":
        return tr("won after thinking for {time}, with {hand}", time=time, hand=hand)
    if effort.outcome == "lost":
        return tr("lost after thinking for {time}, with {hand}", time=time, hand=hand)
    return tr("drawn after thinking for {time}, with {hand}", time=time, hand=hand)


def advise(decisions: Sequence[Decision[Action, View]], notation: Notation) -> list[str]:
    """The costliest moves, in the order in which they were made."""
    recent = decisions[-WEIGHED:]
    regrets = {index: bots.regret(view, action) for index, (view, _, action) in enumerate(recent)}
    worst = sorted(regrets, key=lambda index: -regrets[index])[:MOST_ADVICE]
    advice = [_instead_of(recent[i], notation) for i in sorted(worst) if regrets[i] >= MATTERS]
    return advice or [tr("The expert would have changed no move that mattered.")]


def _instead_of(decision: Decision[Action, View], notation: Notation) -> str:
    view, legal, action = decision
    (hint,) = hints(view, legal, notation)
    then = {
        "turn": view["turns"] + 1,
        "hand": notation.cards(sort_by_suit(view["hand"])),
        "hint": hint,
    }
    if action["type"] == "draw":
        return tr("Turn {turn}, holding {hand}: drew. The expert says: {hint}", **then)
    if action["type"] == "take":
        card = notation.card(view["discards"][-1])
        return tr(
            "Turn {turn}, holding {hand}: took {card}. The expert says: {hint}", **then, card=card
        )
    card = notation.card(action["card"])
    return tr(
        "Turn {turn}, holding {hand}: discarded {card}. The expert says: {hint}", **then, card=card
    )
