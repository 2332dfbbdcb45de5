"""How each seat did in a game of Quick Match."""

from ...language import tr
from ..cards import by_suit
from ..game import Effort, Round, Step
from ..notation import Notation
from .types import Event, Result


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
