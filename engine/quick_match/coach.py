"""Advice in Quick Match: hints during a game, and a review after it."""

from collections.abc import Sequence

from ...language import Phrase, tr
from ..cards import ASCII_NOTATION, SUITS, Notation, sort_by_suit
from ..game import Decision, Effort, Round, Step
from . import bots
from .odds import (
    Position,
    SuitEstimate,
    best_discard,
    discard_worth,
    estimate_suits,
    gain_of_taking,
    may_discard,
    pairs_after_discard,
    with_one_more,
)
from .types import Action, Event, Result, View

SUIT_PLURALS = (Phrase("clubs"), Phrase("diamonds"), Phrase("hearts"), Phrase("spades"))
SUIT_SINGULARS = (Phrase("club"), Phrase("diamond"), Phrase("heart"), Phrase("spade"))
NUMBERS = (
    Phrase("no"),
    Phrase("one"),
    Phrase("two"),
    Phrase("three"),
    Phrase("four"),
    Phrase("five"),
)
ORDINALS = (Phrase("first"), Phrase("second"), Phrase("third"), Phrase("fourth"), Phrase("fifth"))
# Two discards whose worths differ by less than this are called about as good.
NEGLIGIBLE_LEAD = 0.5
# A review mentions a move only if it is worth at least this much less than the expert's.
MIN_REGRET = 5
MAX_ADVICE = 3
# Only a seat's last moves are reviewed: scoring takes time, and earlier moves decided little.
MAX_MOVES_REVIEWED = 20


def hints(view: View, legal: list[Action], notation: Notation = ASCII_NOTATION) -> list[str]:
    """Return a single hint: the expert's move, with its reason."""
    if not legal:
        return []
    action = bots.expert_move(view, legal)
    explainer = _MoveExplainer(bots.read_position(view))
    if action["type"] == "discard":
        card = action["card"]
        return [explainer.explain_discard(notation.card(card), SUITS.index(card[-1]))]
    if not view["discards"]:
        return [tr("Draw: nothing has been discarded yet.")]
    top = notation.card(view["discards"][-1])
    if action["type"] == "take":
        return [explainer.explain_take(top)]
    return [explainer.explain_draw(top)]


class _MoveExplainer:
    """Puts the reason for the expert's move into a sentence.

    The guess at what the next player collects is given as the reason only if the move would look
    worse without that guess.
    """

    def __init__(self, position: Position) -> None:
        weights = bots.load_weights(position.seats)
        self.position = position
        self.weights = weights.hand
        self.estimates = estimate_suits(weights.clues, position)
        self.without_guess = _without_guess(self.estimates)
        # For each suit, the chance that the next player collects it.
        self.percent_wanted = [
            round(100 * (estimate.two + estimate.three + estimate.four))
            for estimate in self.estimates
        ]

    def explain_take(self, card: str) -> str:
        suit = self.position.discards[0]
        count = self.position.held[suit] + 1
        if 5 in self.position.held:
            return tr(
                "Take {card}: you hold five of a suit, and win as soon as you have discarded.",
                card=card,
            )
        if count == 5:
            return tr("Take {card}: with five {suit} you win.", card=card, suit=SUIT_PLURALS[suit])
        return tr(
            "Take {card}: it gives you {cards}, which beats the average draw.",
            card=card,
            cards=_count_in_words(count, suit),
        )

    def explain_draw(self, card: str) -> str:
        held, unseen, suit = self.position.held, self.position.unseen, self.position.discards[0]
        if 5 in held:
            return tr("Draw: you hold five of a suit, and win as soon as you have discarded.")
        if warning := self._warn_of_next_player(card):
            return warning
        fields = {"card": card, "nth": ORDINALS[held[suit]], "one_of_suit": SUIT_SINGULARS[suit]}
        best_other = max({0, 1, 2, 3} - {suit}, key=lambda other: (held[other], unseen[other]))
        if held[best_other] < held[suit] or not unseen[best_other]:
            return tr(
                "Draw: {card} would be your {nth} {one_of_suit}, with {unseen} more unseen, but"
                " the average draw is better.",
                **fields,
                unseen=unseen[suit],
            )
        return tr(
            "Draw: {card} would be your {nth} {one_of_suit}; you hold {cards}, and {share:.0%} of"
            " the unseen cards are {other}.",
            **fields,
            cards=_count_in_words(held[best_other], best_other),
            share=unseen[best_other] / sum(unseen),
            other=SUIT_PLURALS[best_other],
        )

    def explain_discard(self, card: str, suit: int) -> str:
        held = self.position.held
        if pairs_after_discard(held, suit) == 10:
            longest = SUIT_PLURALS[held.index(max(held))]
            return tr(
                "Discard {card}: that leaves five {suit}, and you win.", card=card, suit=longest
            )
        as_short = [other for other in range(4) if other != suit and 0 < held[other] <= held[suit]]
        if rivals := [
            other for other in as_short if may_discard(held, other, self.position.taken_suit)
        ]:
            rival = max(
                rivals, key=lambda other: discard_worth(self.weights, self.estimates, held, other)
            )
            return self._compare_discards(card, suit, rival)
        if as_short:
            return tr(
                "Discard {card}: {suit} are your shortest suit, apart from what you have just"
                " taken.",
                card=card,
                suit=SUIT_PLURALS[suit],
            )
        return tr(
            "Discard {card}: {suit} are your shortest suit.", card=card, suit=SUIT_PLURALS[suit]
        )

    def _warn_of_next_player(self, card: str) -> str | None:
        """Explain a draw where taking `card` would be better if it were not for the next player."""
        suit, percent_wanted = self.position.discards[0], self.percent_wanted
        if gain_of_taking(self.weights, self.without_guess, self.position) <= 0:
            return None
        _, given_up = best_discard(
            self.weights, self.without_guess, with_one_more(self.position.held, suit), suit
        )
        if percent_wanted[given_up] > max(percent_wanted[suit], 25):
            return tr(
                "Draw: for {card} you would give up a {one_of_suit}, which the next player may"
                " collect ({percent}%).",
                card=card,
                one_of_suit=SUIT_SINGULARS[given_up],
                percent=percent_wanted[given_up],
            )
        if percent_wanted[suit] > 25:
            return tr(
                "Draw: the next player may be collecting {suit} too ({percent}%).",
                suit=SUIT_PLURALS[suit],
                percent=percent_wanted[suit],
            )
        return None

    def _compare_discards(self, card: str, suit: int, rival: int) -> str:
        """Explain why `suit` is a better discard than `rival`, which is as short or shorter."""
        held, unseen, percent_wanted = self.position.held, self.position.unseen, self.percent_wanted
        lead, lead_from_counts = (
            discard_worth(self.weights, estimates, held, suit)
            - discard_worth(self.weights, estimates, held, rival)
            for estimates in (self.estimates, self.without_guess)
        )
        lead_from_guess = lead - lead_from_counts
        scarcer = lead_from_counts > 0 and unseen[suit] < unseen[rival]
        safer = lead_from_guess > 0 and percent_wanted[suit] < percent_wanted[rival]
        suit_fields = {"card": card, "suit": SUIT_PLURALS[suit], "other": SUIT_PLURALS[rival]}
        if scarcer and not (safer and lead_from_guess > lead_from_counts):
            return tr(
                "Discard {card}: fewer {suit} are still unseen ({few}, against {many} {other}).",
                **suit_fields,
                few=unseen[suit],
                many=unseen[rival],
            )
        if safer:
            return tr(
                "Discard {card}: the next player is more likely to collect {other} ({high}%) than"
                " {suit} ({low}%).",
                **suit_fields,
                high=percent_wanted[rival],
                low=percent_wanted[suit],
            )
        hand_fields = {
            "card": card,
            "cards": _count_in_words(held[suit], suit),
            "one_of_suit": SUIT_SINGULARS[rival],
        }
        if lead < NEGLIGIBLE_LEAD:
            return tr(
                "Discard {card}: you hold {cards}; giving up a {one_of_suit} would do about as"
                " well.",
                **hand_fields,
            )
        return tr(
            "Discard {card}: you hold {cards}; giving up a {one_of_suit} would leave a weaker"
            " hand.",
            **hand_fields,
        )


