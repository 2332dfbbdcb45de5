"""How each seat did in a game of Quick Match."""

from collections.abc import Sequence

from ...language import tr
from ..cards import by_suit
from ..game import Decision, Effort, Round, Step
from ..notation import Notation
from . import coach, expert
from .types import Action, Event, Result, View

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
    time, hand = notation.duration(effort.seconds), notation.cards(by_suit(effort.answer.split()))
    if effort.outcome == "won":
        return tr("won after thinking for {time}, with {hand}", time=time, hand=hand)
    if effort.outcome == "lost":
        return tr("lost after thinking for {time}, with {hand}", time=time, hand=hand)
    return tr("drawn after thinking for {time}, with {hand}", time=time, hand=hand)


def advise(decisions: Sequence[Decision[Action, View]], notation: Notation) -> list[str]:
    """The costliest moves, in the order in which they were made."""
    recent = decisions[-WEIGHED:]
    regrets = {index: expert.regret(view, action) for index, (view, _, action) in enumerate(recent)}
    worst = sorted(regrets, key=lambda index: -regrets[index])[:MOST_ADVICE]
    advice = [_instead_of(recent[i], notation) for i in sorted(worst) if regrets[i] >= MATTERS]
    return advice or [tr("The expert would have changed no move that mattered.")]


def _instead_of(decision: Decision[Action, View], notation: Notation) -> str:
    view, legal, action = decision
    (hint,) = coach.hints(view, legal, notation)
    then = {"turn": view["turns"] + 1, "hand": notation.cards(by_suit(view["hand"])), "hint": hint}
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
