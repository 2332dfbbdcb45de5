"""Hints, and practice."""

from random import Random

import pytest

from cardhall.engine.cards import card_values
from cardhall.engine.twenty_four import judge
from cardhall.engine.twenty_four.coach import hints, hints_for
from cardhall.engine.twenty_four.difficulty import stars
from cardhall.engine.twenty_four.practice import HANDS_BEFORE_REPEAT, Practice
from cardhall.engine.twenty_four.solver import solvable, solve
from cardhall.engine.twenty_four.steps import StepSheet


def test_hints_give_an_aim_then_a_first_step_then_the_solution():
    assert hints({"cards": ["AS", "AD", "AH", "8C"]}, []) == [
        "Aim for 8 * 3.",
        "Start with 1 + 1 = 2.",
        "A solution is 8 * (1 + 1 + 1).",
    ]


def test_the_first_hint_warns_of_a_fraction():
    assert hints_for([3, 3, 8, 8])[0] == "You need a fraction: aim for 8 / (1/3)."


def test_the_hinted_step_and_solution_can_be_entered(hands):
    for hand in filter(solvable, hands[::7]):
        _, first, whole = hints_for(hand)
        work = StepSheet(hand)
        work.enter(first.removeprefix("Start with ").removesuffix("."))
        assert len(work.numbers) == 3
        solution = whole.removeprefix("A solution is ").removesuffix(".")
        assert work.enter(solution).answer == solve(hand)


def test_only_the_last_hint_says_that_a_hand_is_impossible():
    assert ["impossible" in hint for hint in hints_for([1, 1, 1, 1])] == [False, False, True]


def test_between_rounds_the_hint_is_to_draw():
    assert "DRAW" in hints({"cards": []}, [{"type": "draw"}])[0]


def hand_of(practice):
    return sorted(card_values(practice.cards))


@pytest.mark.parametrize("grade", [None, 1, 2, 3])
def test_practice_deals_solvable_hands_of_the_grade(grade):
    practice, grades = Practice(grade, Random(1), []), set()
    for _ in range(30):
        assert len(set(practice.cards)) == 4
        assert solvable(hand_of(practice))
        grades.add(stars(hand_of(practice)))
        practice.count_solved()
        practice.deal()
    assert grades == ({grade} if grade else {1, 2, 3})


def test_there_is_no_fourth_grade():
    with pytest.raises(ValueError, match="1, 2 or 3"):
        Practice(4, Random(1), [])


def test_the_streak_counts_each_hand_once_and_ends_at_a_miss():
    practice = Practice(None, Random(1), [])
    for _ in range(3):
        practice.count_solved()
        practice.count_solved()
        practice.deal()
    assert practice.streak == 3
    assert judge(practice.give_up(), hand_of(practice)).reason == "correct"
    practice.count_solved()
    assert (practice.streak, practice.best) == (0, 3)


def test_two_hints_are_free_and_the_third_is_a_miss():
    practice = Practice(None, Random(1), [])
    stages = hints_for(hand_of(practice))
    assert [practice.hint(), practice.hint()] == stages[:2]
    assert practice.missed == []
    assert [practice.hint(), practice.hint()] == [stages[2]] * 2
    assert practice.missed == [hand_of(practice)]
    practice.deal()
    assert practice.hint() == hints_for(hand_of(practice))[0]


def test_a_missed_hand_comes_back_until_it_is_solved():
    practice = Practice(None, Random(1), [])
    missed = hand_of(practice)
    for _ in range(2):
        practice.give_up()
        for _ in range(HANDS_BEFORE_REPEAT):
            practice.deal()
            assert not practice.is_repeat
            practice.count_solved()
        practice.deal()
        assert (practice.is_repeat, hand_of(practice)) == (True, missed)
    practice.count_solved()
    assert practice.missed == []


def test_misses_of_an_earlier_run_come_back_in_their_own_grade_and_junk_is_dropped():
    junk = [[1, 1, 1, 1], [4, 6], [0, 1, 4, 6], ["a", 1, 4, 6], None]
    practice = Practice(3, Random(1), [*junk, [1, 1, 4, 6], [8, 3, 8, 3]])
    assert practice.missed == [[1, 1, 4, 6], [3, 3, 8, 8]]
    practice.deal()
    assert hand_of(practice) == [3, 3, 8, 8]


def test_with_every_hand_missed_dealing_goes_on_and_every_other_hand_is_a_repeat(hands):
    practice, repeats = Practice(1, Random(1), [list(hand) for hand in hands]), []
    for _ in range(4):
        practice.give_up()
        practice.deal()
        repeats.append(practice.is_repeat)
    assert repeats == [True, False, True, False]
