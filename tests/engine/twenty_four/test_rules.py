"""Every rule and option of 24 Points, and the review of a game."""

from copy import deepcopy

import pytest

from cardhall.engine.cards import DECK, card_values
from cardhall.engine.game import Effort, Refused
from cardhall.engine.replay import replay_moves
from cardhall.engine.twenty_four.rules import TwentyFour
from cardhall.engine.twenty_four.solver import solvable, solve

DRAW, PASS, IMPOSSIBLE = {"type": "draw"}, {"type": "pass"}, {"type": "impossible"}
ANSWER = {"type": "answer", "text": "(q/6+4)x4"}
WORTH_26, NO_WAY = "QS 6D 4C 4H", "AS AD AC AH"


def table(seats, *hands, seed="seed", **options):
    """A new game, with `hands` as its only rounds if any are given."""
    game = TwentyFour(seed, seats, TwentyFour.fill_options(options))
    if hands:
        game.hands = [hand.split() for hand in hands]
    return game


def draw(game):
    return [event for seat in game.waiting for event in game.play(seat, DRAW)]


def dealt(seats, hand=WORTH_26, **options):
    game = table(seats, hand, WORTH_26, **options)
    draw(game)
    return game


def play_round(game, taker):
    """Deal a round, which goes to the seat `taker`, or with None to the house."""
    draw(game)
    while game.cards and taker not in game.waiting:
        game.play(game.waiting[0], PASS)
    if game.cards:
        game.play(taker, {"type": "answer", "text": solve(card_values(game.cards))})


def refusal(game, seat, action):
    before = deepcopy(vars(game))
    with pytest.raises(Refused) as refused:
        game.play(seat, action)
    assert vars(game) == before
    return refused.value


def test_the_default_options():
    assert TwentyFour.fill_options({}) == {
        "difficulty": "easy",
        "mode": "race",
        "deal": "solvable",
        "seconds": 0,
        "rounds": 13,
        "top": 13,
    }


@pytest.mark.parametrize(
    "options",
    [
        {"difficulty": "brutal"},
        {"mode": "solo"},
        {"deal": 1},
        {"seconds": -1},
        {"seconds": 3601},
        {"rounds": 0},
        {"rounds": 14},
        {"rounds": 2.5},
        {"top": 11},
        {"top": 10, "rounds": 11},
        {"jokers": True},
    ],
)
def test_a_bad_option_is_refused(options):
    with pytest.raises(Refused) as refused:
        TwentyFour.fill_options(options)
    assert refused.value.code == "bad_option"


@pytest.mark.parametrize("seed", "abcde")
def test_the_whole_deck_is_dealt_in_13_solvable_rounds(seed):
    hands = table(1, seed=seed).hands
    assert sorted(card for hand in hands for card in hand) == sorted(DECK)
    assert [solvable(card_values(hand)) for hand in hands] == [True] * 13


def test_the_seed_decides_the_deal():
    assert table(1).hands == table(4).hands != table(1, seed="other").hands


def test_a_plain_shuffle_has_two_or_three_impossible_rounds_on_average():
    hands = [hand for seed in range(400) for hand in table(1, seed=str(seed), deal="any").hands]
    assert 2.3 < sum(not solvable(card_values(hand)) for hand in hands) / 400 < 2.8


def test_top_10_leaves_out_the_court_cards_and_has_ten_rounds():
    game = table(1, top=10)
    assert (game.view(0)["rounds"], game.view(0)["total"]) == (10, 220)
    assert sorted(card_values([c for hand in game.hands for c in hand])) == sorted(
        [*range(1, 11)] * 4
    )
    assert all(solvable(card_values(hand)) for hand in game.hands)


@pytest.mark.parametrize("options", [{}, {"rounds": 1}, {"rounds": 3, "top": 10}])
def test_the_scores_and_the_house_add_up_to_the_finished_rounds(options):
    game, finished = table(2, **options), 0
    for number in range(options.get("rounds", 13)):
        assert game.result is None
        play_round(game, (0, 1, None)[number % 3])
        view = game.view(None)
        finished += sum(card_values(view["last"]["cards"]))
        assert sum(view["scores"]) + view["house"] == finished
    assert finished == view["total"]
    assert (finished == 364) == (not options)
    assert (game.result["scores"], game.result["house"]) == (view["scores"], view["house"])
    assert (game.decisions(), game.legal(0), game.timer()) == ({}, [], None)
    assert refusal(game, 0, DRAW).code == "not_your_turn"


def test_the_table_waits_for_draw_before_the_first_round():
    game = table(2)
    assert game.view(1) == {
        "stars": None,
        "game": "twenty-four",
        "seat": 1,
        "round": 0,
        "rounds": 13,
        "total": 364,
        "cards": [],
        "scores": [0, 0],
        "house": 0,
        "waiting": [0, 1],
        "last": None,
    }
    assert (game.legal(0), game.timer()) == ([DRAW], None)
    assert {refusal(game, 0, action).code for action in (ANSWER, PASS)} == {"illegal_move"}


