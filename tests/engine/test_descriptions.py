"""Games described and reviewed in words, for clients that have no rules of their own."""

import re

from cardhall.engine.cards import Notation, card_values, parse_card
from cardhall.engine.description import describe_game
from cardhall.engine.quick_match import bots
from cardhall.engine.quick_match.rules import QuickMatch
from cardhall.engine.replay import review
from cardhall.engine.twenty_four.difficulty import stars
from cardhall.engine.twenty_four.rules import TwentyFour
from cardhall.engine.twenty_four.solver import solve


def dealt(**options):
    return TwentyFour("words", 2, TwentyFour.fill_options(options))


def test_each_option_is_described_as_it_is_checked():
    options = {each["name"]: each for each in describe_game(TwentyFour)["options"]}
    assert [*options] == [
        "difficulty",
        "mode",
        "deal",
        "rounds",
        "top",
        "seconds",
        "operations",
        "stars",
    ]
    assert options["mode"]["choices"][0] == {
        "value": "race",
        "label": "Race",
        "note": "all solve at once",
    }
    assert (options["rounds"]["range"], options["rounds"]["follows"]) == ([1, 13], "top")
    assert "range" not in options["top"]
    for name, option in options.items():
        for choice in option["choices"]:
            filled = TwentyFour.fill_options({name: choice["value"]})
            assert TwentyFour.option_value(name, filled) == choice["value"]


def test_a_review_tells_each_round_with_the_hints_that_were_used_in_it():
    first, second = (solve(card_values(hand)) for hand in dealt(rounds=2).hands)
    draws = [(0, {"type": "draw"}, "person"), (1, {"type": "draw"}, "person")]
    solved = [(0, {"type": "answer", "text": first}, "person")]
    missed = [(0, {"type": "pass"}, "person"), (1, {"type": "pass"}, "clock")]
    moves = [
        {"seat": seat, "action": action, "by": by, "at": 61 * number}
        for number, (seat, action, by) in enumerate(draws + solved + draws + missed)
    ]
    hints = [{"seat": 0, "move": 2}] * 2 + [{"seat": 1, "move": 6}]
    one, two = review(dealt(rounds=2), moves, ["Ann", "Bob"], hints, Notation(symbols=False))
    assert (one["title"], one["note"], two["note"]) == ("Round 1", "", f"Missed: {second}")
    assert [effort["text"] for effort in one["efforts"] + two["efforts"]] == [
        f"solved after 1:01: {first} (2 hints)",
        "beaten after 1:01",
        "passed after 1:01",
        "timed out after 2:02 (1 hint)",
    ]


def test_a_view_has_stars_only_where_they_give_nothing_away():
    for game in (graded := dealt(), ungraded := dealt(deal="any")):
        assert game.view(0)["stars"] is None
        game.play(0, {"type": "draw"})
        game.play(1, {"type": "draw"})
    assert graded.view(0)["stars"] == stars(card_values(graded.cards))
    assert ungraded.view(0)["stars"] is None


def test_a_huge_card_is_no_card():
    assert parse_card("7h".center(100)) == "7H"
    assert parse_card("7h".center(101)) is None


def reviewed_game(choose):
    """Seat 0 is a person who moves by `choose`, against the expert."""
    rules, moves = QuickMatch, []
    game = rules("advice", 2, rules.fill_options({}))
    while not game.result:
        seat = game.turn
        action = (bots.expert_move if seat else choose)(game.view(seat), game.legal(seat))
        moves.append({"seat": seat, "action": action, "by": "bot" if seat else "person", "at": 0})
        game.play(seat, action)
    again = rules("advice", 2, rules.fill_options({}))
    (whole,) = review(again, moves, ["Ann", "Robo"], [], Notation(symbols=False))
    return [effort["advice"] for effort in whole["efforts"]]


def test_a_review_of_quick_match_names_the_moves_that_mattered():
    def waste(view, legal):
        suits = [card[-1] for card in view["hand"]]
        return max(legal, key=lambda action: suits.count(action.get("card", " ")[-1]))

    anns, robos = reviewed_game(waste)
    assert (len(anns), robos) == (2, [])
    for line in anns:
        did, better = re.fullmatch(
            r"Turn \d+, holding .*: (\w+ ?\w*)\. The expert says: (.+): .+", line
        ).groups()
        assert did.split()[-1][-1] != better[-1] or "discarded" not in did
    assert reviewed_game(bots.expert_move)[0] == [
        "The expert would have changed no move that mattered."
    ]
