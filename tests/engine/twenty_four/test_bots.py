"""The bots play like people, and are measured against people."""

from functools import cache
from math import inf
from random import Random
from statistics import mean, median

import pytest

from cardhall.engine.cards import RANKS, SUITS
from cardhall.engine.game import LEVELS
from cardhall.engine.twenty_four import bots, judge
from cardhall.engine.twenty_four.bots import bot_delay, fallback, plan
from cardhall.engine.twenty_four.solver import solve

SOLVABLE = [{"type": "answer"}, {"type": "pass"}]
ANY = [*SOLVABLE, {"type": "impossible"}]
EASY, MIDDLING, HARD, IMPOSSIBLE = (1, 1, 1, 8), (3, 5, 7, 9), (3, 3, 8, 8), (1, 1, 1, 1)


solve_once = cache(solve)


@pytest.fixture(autouse=True)
def solve_each_hand_once(monkeypatch):
    """The bots here meet the same hands thousands of times, and solving is most of their work."""
    monkeypatch.setattr(
        bots, "solve", lambda values, operations: solve_once(tuple(values), operations)
    )


def view_of(hand):
    return {"cards": [RANKS[value - 1] + suit for value, suit in zip(hand, SUITS, strict=True)]}


def plans(level, hand, legal=SOLVABLE):
    rng = Random(1)
    return [plan(level, view_of(hand), legal, rng) for _ in range(150)]


def times(level, hand):
    """How long each try that found an answer took."""
    return [seconds for action, seconds in plans(level, hand) if action["type"] == "answer"]


@pytest.mark.parametrize("level", LEVELS)
def test_a_bot_is_slower_and_fails_more_on_harder_hands(level):
    easy, middling, hard = (times(level, hand) for hand in (EASY, MIDDLING, HARD))
    assert len(easy) > len(middling) > len(hard)
    assert 3 < median(easy) < median(middling)


def test_a_higher_level_is_quicker_and_fails_less():
    easy, normal, expert = (times(level, MIDDLING) for level in LEVELS)
    assert len(easy) < len(normal) < len(expert) < 150
    assert median(easy) > median(normal) > median(expert)


@pytest.mark.parametrize("level", LEVELS)
def test_a_bot_answers_rightly_or_passes(level):
    actions = [action for action, _ in plans(level, MIDDLING)]
    assert {action["type"] for action in actions} == {"answer", "pass"}
    assert {judge(a["text"], MIDDLING).reason for a in actions if "text" in a} == {"correct"}


def test_a_bot_that_gives_up_claims_impossible_where_it_may_and_can_be_wrong():
    assert {a["type"] for a, _ in plans("expert", IMPOSSIBLE, ANY)} == {"impossible"}
    assert {a["type"] for a, _ in plans("expert", IMPOSSIBLE)} == {"pass"}
    assert {a["type"] for a, _ in plans("expert", MIDDLING, ANY)} == {"answer", "impossible"}


def test_a_bot_looks_for_a_while_before_it_claims_impossible():
    assert min(seconds for _, seconds in plans("expert", IMPOSSIBLE, ANY)) > 20


def test_the_same_random_seed_gives_the_same_play():
    assert plans("normal", MIDDLING) == plans("normal", MIDDLING)


def test_between_rounds_a_bot_draws_and_a_time_out_draws_or_passes():
    draw = {"type": "draw"}
    assert plan("easy", {"cards": []}, [draw], Random(1)).action == draw
    assert fallback({"cards": []}, [draw]) == draw
    assert fallback(view_of(EASY), ANY) == {"type": "pass"}


def test_a_bot_hurries_only_when_no_person_is_left_to_wait_for():
    assert bot_delay(100, {"waiting": [0, 1]}, people={0}) == 100
    quick, slow = (bot_delay(seconds, {"waiting": [1, 2]}, people={0}) for seconds in (10, 230))
    assert 0 < quick < slow < 3


def games_won(level, person, games=100):
    """The share of races of 13 rounds won by `person`, which gives a hand and the time for it."""
    rng = Random(1)

    def lead():
        hand, seconds = person(rng)
        action, thought = plan(level, view_of(hand), SOLVABLE, rng)
        bot = thought if action["type"] == "answer" else inf
        return sum(hand) * ((seconds < bot) - (bot < seconds))

    return mean(sum(lead() for _ in range(13)) > 0 for _ in range(games))


def beginner(human_answers):
    def attempt(rng):
        row = rng.choice(human_answers)
        return row["hand"], float(row["seconds"]) if row["marked_correct"] == "1" else inf

    return attempt


def practised(human_times):
    def attempt(rng):
        row = rng.choice(human_times)
        solved = 100 * rng.random() < float(row["Solved rate"].removesuffix("%"))
        seconds = float(row["AMT (s)"]) * rng.lognormvariate(0, 0.5)
        return row["hand"], seconds if solved else inf

    return attempt


def test_a_beginner_beats_easy(human_answers):
    assert games_won("easy", beginner(human_answers)) > 0.65


def test_a_practised_player_beats_normal_and_is_stretched_by_expert(human_times):
    assert games_won("normal", practised(human_times), games=30) > 0.9
    assert 0.3 < games_won("expert", practised(human_times)) < 0.7
