"""Quotes and remarks around an answer are ignored, and a stated result is checked."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardhall.engine.twenty_four import judge
from cardhall.engine.twenty_four.rules import TwentyFour
from cardhall.engine.twenty_four.steps import StepSheet

SUM = "(9-8)*8*3"
CARDS = [3, 8, 8, 9]
# Each with the ending that is stored, which the first release reads too.
ENDINGS = {
    **dict.fromkeys([".", "?", "。", "...", " ✓", " 🙂", ";", ","], ""),
    **dict.fromkeys(
        ["=24.", "=24?", "==24", "===24", "=24!!!", "=24?!", "=24 :)", "=24 👍🏽"], "=24"
    ),
    **dict.fromkeys(["=>24", "->24", "→24", "等于24。"], "=24"),
    **dict.fromkeys(["= 24!", " equals 24", " IS 24.", " makes 24!", " --> 24", " es 24"], "= 24"),
    "＝２４！": "＝２４",
    "=?": "=",
}


def stored(text):
    return TwentyFour.parse_action({"type": "answer", "text": text})["text"]


@pytest.mark.parametrize(("typed", "kept"), ENDINGS.items())
def test_an_ending_does_not_spoil_a_right_answer(typed, kept):
    assert judge(SUM + typed, CARDS).reason == "correct"
    assert stored(SUM + typed) == SUM + kept


@pytest.mark.parametrize(
    "form", ['"{}"', "`{}`", "“{}”.", "={}", "answer = {}", "24 == {}", "24 is {}"]
)
def test_quotes_or_a_prefix_do_not_spoil_a_right_answer(form):
    assert judge(form.format(SUM), CARDS).reason == "correct"


@pytest.mark.parametrize("form", ["{}", " {} \n", "Answer: {} = 24", "24={}", "{}=24.0"])
def test_what_needs_no_normalising_is_stored_as_typed(form):
    assert stored(form.format(SUM)) == form.format(SUM)


AROUND = st.lists(st.sampled_from([*"=.?!' >-→", "is", "24"]), max_size=4).map("".join)


@given(AROUND, AROUND)
def test_what_is_stored_is_not_changed_by_normalising_again(before, after):
    text = stored(before + SUM + after)
    assert stored(text) == text


@pytest.mark.parametrize("text", [f"{SUM}!", f"{SUM}!=24", f"24={SUM}!", f"{SUM}.5"])
def test_a_factorial_or_a_decimal_is_not_taken_for_an_ending(text):
    assert judge(text, CARDS).reason == "not_allowed"


@pytest.mark.parametrize("filler", ["=", " ", "1,", "(", "\u0301", "."])
def test_only_the_start_of_a_huge_answer_is_looked_at(filler):
    verdict = judge(filler * 65_000 + "2^3", CARDS)
    assert (verdict.reason, "200" in verdict.message) == ("unreadable", True)


@pytest.mark.parametrize(
    ("step", "message"),
    [
        ("5+3=9", "5 + 3 is 8, not 9."),
        ("5 + 3 == 9!", "5 + 3 is 8, not 9."),
        ("３－５＝２", "3 - 5 is -2, not 2."),
        ("8/3=2", "8 / 3 is 8/3, not 2."),
        ("8/3=2,5", "8 / 3 is 8/3, not 2.5."),
        ("8/3=8/0", "8 / 3 is 8/3, not 8/0."),
    ],
)
def test_a_step_with_a_wrong_result_is_pointed_out_and_not_made(step, message):
    work = StepSheet([3, 5, 8, 8])
    assert (work.enter(step), work.lines) == (("slip", message, ""), [])


@pytest.mark.parametrize(
    "step", ["5+3=8.", "5+3=", "3-5 = - 2", "8/3=8/3", "8/3=16/6", "8/3=2.67", "8/3=2,66…", "5+3=٨"]
)
def test_a_step_with_its_right_result_is_made(step):
    work = StepSheet([3, 5, 8, 8])
    work.enter(step)
    assert len(work.lines) == 1