def test_the_cards_come_when_all_have_drawn_or_five_seconds_after_the_first():
    game = table(3, WORTH_26)
    assert game.play(1, DRAW) == []
    timer = game.timer()
    assert timer.seconds == 5
    assert refusal(game, 1, DRAW).code == "not_your_turn"
    game.play(0, DRAW)
    assert game.timer() == timer
    late = game.fallback(game.view(2), game.legal(2))
    assert game.play(2, late, "clock") == [{"type": "dealt", "cards": WORTH_26.split()}]
    assert (game.view(0)["round"], game.view(0)["cards"]) == (1, WORTH_26.split())
    assert refusal(game, 0, DRAW).code == "illegal_move"


def test_the_halls_bots_draw_only_after_a_player():
    game = table(2)
    assert game.waits_for_people(game.view(1))
    game.play(0, DRAW)
    assert not game.waits_for_people(game.view(1))
    game.play(1, DRAW)
    assert not game.waits_for_people(game.view(1))


def test_the_first_right_answer_takes_the_cards_and_is_shown_until_the_next_deal():
    game = dealt(2)
    last = {"cards": WORTH_26.split(), "seat": 1, "points": 26, "solution": "(12 / 6 + 4) * 4"}
    assert game.play(1, ANSWER) == [{"type": "round_over", **last}]
    view = game.view(0)
    assert (view["scores"], view["cards"], view["last"]) == ([0, 26], [], last)
    assert refusal(game, 0, ANSWER).code == "illegal_move"


def test_a_wrong_answer_is_refused_with_its_reason_and_costs_nothing():
    refused = refusal(dealt(2), 0, {"type": "answer", "text": "12+6+4+4"})
    assert (refused.code, refused.reason) == ("wrong_answer", "not_24")
    assert "26" in refused.message


@pytest.mark.parametrize("seats", [1, 2, 4])
def test_a_game_in_which_all_pass_has_no_winner_but_the_released_result(seats):
    game = TwentyFour("a", seats, TwentyFour.fill_options({"rounds": 1}))
    for action in ({"type": "draw"}, PASS):
        for seat in range(seats):
            game.play(seat, action)
    assert game.result["winners"] == ([*range(seats)] if seats > 1 else [])
    assert TwentyFour.winners(game.result) == []
    assert TwentyFour.winners({**game.result, "winners": [0], "scores": [1] * seats}) == [0]


def test_a_pass_is_final_and_when_all_have_passed_the_house_takes_the_cards():
    game = dealt(2)
    assert game.play(0, PASS) == [{"type": "passed", "seat": 0}]
    assert game.legal(0) == []
    assert refusal(game, 0, ANSWER).code == "not_your_turn"
    timed_out, over = game.play(1, PASS, "clock")
    assert timed_out == {"type": "timed_out", "seat": 1}
    assert (over["seat"], over["solution"], game.house) == (None, solve([12, 6, 4, 4]), 26)


def test_a_decision_stays_open_while_others_act_and_is_new_in_each_round():
    game = dealt(2)
    first = game.decisions()[1]
    game.play(0, PASS)
    assert game.decisions() == {1: first}
    game.play(1, PASS)
    between = game.decisions()[1]
    draw(game)
    assert len({first, between, game.decisions()[1]}) == 3


@pytest.mark.parametrize(
    ("options", "seconds"),
    [
        ({"difficulty": "easy"}, None),
        ({"difficulty": "medium"}, 300),
        ({"difficulty": "hard"}, 90),
        ({"difficulty": "hard", "seconds": 0}, None),
        ({"seconds": 2.5}, 2.5),
    ],
)
@pytest.mark.parametrize("mode", ["race", "turns"])
def test_difficulty_sets_the_clock_and_seconds_overrides_it(mode, options, seconds):
    timer = dealt(2, mode=mode, **options).timer()
    assert (timer and timer.seconds) == seconds


def test_a_race_has_one_clock_for_all():
    game = dealt(2, difficulty="hard")
    timer = game.timer()
    game.play(0, PASS)
    assert game.timer() == timer


def test_without_a_clock_the_last_solver_gets_a_minute_once_a_person_has_passed():
    game = dealt(3)
    game.play(0, PASS)
    assert game.timer() is None
    game.play(1, PASS, "bot")
    assert game.timer().seconds == 60
    game.play(2, ANSWER)
    draw(game)
    game.play(0, PASS, "bot")
    game.play(1, PASS, "stand_in")
    assert game.timer() is None


def test_in_turns_each_seat_tries_the_same_cards_on_its_own_clock():
    game, timers = dealt(3, mode="turns", difficulty="hard"), set()
    assert refusal(game, 1, ANSWER).code == "not_your_turn"
    for seat in range(3):
        assert (game.waiting, game.cards) == ([seat], WORTH_26.split())
        timers.add(game.timer())
        game.play(seat, PASS)
    assert (len(timers), game.house) == (3, 26)


def test_in_turns_a_pass_starts_no_clock():
    game = dealt(2, mode="turns")
    game.play(0, PASS)
    assert game.timer() is None