def _without_guess(estimates: list[SuitEstimate]) -> list[SuitEstimate]:
    """Return the estimates as if the next player were equally likely to collect any suit."""
    _, two, three, four = (sum(column) / 4 for column in zip(*estimates, strict=True))
    return [SuitEstimate(estimate.supply, two, three, four) for estimate in estimates]


def _count_in_words(count: int, suit: int) -> str:
    """Return words such as `three hearts`."""
    name = SUIT_SINGULARS[suit] if count == 1 else SUIT_PLURALS[suit]
    return tr("{number} {suit}", number=NUMBERS[count], suit=name)


def summarise_rounds(steps: list[Step[Event]], result: Result | None) -> list[Round]:
    """Return the whole game as one round, in which a seat's `answer` is its final hand."""
    if not result:
        return []
    seconds = [0.0] * len(result["hands"])
    previous_at = 0.0
    for step in steps:
        seconds[step.seat] += step.at - previous_at
        previous_at = step.at
    winners = result["winners"]
    others_outcome = "lost" if winners else "drawn"
    efforts = [
        Effort("won" if seat in winners else others_outcome, 0, seconds[seat], " ".join(hand))
        for seat, hand in enumerate(result["hands"])
    ]
    return [Round([], efforts, "", range(len(steps)))]


def describe_effort(effort: Effort, notation: Notation) -> str:
    time = notation.duration(effort.seconds)
    hand = notation.cards(sort_by_suit(effort.answer.split()))
    if effort.outcome == "won":
        return tr("won after thinking for {time}, with {hand}", time=time, hand=hand)
    if effort.outcome == "lost":
        return tr("lost after thinking for {time}, with {hand}", time=time, hand=hand)
    return tr("drawn after thinking for {time}, with {hand}", time=time, hand=hand)


def advise(decisions: Sequence[Decision[Action, View]], notation: Notation) -> list[str]:
    """Describe the costliest moves, in the order in which they were made."""
    recent = decisions[-MAX_MOVES_REVIEWED:]
    regrets = {index: bots.regret(view, action) for index, (view, _, action) in enumerate(recent)}
    worst = sorted(regrets, key=lambda index: -regrets[index])[:MAX_ADVICE]
    advice = [
        _describe_mistake(recent[i], notation) for i in sorted(worst) if regrets[i] >= MIN_REGRET
    ]
    return advice or [tr("The expert would have changed no move that mattered.")]


def _describe_mistake(decision: Decision[Action, View], notation: Notation) -> str:
    view, legal, action = decision
    (hint,) = hints(view, legal, notation)
    fields = {
        "turn": view["turns"] + 1,
        "hand": notation.cards(sort_by_suit(view["hand"])),
        "hint": hint,
    }
    if action["type"] == "draw":
        return tr("Turn {turn}, holding {hand}: drew. The expert says: {hint}", **fields)
    if action["type"] == "take":
        card = notation.card(view["discards"][-1])
        return tr(
            "Turn {turn}, holding {hand}: took {card}. The expert says: {hint}", **fields, card=card
        )
    card = notation.card(action["card"])
    return tr(
        "Turn {turn}, holding {hand}: discarded {card}. The expert says: {hint}",
        **fields,
        card=card,
    )
