"""Hands for every age: `operations` and `stars`."""

import re
from hashlib import sha256
from itertools import product
from pathlib import Path
from random import Random

import pytest

from cardhall.engine.cards import DECK, card_values
from cardhall.engine.game import Refused
from cardhall.engine.registry import rules_for
from cardhall.engine.twenty_four import difficulty, judge, solutions
from cardhall.engine.twenty_four.dealing import deal
from cardhall.engine.twenty_four.practice import STREAK_PER_STAR, Practice
from cardhall.engine.twenty_four.rules import TwentyFour
from cardhall.engine.twenty_four.solver import SIGNS, solve

TABLES = list(product(SIGNS, (10, 13)))
MIXES = [
    {"operations": operations, "top": top, "stars": stars, "rounds": 13}
    for (operations, top), stars in product(TABLES, ("any", 1, 2, 3, "rising"))
    if (operations, stars) != ("all", "any")
]
fill = TwentyFour.fill_options


def signs_in(text):
    return set(re.findall(r"[-+*/]", text))


def test_the_table_of_version_2_is_frozen():
    table = Path(difficulty.__file__).with_name("grades.json").read_bytes().replace(b"\r", b"")
    assert (
        sha256(table).hexdigest()
        == "06dfabda44d7241d6f30cd337bd182d742711b5e92f0a5940e80ddc2d7e237b9"
    )
    assert deal("frozen", fill({"stars": "rising", "rounds": 3})) == [
        ["KS", "2C", "JH", "2S"],
        ["5D", "2D", "5S", "2S"],
        ["QC", "JH", "QH", "5S"],
    ]


@pytest.mark.parametrize(("operations", "top"), TABLES)
@pytest.mark.long(but=[0, 5])
def test_the_thirds_are_all_the_hands_that_those_operations_solve(hands, operations, top):
    thirds = difficulty.hands_by_stars(operations, top)
    solutions = {tuple(hand): solve(hand, operations) for hand in hands if max(hand) <= top}
    solved = {hand: text for hand, text in solutions.items() if text}
    assert sorted(hand for third in thirds for hand in third) == sorted(solved)
    assert max(map(len, thirds)) - min(map(len, thirds)) <= 1
    for hand, text in solved.items():
        assert judge(text, hand).reason == "correct"
        assert signs_in(text) <= set(SIGNS[operations])


def test_adding_and_subtracting_solves_just_the_hands_that_some_signs_make_24(hands):
    signs = list(product((1, -1), repeat=4))
    for hand in hands:
        makes_24 = any(sum(map(int.__mul__, each, hand)) == 24 for each in signs)
        assert makes_24 == bool(difficulty.graded_stars(hand, "add-subtract", 13))


@pytest.mark.parametrize("deals", [20, pytest.param(1000, marks=pytest.mark.long)])
@pytest.mark.parametrize("mix", MIXES, ids=lambda mix: "-".join(map(str, mix.values())))
def test_every_deal_keeps_its_promise(mix, deals):
    promised = {"rising": [1] * 5 + [2] * 4 + [3] * 4}.get(mix["stars"], [mix["stars"]] * 13)
    for seed in range(deals):
        dealt = deal(str(seed), fill(mix))
        stars = [
            difficulty.graded_stars(card_values(cards), mix["operations"], mix["top"])
            for cards in dealt
        ]
        assert all(stars) if mix["stars"] == "any" else stars == promised
        assert len({tuple(sorted(card_values(cards))) for cards in dealt}) == 13
        assert all(len(set(cards) & set(DECK)) == 4 for cards in dealt)


def test_hints_bots_and_missed_solutions_keep_to_the_operations_but_any_answer_counts():
    game = TwentyFour("sums", 1, fill({"operations": "add-subtract"}))
    others = 0
    while not game.result:
        game.play(0, {"type": "draw"})
        view, legal = game.view(0), game.legal(0)
        shown = [
            *game.hints(view, legal),
            game.plan("expert", view, legal, Random(1)).action.get("text", ""),
        ]
        products = [text for text in solutions(card_values(view["cards"])) if "*" in text]
        if products and not others:
            others += 1
            assert game.play(0, {"type": "answer", "text": products[0]})[0]["seat"] == 0
        else:
            shown.append(game.play(0, {"type": "pass"})[-1]["solution"])
        assert signs_in(" ".join(shown)) <= {"+", "-"}
    assert others


def test_the_classic_game_keeps_its_options_and_its_version():
    classic = fill({"operations": "All", "stars": "any"})
    assert [*classic] == ["difficulty", "mode", "deal", "seconds", "rounds", "top"]
    assert TwentyFour.version_for(classic) == 1
    assert TwentyFour.version_for(fill({"stars": 1})) == 2
    assert rules_for("twenty-four", 1) is rules_for("twenty-four", 2) is TwentyFour


def test_the_options_are_read_as_people_type_them():
    options = fill({"operations": " Add Subtract", "stars": "2"})
    assert (options["operations"], options["stars"]) == ("add-subtract", 2)


@pytest.mark.parametrize(
    ("given", "named"),
    [
        ({"stars": 1, "deal": "any"}, 'does not go with "Deal: Any"'),
        ({"operations": "no-division", "deal": "any"}, 'does not go with "Deal: Any"'),
        ({"stars": 4}, "Any, 1, 2, 3 or Rising"),
        ({"stars": True}, "Any, 1, 2, 3 or Rising"),
    ],
)
def test_what_cannot_be_dealt_is_refused(given, named):
    with pytest.raises(Refused, match=named):
        fill(given)


def test_practice_keeps_to_the_operations_and_rises_with_the_streak():
    practice, stars = Practice("rising", Random(1), [[3, 3, 8, 8]], "add-subtract", 10), []
    for _ in range(4 * STREAK_PER_STAR):
        stars.append(difficulty.graded_stars(card_values(practice.cards), "add-subtract", 10))
        assert signs_in(practice.hint()) <= {"+", "-"}
        practice.count_solved()
        practice.deal()
    assert stars == [1] * STREAK_PER_STAR + [2] * STREAK_PER_STAR + [3] * 2 * STREAK_PER_STAR
    assert practice.missed == [[3, 3, 8, 8]]
