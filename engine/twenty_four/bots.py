"""Bots that play 24 Points as people do: slower, and failing more often, on harder hands."""

from collections.abc import Collection
from math import inf
from random import Random
from typing import NamedTuple

from ..cards import card_values
from ..game import Plan
from .difficulty import hardness
from .solver import solve
from .types import Action, View


class Skill(NamedTuple):
    """How a level does on a hand of middling hardness, and about when it gives any hand up."""

    seconds: float
    odds_of_missing: float
    patience: float


SKILLS = {
    "easy": Skill(seconds=110, odds_of_missing=1.6, patience=180),
    "normal": Skill(seconds=35, odds_of_missing=0.35, patience=90),
    "expert": Skill(seconds=10, odds_of_missing=0.1, patience=40),
}
# People's times, and their odds of missing, grow as these powers of the odds of `hardness`.
SLOWING = 0.3
FAILING = 0.67
# Nobody reads four cards and enters an answer faster.
QUICKEST = 3


def fallback(view: View, legal: list[Action]) -> Action:
    return {"type": "pass"} if view["cards"] else {"type": "draw"}


def plan(level: str, view: View, legal: list[Action], chance: Random) -> Plan[Action]:
    if not view["cards"]:
        return Plan({"type": "draw"}, chance.uniform(0.5, 1.2))
    skill, values = SKILLS[level], card_values(view["cards"])
    patience = skill.patience * chance.uniform(0.7, 1.3)
    if (text := solve(values, view.get("operations", "all"))) is not None:
        seconds = _time_to_solve(skill, hardness(values), chance)
        if seconds < patience:
            return Plan({"type": "answer", "text": text}, seconds)
    # Like a person, it cannot tell a hand that it has missed from one that has no solution.
    claim: Action = {"type": "impossible"}
    return Plan(claim if claim in legal else {"type": "pass"}, patience)


def _time_to_solve(skill: Skill, how_hard: float, chance: Random) -> float:
    odds = how_hard / (1 - how_hard)
    if chance.random() > 1 / (1 + skill.odds_of_missing * odds**FAILING):
        return inf
    return QUICKEST + (skill.seconds - QUICKEST) * odds**SLOWING * chance.lognormvariate(0, 0.5)


def pace(seconds: float, view: View, people: Collection[int]) -> float:
    """With no person left to wait for, hurry; but so that the quicker bot is still first."""
    if any(seat in people for seat in view["waiting"]):
        return seconds
    return min(seconds, 0.1 + seconds / 100)
