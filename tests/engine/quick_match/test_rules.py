"""Every rule of Quick Match."""

import pytest

from cardhall.engine.cards import DECK
from cardhall.engine.game import Refused, Step
from cardhall.engine.quick_match.rules import QuickMatch

DRAW, TAKE = {"type": "draw"}, {"type": "take"}
MIXED = "2C 3C 4D 5H 6S"


def discard(card):
    return {"type": "discard", "card": card}


def new_game(seats=2, seed="test", **options):
    return QuickMatch(seed, seats, QuickMatch.fill_options(options))


def dealt(*hands, pile=""):
    """A game with these hands, whose pile begins with these cards."""
    game = new_game(len(hands))
    game.hands = [hand.split() for hand in hands]
    placed = " ".join([*hands, pile]).split()
    game.pile = [card for card in DECK if card not in placed] + pile.split()[::-1]
    return game


def draw_and_drop(game):
    seat = game.turn
    card = game.play(seat, DRAW)[0]["card"]
    return game.play(seat, discard(card))


def refusal(game, seat, action):
    with pytest.raises(Refused) as refused:
        game.play(seat, action)
    return refused.value.code


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_each_player_gets_five_cards_and_the_rest_is_the_pile(seats):
    views = [new_game(seats).view(seat) for seat in range(seats)]
    assert len({card for view in views for card in view["hand"]}) == 5 * seats
    assert views[0]["sizes"] == [5] * seats
    assert views[0]["pile"] == 52 - 5 * seats
    assert views[0]["discards"] == []


def test_two_to_four_play():
    assert list(QuickMatch.seat_counts) == [2, 3, 4]


def test_the_seed_decides_the_deal():
    assert new_game(seed="a").view(0) == new_game(seed="a").view(0) != new_game(seed="b").view(0)


def test_seat_0_goes_first_and_then_the_seats_in_order():
    game = new_game(3)
    order = []
    for _ in range(7):
        order += game.decisions()
        draw_and_drop(game)
    assert order == [0, 1, 2, 0, 1, 2, 0]
    assert game.view(None)["turns"] == 7


def test_nobody_moves_out_of_turn():
    game = new_game()
    assert game.legal(1) == []
    assert refusal(game, 1, DRAW) == "not_your_turn"


def test_on_the_first_turn_only_draw_is_legal():
    game = new_game()
    assert game.legal(0) == [DRAW]
    assert refusal(game, 0, TAKE) == "illegal_move"


def test_a_turn_is_one_pick_up_and_then_any_of_the_six_cards():
    game = dealt(MIXED, "7C 8C 9D 10H JS", pile="KH")
    assert refusal(game, 0, discard("2C")) == "illegal_move"
    assert game.play(0, DRAW) == [{"type": "drew", "seat": 0, "card": "KH"}]
    assert game.legal(0) == [discard(card) for card in [*MIXED.split(), "KH"]]
    assert refusal(game, 0, DRAW) == "illegal_move"
    assert refusal(game, 0, discard("7C")) == "illegal_move"
    assert game.play(0, discard("4D")) == [{"type": "discarded", "seat": 0, "card": "4D"}]
    assert game.legal(1) == [DRAW, TAKE]


def test_take_gets_the_last_discard_and_all_know_it_while_it_is_held():
    game = dealt(MIXED, "7C 8C 9D 10H JS", pile="KH QD AS")
    draw_and_drop(game)
    draw_and_drop(game)
    assert game.play(0, TAKE) == [{"type": "took", "seat": 0, "card": "QD"}]
    assert refusal(game, 0, TAKE) == "illegal_move"
    game.play(0, discard("6S"))
    assert game.view(1)["discards"] == ["KH", "6S"]
    assert game.view(1)["known"] == [["QD"], []]
    draw_and_drop(game)
    game.play(0, DRAW)
    game.play(0, discard("QD"))
    assert game.view(1)["known"] == [[], []]


def test_a_card_that_was_taken_may_be_discarded_at_once():
    game = dealt(MIXED, "7C 8C 9D 10H JS", pile="KH")
    draw_and_drop(game)
    game.play(1, TAKE)
    game.play(1, discard("KH"))
    assert game.view(0)["discards"] == ["KH"]


def test_five_of_a_suit_win_only_after_the_discard():
    game = dealt("3H 10H KH AH 5D", MIXED, pile="9H")
    game.play(0, DRAW)
    assert game.result is None
    game.play(0, discard("5D"))
    hands = [["3H", "10H", "KH", "AH", "9H"], MIXED.split()]
    assert game.result == {"winners": [0], "reason": "flush", "hands": hands}
    assert (game.decisions(), game.legal(1), game.timer()) == ({}, [], None)
    assert refusal(game, 1, DRAW) == "not_your_turn"


def test_five_of_a_suit_among_six_can_be_thrown_away():
    game = dealt("3H 10H KH AH 5D", MIXED, pile="9H")
    game.play(0, DRAW)
    game.play(0, discard("3H"))
    assert game.result is None


