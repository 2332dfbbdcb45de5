"""The three levels of Quick Match, and the hints."""

import re
from random import Random

import pytest

from cardhall.engine.quick_match.rules import QuickMatch

SUIT_NAMES = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}


def position(hand, discards="", theirs="", mine=""):
    """The view and the legal moves of seat 0, in a game of two."""
    hand, discards, known = hand.split(), discards.split(), [mine.split(), theirs.split()]
    view = {
        "game": "quick-match",
        "seat": 0,
        "hand": hand,
        "sizes": [len(hand), 5],
        "pile": 47 - len(hand) - len(discards),
        "discards": discards,
        "known": known,
        "turn": 0,
        "turns": len(discards) + len(known[0]) + len(known[1]),
    }
    if len(hand) == 6:
        return view, [{"type": "discard", "card": card} for card in hand]
    return view, [{"type": "draw"}, {"type": "take"}][: 1 + bool(discards)]


def move(level, *cards, **known):
    action = QuickMatch.plan(level, *position(*cards, **known), Random(0)).action
    return action.get("card", action["type"])


def hint(*cards, **known):
    [sentence] = QuickMatch.hints(*position(*cards, **known))
    return sentence


def decisions(levels, seed):
    """Play a game, yielding it before each move with the move that will be made."""
    game, chance = QuickMatch(seed, len(levels), {"seconds": 0}), Random(seed)
    while not game.result:
        seat = game.turn
        action = QuickMatch.plan(levels[seat], game.view(seat), game.legal(seat), chance).action
        yield game, action
        game.play(seat, action)


def result(levels, seed):
    *_, (game, _) = decisions(levels, seed)
    return game.result


def win_rate(level, others, seats, deals):
    wins = 0
    for deal in range(deals):
        for seat in range(seats):
            levels = [level if place == seat else others for place in range(seats)]
            wins += result(levels, f"test:{deal}")["winners"] == [seat]
    return wins / deals / seats


def test_normal_takes_a_suit_that_it_holds_most_of():
    assert move("normal", "3H 10H KH AS 5D", "2C 9H") == "take"
    assert move("normal", "3H 10H KS AS 5D", "9S") == "take"
    assert move("normal", "3H 10H KH AS 5S", "2H 9S") == "draw"
    assert move("normal", "3H 10H KH AS 5S") == "draw"


def test_normal_discards_from_the_suit_that_it_holds_fewest_of():
    assert move("normal", "3H 10H KH AS 5D 2S") == "5D"


def test_normal_beats_easy():
    assert win_rate("normal", "easy", 2, 200) > 0.6


@pytest.mark.parametrize(("seats", "deals", "rate"), [(2, 1000, 0.57), (3, 600, 0.35)])
@pytest.mark.long(but=[0])
def test_expert_beats_normal(seats, deals, rate):
    assert win_rate("expert", "normal", seats, deals) > rate


@pytest.mark.long
@pytest.mark.parametrize(("seats", "rate"), [(2, 0.60), (3, 0.36), (4, 0.26)])
def test_expert_meets_its_targets_over_100000_games(seats, rate):
    assert win_rate("expert", "normal", seats, 100_000 // seats) >= rate


def test_experts_finish_their_games_with_each_other():
    assert all(result(["expert"] * 2, f"test:{deal}")["winners"] for deal in range(200))


@pytest.mark.parametrize("level", ["normal", "expert"])
def test_a_win_is_never_missed(level):
    assert move(level, "3H 10H KH AH 5D", "9H", theirs="2H 4H") == "take"
    assert move(level, "3H 10H KH AH 5D 9H", "2C", theirs="2D 3D 4D") == "5D"
    assert move(level, "3H 10H KH AH 9H 5D", "2C", mine="5D") == "5D"
    assert move(level, "3H 10H KH AH 9H 2H", "2C", mine="2H").endswith("H")


def test_expert_does_not_feed_the_next_player():
    assert move("expert", "3H 10H KH AS 5D 2H", "2C 3C", theirs="2S 3S") == "5D"
    assert move("expert", "3H 10H KH AS 5D 2H", "2C 3C", theirs="2D 3D") == "AS"


def test_expert_gives_up_the_suit_that_is_running_out():
    assert move("expert", "3H 10H KH AS 5S 2S", "2H 4H 5H 6H 7H 2C").endswith("H")
    assert move("expert", "3H 10H KH AS 5S 2S", "3S 4S 6S 7S 8S 2C").endswith("S")


def test_a_hint_gives_the_reason_that_decided():
    assert hint("3H 10H KH AS 5D") == "Draw: nothing has been discarded yet."
    assert hint("3H 10H KH AH 5D", "9H") == "Take 9H: with five hearts you win."
    assert hint("3H 10H KH AS 5D", "9H").startswith("Take 9H: it gives you four hearts")
    assert hint("3H 10H KH AS 5D", "9C") == (
        "Draw: 9C would be your first club; "
        "you hold three hearts, and 22% of the unseen cards are hearts."
    )
    assert hint("3H 10H KH AH 5D 9H", "2C") == "Discard 5D: that leaves five hearts, and you win."
    assert re.fullmatch(
        r"Discard 5D: the next player is more likely to collect spades .* than diamonds .*",
        hint("3H 10H KH AS 5D 2H", "2C 3C", theirs="2S 3S"),
    )
    assert hint("3H 10H KH AS 5S 2S", "2H 4H 5H 6H 7H 2C") == (
        "Discard 3H: fewer hearts are still unseen (5, against 10 spades)."
    )


def test_there_is_no_hint_without_a_decision():
    assert QuickMatch.hints(position("3H 10H KH AS 5D")[0], []) == []


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_in_any_position_the_hint_is_the_experts_legal_move(seats):
    for deal in range(30):
        for game, _ in decisions(["easy"] * seats, f"hints:{deal}"):
            view, legal = game.view(game.turn), game.legal(game.turn)
            action = QuickMatch.plan("expert", view, legal, Random(0)).action
            [sentence] = QuickMatch.hints(view, legal)
            assert action in legal
            assert sentence.startswith(" ".join([action["type"].title(), *[*action.values()][1:]]))
            if found := re.search(r"fewer (\w+) are still unseen \((\d+)", sentence):
                others = [cards for seat, cards in enumerate(view["known"]) if seat != game.turn]
                seen = sum(others, view["hand"] + view["discards"])
                assert 13 - [SUIT_NAMES[card[-1]] for card in seen].count(found[1]) == int(found[2])
