"""The rules of Go Fish."""

from functools import partial

import pytest

from cardhall.engine.classics import GoFish, go_fish
from support.kit import ANN, BOB, CY, Players, cards, laid_out, played_at_random

deal = partial(laid_out, GoFish)


@pytest.mark.parametrize(("seats", "each"), [(2, 7), (3, 7), (4, 5), (6, 5)])
def test_up_to_three_players_get_seven_cards_and_more_get_five(seats, each):
    game = Players(GoFish, seats)
    assert (game.view(ANN)["sizes"], game.turn) == ([each] * seats, ANN)


def test_a_player_asks_another_who_has_cards_for_a_rank_that_they_hold():
    game = deal("7C 7D KS", "2C", "3C")
    assert game.legal() == {"ask Bob 7", "ask Cy 7", "ask Bob K", "ask Cy K"}
    assert game.refusal("ask Bob 2") == game.refusal("ask Ann 7")


def test_whoever_is_asked_gives_all_of_that_rank_and_the_asker_goes_on():
    game = deal("7C KS", "7D 7H 2C", "3C").play("ask Bob 7")
    assert game.heard(CY) == ["Ann asked Bob for 7", "Bob gave Ann 7♦ 7♥"]
    assert (game.hand(ANN), game.hand(BOB), game.turn) == (cards("7C 7D 7H KS"), {"2C"}, ANN)


def test_a_miss_draws_a_hidden_card_and_ends_the_turn_though_it_matches_another_rank():
    game = deal("7C KS", "2C", "3C", pile="KD ...").play("ask Cy 7")
    assert game.heard(BOB) == ["Ann asked Cy for 7", "Cy has none: go fish!", "Ann drew a card"]
    assert (game.heard(ANN)[-1], game.turn) == ("Ann drew K♦", BOB)


def test_drawing_the_rank_that_was_asked_for_is_shown_and_gives_another_turn():
    game = deal("7C KS", "2C", pile="7S ...").play("ask Bob 7")
    assert (game.heard(BOB)[-1], game.turn) == ("Ann drew 7♠, and asks again", ANN)


def test_with_no_pile_a_miss_passes_the_turn():
    game = deal("7C", "2C", "7D", pile="").play("ask Bob 7")
    assert (game.hand(ANN), game.turn) == ({"7C"}, BOB)


@pytest.mark.parametrize(
    ("bobs", "top", "asked", "turn"),
    [("7S 2C", "3C", 7, ANN), ("2C", "7S", 7, ANN), ("2C", "7S", "K", BOB)],
    ids=["given", "caught", "drawn by chance"],
)
def test_four_of_a_rank_go_down_at_once(bobs, top, asked, turn):
    game = deal("7C 7D 7H KS", bobs, pile=f"{top} ...").play(f"ask Bob {asked}")
    assert (game.hand(ANN), {*game.zone("books:0")["cards"]}) == ({"KS"}, cards("7C 7D 7H 7S"))
    assert (game.scores, game.turn) == ([1, 0], turn)


def test_a_book_that_is_dealt_goes_down_before_the_first_turn():
    game = deal("2C", "7C 7D 7H 7S KS")
    assert (game.scores, game.hand(BOB)) == ([0, 1], {"KS"})


def test_empty_hands_draw_one_card_at_once_the_one_who_was_asked_first():
    game = deal("7C 7D 7H", "7S", pile="2C 3C ...").play("ask Bob 7")
    assert (game.hand(ANN), game.hand(BOB), game.turn) == ({"3C"}, {"2C"}, ANN)


def test_once_the_pile_is_gone_an_empty_hand_is_skipped_and_cannot_be_asked():
    game = deal("7C 7D 7H", "7S", "2C 2D 3C", "2H 2S 3D 3H 3S", pile="").play("ask Bob 7")
    assert (game.turn, game.legal()) == (CY, {"ask Di 2", "ask Di 3"})


def test_the_last_book_ends_it_and_the_most_books_win():
    game = deal("7C 7D 7H 2C", "7S 2D 2H 2S", "3C 3D 3H 3S 4C", "4D 4H 4S", pile="")
    game.play("ask Bob 7, ask Bob 2")
    assert not game.result
    game.play("ask Di 4")
    assert game.result == {"winners": [ANN, CY], "reason": "books", "scores": [2, 0, 2, 0]}


def test_the_500th_question_ends_it():
    game = deal("7C", "2C", pile="")
    for _ in range(go_fish.MAX_QUESTIONS // 2):
        assert not game.result
        game.play("ask Bob 7, ask Ann 2")
    assert (go_fish.MAX_QUESTIONS, game.result["reason"]) == (500, "questions")


def test_a_stored_game_plays_as_it_always_has():
    pinned = ([5, 4, 3, 1], 83, "09615fdd55221bae")
    assert played_at_random(GoFish, 4, "pinned") == pinned