def test_a_dealt_flush_wins_once_its_holder_has_discarded():
    game = dealt(MIXED, "3H 10H KH AH 9H")
    draw_and_drop(game)
    assert game.result is None
    draw_and_drop(game)
    assert game.result["winners"] == [1]


def test_an_empty_pile_is_refilled_from_all_discards_but_the_top_one():
    game = new_game()
    for _ in range(41):
        assert {"type": "reshuffled"} not in draw_and_drop(game)
    discards = game.view(0)["discards"]
    last = game.play(1, DRAW)[0]["card"]
    assert game.view(0)["pile"] == 0
    assert game.play(1, discard(last))[-1] == {"type": "reshuffled"}
    assert game.view(0)["discards"] == [last]
    assert sorted(game.pile) == sorted(discards)
    assert game.pile not in (discards, discards[::-1])
    assert game.play(0, TAKE)[0]["card"] == last


def test_after_200_turns_the_game_is_drawn():
    game = new_game(4)
    for _ in range(199):
        draw_and_drop(game)
    assert game.result is None
    draw_and_drop(game)
    assert (game.result["winners"], game.result["reason"]) == ([], "stalemate")


def test_a_flush_on_the_200th_turn_still_wins():
    game = dealt("3H 10H KH AH 9H", MIXED)
    game.turns = 199
    draw_and_drop(game)
    assert game.result["reason"] == "flush"


def test_the_clock_runs_for_a_whole_turn():
    game = new_game()
    first = game.timer()
    card = game.play(0, DRAW)[0]["card"]
    assert game.timer() == first
    game.play(0, discard(card))
    assert game.timer() != first
    assert game.timer().seconds == first.seconds == 60


def test_the_clock_may_be_off_or_a_fraction():
    assert new_game(seconds=0).timer() is None
    assert new_game(seconds=0.5).timer().seconds == 0.5


@pytest.mark.parametrize("options", [{"seconds": -1}, {"seconds": 3601}, {"mode": "race"}])
def test_other_options_are_refused(options):
    with pytest.raises(Refused) as refused:
        QuickMatch.fill_options(options)
    assert refused.value.code == "bad_option"


def test_a_time_out_plays_the_turn_as_normal_would_and_tells_everyone_once():
    game = dealt(MIXED, "3H 10H KH AS 5D", pile="9H")
    draw_and_drop(game)
    events = []
    while game.turn == 1:
        events += game.play(1, game.fallback(game.view(1), game.legal(1)), "clock")
    assert game.events_for(0, events) == [
        {"type": "timed_out", "seat": 1},
        {"type": "took", "seat": 1, "card": "9H"},
        {"type": "discarded", "seat": 1, "card": "AS"},
    ]


def test_a_time_out_after_the_draw_is_told_too():
    game = new_game()
    game.play(0, DRAW)
    events = game.play(0, game.fallback(game.view(0), game.legal(0)), "clock")
    assert [event["type"] for event in events] == ["timed_out", "discarded"]


def test_only_the_drawer_sees_the_drawn_card():
    game = dealt(MIXED, "7C 8C 9D 10H JS", pile="KH")
    events = game.play(0, DRAW)
    assert [game.events_for(seat, events)[0]["card"] for seat in (0, 1, None)] == ["KH", None, None]


def test_a_view_holds_its_own_hand_and_a_watcher_has_none():
    game = dealt(MIXED, "7C 8C 9D 10H JS", pile="KH QD")
    draw_and_drop(game)
    game.play(1, DRAW)
    public = {
        "game": "quick-match",
        "sizes": [5, 6],
        "pile": 40,
        "discards": ["KH"],
        "known": [[], []],
        "turn": 1,
        "turns": 1,
    }
    assert game.view(0) == {**public, "seat": 0, "hand": MIXED.split()}
    assert game.view(None) == {**public, "seat": None, "hand": []}


def test_a_move_from_outside_is_tidied():
    assert QuickMatch.parse_action({"type": "discard", "card": "10h", "x": 1}) == discard("10H")
    assert QuickMatch.parse_action({"type": "draw", "card": "10H"}) == DRAW


@pytest.mark.parametrize(
    "action", [{}, {"type": "pass"}, {"type": []}, {"type": "discard"}, discard("1X"), discard(7)]
)
def test_what_is_no_move_is_refused(action):
    with pytest.raises(Refused) as refused:
        QuickMatch.parse_action(action)
    assert refused.value.code == "illegal_move"


def test_a_finished_game_is_one_round_with_each_seats_time():
    game = dealt(MIXED, "3H 10H KH AH 5D", pile="9H")
    moves = [(0, DRAW, 1), (0, discard("9H"), 3), (1, TAKE, 7), (1, discard("5D"), 8)]
    assert game.rounds([]) == []
    steps = [Step(seat, move, "person", at, game.play(seat, move)) for seat, move, at in moves]
    [only] = game.rounds(steps)
    assert [(each.outcome, each.seconds) for each in only.efforts] == [("lost", 3), ("won", 5)]
