"""Hardness follows how long people take."""

import runpy
from collections import Counter
from pathlib import Path

import pytest

from cardhall.engine.twenty_four.difficulty import WEIGHTS, hardness, stars
from cardhall.engine.twenty_four.solver import solvable


@pytest.fixture(scope="module")
def script():
    return runpy.run_path(str(Path(__file__).parents[3] / "scripts" / "fit_hardness.py"))


def test_it_ranks_the_hands_that_it_was_not_fitted_on_as_people_do(script, human_times):
    even = [row["hand"] for row in human_times if int(row["Rank"]) % 2 == 0]
    ranks = script["ranks"]([hardness(hand) for hand in even])
    n = len(even)
    squares = sum((rank - place) ** 2 for place, rank in enumerate(ranks, 1))
    assert n == 681
    assert 1 - 6 * squares / (n * (n * n - 1)) >= 0.80


@pytest.mark.long
def test_the_script_gets_the_weights_from_the_odd_ranks(script, times_file):
    odd, _ = script["read_hands"](times_file)
    assert [round(hand.place * 1363) for hand in odd] == list(range(1, 1363, 2))
    assert script["fit"](odd) == WEIGHTS


def test_only_impossible_hands_have_hardness_1(hands):
    for hand in hands:
        assert 0 < hardness(hand) < 1 if solvable(hand) else hardness(hand) == 1


def test_each_grade_has_about_a_third_of_the_solvable_hands(hands):
    grades = Counter(map(stars, filter(solvable, hands)))
    assert sorted(grades) == [1, 2, 3]
    assert all(400 < count < 500 for count in grades.values())


@pytest.mark.parametrize(
    ("values", "grade"),
    [([6, 1, 4, 1], 1), ([3, 5, 7, 9], 2), ([8, 3, 8, 3], 3), ([1, 1, 1, 1], 3)],
)
def test_stars(values, grade):
    assert stars(values) == grade
