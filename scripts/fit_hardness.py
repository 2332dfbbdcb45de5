"""Fit the weights of `hardness` to how long people take, and say how well they predict it.

    python scripts/fit_hardness.py 24.csv

The file is src/tot/data/24/24.csv of github.com/princeton-nlp/tree-of-thought-llm: the solvable
hands, ranked by solving time. Only the odd ranks are fitted. The even ranks are the test.
"""

import argparse
import csv
from collections.abc import Sequence
from pathlib import Path
from statistics import correlation
from typing import NamedTuple

from cardhall.engine.twenty_four.difficulty import WEIGHTS, Traits, ease, traits
from cardhall.engine.twenty_four.solver import find_ways

FOLDS = 5
PASSES = 25
# Half steps, since whole ones overshoot from the first guess.
STEP = 0.5
# Pulls the weights towards 0, so that a rare trait cannot get a wild one.
RIDGE = 0.02


class Hand(NamedTuple):
    """A hand's ways to 24. `place` is its rank as a share of all ranks: the hardness to fit."""

    place: float
    ways: list[Traits]


def read_hands(path: Path) -> tuple[list[Hand], list[Hand]]:
    """Return the hands of odd rank, and those of even rank."""
    with path.open(newline="", encoding="utf-8") as file:
        rows = sorted(csv.DictReader(file), key=lambda row: int(row["Rank"]))
    hands: list[Hand] = []
    for row in rows:
        values = [int(card) for card in row["Puzzles"].split()]
        place = int(row["Rank"]) / (len(rows) + 1)
        hands.append(Hand(place, [traits(values, way) for way in find_ways(values)]))
    return hands[0::2], hands[1::2]


def predict(hand: Hand, weights: Traits) -> float:
    return 1 / (1 + sum(ease(way, weights) for way in hand.ways))


def fit(hands: list[Hand]) -> dict[str, float]:
    """Fit the weights by least squares, with the Gauss-Newton method."""
    weights = dict.fromkeys(WEIGHTS, 0.0)
    for _ in range(PASSES):
        equations = [
            [RIDGE * (name == other) for other in weights] + [-RIDGE * weight]
            for name, weight in weights.items()
        ]
        for hand in hands:
            guess = predict(hand, weights)
            slopes = dict.fromkeys(weights, 0.0)
            for way in hand.ways:
                share = guess**2 * ease(way, weights)
                for name, amount in way.items():
                    slopes[name] -= share * amount
            terms = [*slopes.values(), hand.place - guess]
            for equation, slope in zip(equations, slopes.values(), strict=True):
                equation[:] = [x + slope * term for x, term in zip(equation, terms, strict=True)]
        for name, change in zip(weights, solve_equations(equations), strict=True):
            weights[name] += STEP * change
    return {name: round(weight, 3) for name, weight in weights.items()}


def solve_equations(equations: list[list[float]]) -> list[float]:
    """Gauss-Jordan elimination. The matrix is positive definite, so no pivot is 0."""
    for i, pivot in enumerate(equations):
        pivot[:] = [x / pivot[i] for x in pivot]
        for row in equations:
            if row is not pivot:
                row[:] = [x - row[i] * y for x, y in zip(row, pivot, strict=True)]
    return [row[-1] for row in equations]


def cross_validate(hands: list[Hand]) -> list[float]:
    """Predict each hand's hardness with weights that were fitted without that hand."""
    folds = [fit([h for i, h in enumerate(hands) if i % FOLDS != fold]) for fold in range(FOLDS)]
    return [predict(hand, folds[i % FOLDS]) for i, hand in enumerate(hands)]


def spearman(guesses: Sequence[float], hands: list[Hand]) -> float:
    return correlation(ranks(guesses), ranks([hand.place for hand in hands]))


def ranks(numbers: Sequence[float]) -> list[float]:
    """Return the rank of each number. Equal numbers share the mean of their ranks."""
    ordered = sorted(numbers)
    return [ordered.index(number) + (ordered.count(number) + 1) / 2 for number in numbers]


def main() -> None:
    parser = argparse.ArgumentParser(description="Fit the weights of hardness.")
    parser.add_argument("times", type=Path, help="the ranked hands, as CSV")
    odd, even = read_hands(parser.parse_args().times)
    weights = fit(odd)
    print("WEIGHTS = {", *(f'    "{name}": {x},' for name, x in weights.items()), "}", sep="\n")
    print(f"Spearman, odd ranks, cross-validated: {spearman(cross_validate(odd), odd):.3f}")
    print(f"Spearman, even ranks: {spearman([predict(h, weights) for h in even], even):.3f}")


if __name__ == "__main__":
    main()