@pytest.mark.parametrize(
    ("seats", "rounds", "taker", "firsts"),
    [
        (2, 13, 0, [0, 1] * 6 + [1]),
        (3, 13, 0, [0, 1, 2] * 4 + [1]),
        (4, 13, None, [0, 1, 2, 3] * 3 + [0]),
        (2, 4, 1, [0, 1, 0, 1]),
        (3, 5, 0, [0, 1, 2, 1, 1]),
    ],
)
def test_the_first_try_goes_round_and_then_to_the_lowest_score(seats, rounds, taker, firsts):
    game = table(seats, mode="turns", rounds=rounds)
    for first in firsts:
        peek = deepcopy(game)
        draw(peek)
        assert peek.waiting == [first]
        play_round(game, taker)
    assert game.result


def test_impossible_is_a_move_only_with_a_plain_shuffle():
    assert dealt(1).legal(0) == [{"type": "answer"}, PASS]
    assert refusal(dealt(1), 0, IMPOSSIBLE).code == "illegal_move"
    assert dealt(1, deal="any").legal(0) == [{"type": "answer"}, PASS, IMPOSSIBLE]


def test_a_right_claim_of_impossible_takes_the_cards():
    [over] = dealt(2, NO_WAY, deal="any").play(1, IMPOSSIBLE)
    assert (over["seat"], over["points"], over["solution"]) == (1, 4, None)


def test_a_wrong_claim_of_impossible_is_a_pass():
    game = dealt(2, deal="any")
    assert game.play(1, IMPOSSIBLE) == [{"type": "passed", "seat": 1}]
    assert game.waiting == [0]


def test_an_impossible_hand_that_nobody_claims_goes_to_the_house():
    _, over = dealt(1, NO_WAY, deal="any").play(0, PASS)
    assert (over["seat"], over["solution"]) == (None, None)


@pytest.mark.parametrize(
    ("seats", "takers", "winners", "reason"),
    [
        (1, [0, 0, None], [0], "score"),
        (1, [0, None], [], "tie"),
        (1, [0, None, None], [], "house"),
        (2, [1, None, None], [1], "score"),
        (3, [2, 0], [0, 2], "score"),
    ],
)
def test_who_wins(seats, takers, winners, reason):
    game = table(seats, *[WORTH_26] * len(takers))
    for taker in takers:
        play_round(game, taker)
    assert (game.result["winners"], game.result["reason"]) == (winners, reason)


def test_a_move_from_outside_is_stripped_of_all_else():
    assert TwentyFour.parse_action({**ANSWER, "more": 1}) == ANSWER
    assert TwentyFour.parse_action({**PASS, "text": "x"}) == PASS


@pytest.mark.parametrize("action", [{}, {"type": []}, {"type": "answer"}, {**ANSWER, "text": 24}])
def test_what_is_no_move_is_refused(action):
    with pytest.raises(Refused) as refused:
        TwentyFour.parse_action(action)
    assert refused.value.code == "illegal_move"


def test_changing_a_view_or_an_event_does_not_change_the_game():
    game = dealt(2)
    [over] = game.play(0, ANSWER)
    [deal] = draw(game)
    before, view = deepcopy(vars(game)), game.view(0)
    for holder in (view, view["last"], over, deal):
        holder["cards"].clear()
    view["scores"].clear()
    view["waiting"].clear()
    assert vars(game) == before


def review(game, *moves):
    """The rounds of `game` after these moves, each a time, a seat, an action and who made it."""
    stored = [dict(zip(("at", "seat", "action", "by"), move, strict=True)) for move in moves]
    return list(game.rounds(replay_moves(game, stored)))


def draws(at, seats):
    return [(at, seat, DRAW, "person") for seat in range(seats)]


def test_the_review_of_a_race_times_everyone_from_the_deal():
    [first] = review(
        table(4, WORTH_26, WORTH_26),
        *draws(10, 4),
        (11, 3, PASS, "stand_in"),
        (15, 0, PASS, "person"),
        (30, 1, ANSWER, "person"),
        *draws(40, 4),
    )
    assert first.efforts == [
        Effort("passed", 0, 5, ""),
        Effort("solved", 26, 20, "(12 / 6 + 4) * 4"),
        Effort("beaten", 0, 20, ""),
        Effort("away", 0, 1, ""),
    ]
    assert (first.cards, first.solution) == (WORTH_26.split(), solve([12, 6, 4, 4]))
    assert first.moves == range(4, 7)


def test_the_review_of_turns_times_each_seat_from_its_own_turn():
    [only] = review(
        table(3, NO_WAY, mode="turns", deal="any"),
        *draws(10, 3),
        (100, 0, PASS, "clock"),
        (107, 1, IMPOSSIBLE, "person"),
    )
    assert only.efforts == [
        Effort("timed out", 0, 90, ""),
        Effort("solved", 4, 7, "impossible"),
        Effort("no turn", 0, 0, ""),
    ]
    assert only.solution == ""
