"""How hard people find a hand, and the hands of each difficulty.

grades.json is part of version 2 of the rules: stored games are dealt again from it. So it stays as
it is when the weights of hardness change, and scripts/grade_hands.py is for a later version's.
"""

import os
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache
from math import exp, log

import msgspec

from .expression import Operation, calculation_steps, evaluate
from .solver import Operations, find_ways, validate_hand

# JOINED

Traits = Mapping[str, float]

# What each trait adds to the logarithm of a way's ease. scripts/fit_hardness.py prints them.
WEIGHTS = {
    "way": -1.16,
    "aces": 1.149,
    "different_cards": -0.83,
    "sum_of_cards": 0.036,
    "fraction": -1.843,
    "divided_by_itself": 2.504,
    "difference_of_one": 1.468,
    "factors_of_24": 0.735,
    "size_of_divisions": -0.281,
}


def hardness(values: Sequence[int]) -> float:
    """From 0 to 1: about the share of solvable hands that people find easier than this one.

    It is exactly 1 for a hand that cannot be solved. What is no hand raises `ValueError`.
    """
    return _hardness(validate_hand(values))


def stars(values: Sequence[int]) -> int:
    """1, 2 or 3, each for about a third of the solvable hands. An impossible hand has 3."""
    return 1 + sum(hardness(values) > limit for limit in (1 / 3, 2 / 3))


@cache
def _hardness(hand: tuple[int, ...]) -> float:
    return 1 / (1 + sum(ease(traits(hand, way), WEIGHTS) for way in find_ways(hand)))


def ease(found: Traits, weights: Traits) -> float:
    return exp(sum(weights[name] * amount for name, amount in found.items()))


def traits(hand: Sequence[int], way: Operation) -> Traits:
    """What makes this way to 24 easier or harder to notice."""
    found: dict[str, float] = defaultdict(float)
    found.update(way=1, aces=hand.count(1), different_cards=len(set(hand)), sum_of_cards=sum(hand))
    for a, op, b in calculation_steps(way):
        result = evaluate(Operation(a, op, b))
        if result.denominator > 1:
            found["fraction"] = 1
        changes_nothing = 0 in (a, b, result) or (op in "*/" and b == 1)
        if changes_nothing:
            continue
        if op == "/" and a == b:
            found["divided_by_itself"] += 1
            continue
        if op == "/":
            found["size_of_divisions"] += log(max(a, b, result))
        found["difference_of_one"] += op == "-" and result == 1
        found["factors_of_24"] += result < 24 and 24 % result == 0
    return found


# JOINED

Hand = tuple[int, ...]


@cache
def hands_by_stars(operations: Operations, top: int) -> list[list[Hand]]:
    """The hands of one, two and three stars. A card in the file is a hexadecimal digit."""
    written = _load_grades()[f"{operations}/{top}"]
    return [[_parse_hand(word) for word in third.split()] for third in written]


def _parse_hand(word: str) -> Hand:
    return tuple(bytes.fromhex(f"0{'0'.join(word)}"))


def graded_stars(values: Sequence[int], operations: Operations, top: int) -> int | None:
    """A hand's stars among those hands, or None if it is not one of them."""
    word = "{:x}{:x}{:x}{:x}".format(*validate_hand(values))
    written = _load_grades()[f"{operations}/{top}"]
    return next((stars for stars, third in enumerate(written, 1) if word in third), None)


@cache
def _load_grades() -> dict[str, list[str]]:
    with open(os.path.join(os.path.dirname(__file__), "grades.json"), "rb") as file:
        return msgspec.json.decode(file.read(), type=dict[str, list[str]])
