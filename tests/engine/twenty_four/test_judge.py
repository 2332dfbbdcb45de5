"""The judge reads what people type, and says what is wrong with it."""

import csv
import re
from fractions import Fraction
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardhall.engine.twenty_four import judge

# The default alphabet of `st.text`, without the seconds that Hypothesis takes to work it out.
CHARACTERS = st.characters(exclude_categories=["Cs"])

# Model-labelled. Each row stands for its whole kind.
LABELLED = Path(__file__).with_name("answers.tsv").read_text(encoding="utf-8").splitlines()
REASONS = {row["reason"] for row in csv.DictReader(LABELLED, delimiter="\t")}


@pytest.mark.parametrize(("cards", "text", "reason"), [row.split("\t") for row in LABELLED[1:]])
def test_each_labelled_answer_gets_its_verdict(cards, text, reason):
    assert judge(text, [int(card) for card in cards.split()]).reason == reason


@pytest.mark.parametrize(
    "text",
    [
        *(f"(12/6+4){times}4" for times in ("*", "x", "X", "×", "·", "＊", "ｘ", "✖️", "")),
        *(f"(12{over}6+4)*4" for over in "/÷:／："),
        *(f"(12/6{minus}{minus}4)*4" for minus in "-−–—－"),
        *(f"{left}12/6+4{right}*4" for left, right in ("[]", "{}", "（）", "［］", "【】")),
        *(f"({queen}/6+4)*4" for queen in ("Q", "q", "Ｑ", "ｑ", "１２")),
        *(f"{start}(12/6+4)*4" for start in ("answer:", "ANSWER ： ", "24=", "Answer: 24 = ")),
        *(f"(12/6+4)*4{end}" for end in ("=", " ＝ ２４", "= 25", "=-3", "=24.0", "=47/2", "\r\n")),
        "\t( 12\u00a0/ 6\u3000+ 4 ) *\u200b 4 ",
        "4(4+q/6)",
        "(4)[4+12/6]",
        "-4*(-4-12/6)",
        "-(-(12/6+4))*4",
        "(" * 95 + "(12/6+4)*4" + ")" * 95,
    ],
)
def test_a_right_answer_is_read_however_it_is_typed(text):
    verdict = judge(text, [12, 6, 4, 4])
    assert verdict.reason == "correct"
    assert judge(verdict.expression, [4, 4, 6, 12]) == verdict


@pytest.mark.parametrize(
    ("text", "reason", "named"),
    [
        ("5²-1+2-8", "not_allowed", "Powers"),
        ("5＾2", "not_allowed", "Powers"),
        ("5××2", "not_allowed", "Powers"),
        ("8//2", "not_allowed", "//"),
        ("8%5", "not_allowed", "%"),
        ("(5-1)!", "not_allowed", "Factorials"),
        ("√(8*2)", "not_allowed", "Roots"),
        ("sqrt(8*2)", "not_allowed", "Roots"),
        ("8/.5", "not_allowed", "Decimals"),
        ("1,5*8*2", "not_allowed", "Decimals"),
        ("1,2,5,8", "unreadable", "',' at character 2"),
        ("1+2)*5+8", "unreadable", ") at character 4"),
        ("(1+2]*5+8", "unreadable", "] at character 5"),
        ("1+(2*5+8", "unreadable", "( at character 3"),
        ("1+*2+5+8", "unreadable", "* at character 3"),
        ("1+2+5+8()", "unreadable", ") at character 9"),
        ("1+2 5+8", "unreadable", "character 5"),
        ("Answer: 1+?", "unreadable", "'?' at character 11"),
        ("1+2=5+8", "unreadable", "'=' at character 4"),
        ("1\x1b[2J", "unreadable", "U+001B"),
        ("1+2+5+8".ljust(201), "unreadable", "200"),
        ("8*(2+1)", "wrong_cards", "5 is unused"),
        ("8*3", "wrong_cards", "1, 2 and 5 are unused; 3 is extra"),
        ("8/2(1+5)", "ambiguous", "8 / 2 * (1 + 5) or 8 / (2 * (1 + 5))"),
        ("8÷(1+5)2", "ambiguous", "8 / (1 + 5) * 2 or 8 / ((1 + 5) * 2)"),
        ("8/2*1(5)", "not_24", "makes 20"),
        ("(8*5-1)/2", "not_24", "makes 39/2"),
        ("1-2-5-8", "not_24", "makes -14"),
        ("1+2+5+8".ljust(200), "not_24", "makes 16"),
    ],
)
def test_a_refusal_names_what_is_wrong(text, reason, named):
    verdict = judge(text, [1, 2, 5, 8])
    assert (verdict.reason, verdict.expression) == (reason, "")
    assert named in verdict.message


