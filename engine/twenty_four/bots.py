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
    give_up_seconds: float


SKILLS = {
    "easy": Skill(seconds=110, odds_of_missing=1.6, give_up_seconds=180),
    "normal": Skill(seconds=35, odds_of_missing=0.35, give_up_seconds=90),
    "expert": Skill(seconds=10, odds_of_missing=0.1, give_up_seconds=40),
}
# People's times, and their odds of missing, grow as these powers of the odds of `hardness`.
TIME_EXPONENT = 0.3
MISS_EXPONENT = 0.67
# Nobody reads four cards and enters an answer faster.
MIN_SOLVE_SECONDS = 3


def fallback(view: View, legal: list[Action]) -> Action:
    return {"type": "pass"} if view["cards"] else {"type": "draw"}


def plan(level: str, view: View, legal: list[Action], rng: Random) -> Plan[Action]:
    if not view["cards"]:
        return Plan({"type": "draw"}, rng.uniform(0.5, 1.2))
    skill, values = SKILLS[level], card_values(view["cards"])
    give_up_seconds = skill.give_up_seconds * rng.uniform(0.7, 1.3)
    if (text := solve(values, view.get("operations", "all"))) is not None:
        seconds = _time_to_solve(skill, hardness(values), rng)
        if seconds < give_up_seconds:
            return Plan({"type": "answer", "text": text}, seconds)
    # Like a person, it cannot tell a hand that it has missed from one that has no solution.
    claim: Action = {"type": "impossible"}
    return Plan(claim if claim in legal else {"type": "pass"}, give_up_seconds)


def _time_to_solve(skill: Skill, how_hard: float, rng: Random) -> float:
    odds = how_hard / (1 - how_hard)
    if rng.random() > 1 / (1 + skill.odds_of_missing * odds**MISS_EXPONENT):
        return inf
    return MIN_SOLVE_SECONDS + (
        skill.seconds - MIN_SOLVE_SECONDS
    ) * odds**TIME_EXPONENT * rng.lognormvariate(0, 0.5)


def pace(seconds: float, view: View, people: Collection[int]) -> float:
    """With no person left to wait for, hurry; but so that the quicker bot is still first."""
    if any(seat in people for seat in view["waiting"]):
        return seconds
    return min(seconds, 0.1 + seconds / 100)
