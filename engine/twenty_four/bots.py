"""Bots that play 24 Points as people do."""

from collections.abc import Collection
from random import Random

from ..cards import values_of
from ..game import Action, Plan, View
from .hardness import stars
from .solver import solve


def fallback(view: View, legal: list[Action]) -> Action:
    return {"type": "pass" if view["cards"] else "draw"}


def plan(level: str, view: View, legal: list[Action], chance: Random) -> Plan:
    if not view["cards"]:
        return Plan({"type": "draw"}, chance.uniform(0.5, 1.2))
    values = values_of(view["cards"])
    seconds = (
        {"easy": 50, "normal": 20, "expert": 7}[level] * stars(values) * chance.uniform(0.5, 1.5)
    )
    text = solve(values)
    if text is None or seconds > 90:
        return Plan({"type": "pass"}, seconds)
    return Plan({"type": "answer", "text": text}, seconds)


def pace(seconds: float, view: View, people: Collection[int]) -> float:
    if any(seat in people for seat in view["waiting"]):
        return seconds
    return min(seconds, 0.1 + seconds / 100)
