"""Working towards 24 a step at a time."""

from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardhall.engine.game import Refused
from cardhall.engine.twenty_four import judge
from cardhall.engine.twenty_four.expression import Operation, calculation_steps, format_expression
from cardhall.engine.twenty_four.rules import TwentyFour
from cardhall.engine.twenty_four.solver import find_ways
from cardhall.engine.twenty_four.steps import StepSheet


@pytest.mark.parametrize(
    ("values", "steps"),
    [
        ([12, 6, 4, 4], ["12/6", "2+4", "6*4"]),
        ([2, 5, 10, 4], ["2*5", "10+10", "20+4"]),
        ([6, 10, 3, 4], ["6*3", "18+10", "28-4"]),
        ([12, 6, 4, 4], ["q ÷ 6 = 2", "4(2+4)"]),
        ([12, 6, 4, 4], ["(12/6+4)*4"]),
        ([12, 6, 4, 4], ["4+4", "(12/6+4)*4"]),
        ([3, 3, 8, 8], ["8/3", "3-8/3", "8/(1/3)"]),
        ([3, 3, 8, 8], ["8/3", "3 - 8/3", "8 / 1/3"]),
        ([1, 5, 5, 5], ["1/5", "5-1/5", "24/5*5"]),
        ([2, 5, 8, 13], ["5-2", "3+8", "11+13"]),
        ([1, 3, 13, 13], ["1-3", "13+-2", "11+13"]),
        ([1, 3, 13, 13], ["1-3", "-2+13", "11+13"]),
        ([1, 2, 3, 4], ["1/3", "2*4/1/3"]),
        ([4, 6, 7, 7], ["4*6", "7-7", "24+0"]),
    ],
)
def test_steps_end_in_an_answer_that_the_judge_accepts(values, steps):
    work = StepSheet(values)
    *before, last = (work.enter(step) for step in steps)
    assert [reading.kind for reading in (*before, last)] == ["step"] * len(before) + ["right"]
    assert judge(last.answer, values).reason == "correct"


def test_every_way_can_be_typed_in_steps(hands):
    for hand in hands[::29]:
        for way in find_ways(hand):
            work = StepSheet(hand)
            *_, last = (
                work.enter(format_expression(Operation(*step))) for step in calculation_steps(way)
            )
            assert judge(last.answer, hand).reason == "correct"


def test_a_result_takes_the_place_of_the_first_number_used():
    work = StepSheet([4, 12, 4, 6])
    work.enter("6/12")
    assert (work.numbers, work.lines) == ([4, 4, Fraction(1, 2)], ["6 / 12 = 1/2"])


def test_undo_takes_back_one_step_at_a_time():
    work = StepSheet([12, 6, 4, 4])
    work.enter("12/6")
    work.enter("4+4")
    assert work.undo()
    assert (work.numbers, work.lines) == ([2, 4, 4], ["12 / 6 = 2"])
    assert work.undo()
    assert not work.undo()
    assert (work.numbers, work.lines) == ([12, 6, 4, 4], [])


@pytest.mark.parametrize(
    ("text", "kind", "message"),
    [
        ("4+4", "slip", "There is no 4 to use: you have 12, 6 and 0."),
        ("6+6", "slip", "no other 6"),
        ("6", "slip", "A step joins two numbers"),
        ("6/0", "slip", "Nothing can be divided by 0."),
        ("12/6(0)", "slip", "could mean"),
        ("6^0", "typo", "Powers"),
        ("6+", "typo", "missing"),
        ("12+6+0", "try", "makes 18, not 24: try another step, or undo"),
        ("12+6+4+4", "try", "makes 26, not 24"),
        ("(12+6)/(4-4)", "try", "divide by zero"),
        ("12/6(4+4)", "try", "could mean"),
    ],
)
def test_a_bad_step_is_explained_and_changes_nothing(text, kind, message):
    work = StepSheet([12, 6, 4, 4])
    work.enter("4-4")
    reading = work.enter(text)
    assert reading.kind == kind
    assert message in reading.message
    assert (work.numbers, work.lines) == ([12, 6, 0], ["4 - 4 = 0"])


@pytest.mark.parametrize(
    ("text", "shown"), [("2+4", "6"), ("4/6", "2/3"), ("2+", ""), ("4/0", ""), ("8/2(2)", "")]
)
def test_the_preview_is_the_value_of_what_is_being_typed(text, shown):
    assert StepSheet([12, 6, 4, 4]).preview(text) == shown


PIECES = [*"1238+-*/() =x", "8/3", "1/3", "-5", "1-3", "3/8", "8-8", "1+3*8/8"]


@given(st.lists(st.lists(st.sampled_from(PIECES), max_size=5).map("".join), max_size=20))
def test_the_rules_mark_exactly_what_the_reader_calls_a_try(texts):
    work = StepSheet([1, 3, 8, 8])
    for text in texts:
        before = work.numbers
        work.preview(text)
        kind, _, answer = work.enter(text)
        assert len(work.numbers) < len(before) if kind == "step" else work.numbers == before
        assert bool(answer) == (kind in ("right", "try"))
        assert verdict_of_the_rules(answer or text) == (kind if answer else "not marked")


def verdict_of_the_rules(text):
    game = TwentyFour("", 1, TwentyFour.fill_options({"rounds": 1}))
    game.hands[0] = ["AS", "3S", "8S", "8H"]
    game.play(0, {"type": "draw"})
    try:
        game.play(0, game.parse_action({"type": "answer", "text": text}))
    except Refused as refusal:
        return "try" if refusal.tried else "not marked"
    return "right"


def test_a_last_step_that_misses_gives_the_whole_try():
    work = StepSheet([12, 6, 4, 4])
    work.enter("12/6")
    work.enter("2+4")
    assert work.enter("6+4").answer == "12 / 6 + 4 + 4"