def test_a_division_by_zero_names_the_part_that_is_zero():
    assert "6 - 3 - 3 is 0" in judge("4/(6-3-3)", [3, 3, 4, 6]).message


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("3^(", "not_allowed"),
        ("3!" + " " * 300, "not_allowed"),
        ("9+9+", "unreadable"),
        ("9/3(3)", "wrong_cards"),
        ("4/(3-3)(6)", "ambiguous"),
    ],
)
def test_the_first_reason_that_applies_is_given(text, reason):
    assert judge(text, [3, 3, 4, 6]).reason == reason


def test_every_published_solution_is_accepted(published):
    verdicts = [judge(text, hand).reason for hand, texts in published.items() for text in texts]
    assert verdicts == ["correct"] * 3017


def test_it_agrees_with_the_study_but_for_implied_multiplication(human_answers):
    differing = [
        row
        for row in human_answers
        if (judge(row["text"], row["hand"]).reason == "correct") != (row["marked_correct"] == "1")
    ]
    assert {row["marked_correct"] for row in differing} == {"0"}
    others = [row["text"] for row in differing if not re.search(r"\d\(|\)[\d(]", row["text"])]
    # This makes 24 from 1 2 7 11. The study marked it wrong, at its time limit of 180 s.
    assert others == ["(11-1)+2x7"]


PIECES = [*"0123456789+-*/()[]{}=:x÷−（）²٣.,!aJqk \n\x00\ud800", "24", "Answer:", "10", "**"]


@settings(max_examples=400)
@given(st.text(CHARACTERS) | st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
def test_any_text_gets_a_verdict_that_is_safe_to_show(text):
    verdict = judge(text, [1, 2, 3, 4])
    assert verdict.reason in REASONS
    assert verdict.message.isprintable()


@pytest.mark.parametrize("piece", ["(", ")", "9", "-", "-(", "1/", "1(", " ", "= ", "1,", "/ 1"])
@pytest.mark.parametrize("length", [200, 20_000])
def test_a_flood_of_one_thing_is_refused(piece, length):
    text = piece * (length // len(piece))
    assert judge(text, [1, 2, 3, 4]).reason in ("unreadable", "wrong_cards")


@st.composite
def arithmetic(draw, cards):
    """Text that Python reads the same way, with brackets and minus signs here and there."""
    if len(cards) == 1:
        return draw(st.sampled_from(["{}", "{}", "(-{})"])).format(cards[0])
    cut = draw(st.integers(1, len(cards) - 1))
    text = draw(arithmetic(cards[:cut])) + draw(st.sampled_from("+-*/"))
    text += draw(arithmetic(cards[cut:]))
    return draw(st.sampled_from(["{}", "({})", "(-({}))"])).format(text)


def by_python(text):
    return eval(re.sub(r"\d+", r"Fraction(\g<0>)", text), {"Fraction": Fraction})


@settings(max_examples=300)
@given(st.data(), st.lists(st.integers(1, 13), min_size=4, max_size=4))
def test_it_computes_as_python_does_and_writes_what_it_computed(data, cards):
    text = data.draw(arithmetic(cards))
    verdict = judge(text, cards)
    try:
        exact = by_python(text)
    except ZeroDivisionError:
        assert verdict.reason == "divide_by_zero"
        return
    tidy, made = re.match(r"(.*) makes ([-\d/]+)", verdict.message).groups()
    assert by_python(tidy) == Fraction(made) == exact
    assert verdict.reason == ("correct" if exact == 24 else "not_24")
