"""The rules of Crazy Eights."""

from functools import partial

import pytest

from cardhall.engine.classics import CrazyEights
from support.kit import ANN, BOB, CY, Players, cards, laid_out, played_at_random

deal = partial(laid_out, CrazyEights)


@pytest.mark.parametrize(("seats", "each"), [(2, 7), (3, 5), (7, 5)])
def test_two_players_get_seven_cards_and_more_get_five(seats, each):
    game = Players(CrazyEights, seats)
    view = game.view(ANN)
    assert (view["sizes"], len(view["discards"])) == ([each] * seats, 1)
    assert (view["pile"], game.turn) == (51 - seats * each, ANN)


def test_a_card_fits_by_rank_or_suit_and_an_eight_names_any_suit():
    game = deal("7C 2H 8S KD", "3C 4C", up="7H")
    eights = {f"play 8S {suit}" for suit in "CDHS"}
    assert game.legal() == {"play 7C", "play 2H", "draw", *eights}
    assert game.refusal("play KD") == "That card does not fit. Play ♥, 7 or an eight."
    assert game.refusal("play 8S") == "That move is not complete."
    assert game.refusal("play 7C H") == game.refusal("pass") == "That is not one of your moves now."


def test_after_an_eight_only_the_named_suit_or_another_eight_fits():
    game = deal("8S 2C", "3S 4D 8H", up="7H").play("play 8S D")
    assert game.heard() == ["Ann played 8♠", "Ann chose ♦"]
    assert {move[:7] for move in game.legal()} == {"play 4D", "play 8H", "draw"}
    assert game.table()["facts"] == [{"text": "Suit to follow: ♦", "suit": "D"}]


def test_an_eight_that_is_turned_up_is_just_its_own_suit():
    assert deal("2H 3C", "4C", up="8H").legal() == {"play 2H", "draw"}


def test_after_one_draw_any_card_that_fits_may_be_played_or_none():
    game = deal("2H 3C", "4C", up="7H", pile="9H ...").play("draw")
    assert (game.heard(ANN), game.heard(BOB)) == (["Ann drew 9♥"], ["Ann drew 1 card"])
    assert game.legal() == {"play 2H", "play 9H", "pass"}
    assert (game.play("pass").turn, game.legal()) == (BOB, {"draw"})


def test_an_empty_pile_is_made_anew_from_the_discards_under_the_top_one():
    game = deal("2H 3C", "4H 5C", up="7H", pile="KS").play("play 2H, play 4H, draw")
    assert (game.view(ANN)["discards"], game.zone("pile")["known"]) == (["4H"], ["2H", "7H"])
    assert game.play("pass, draw").hand(BOB) in (cards("5C 2H"), cards("5C 7H"))


def test_with_nothing_to_draw_a_player_may_pass_at_once():
    game = deal("2H 3C", "4H 5C", up="7H", pile="KS").play("draw, pass")
    assert game.legal() == {"play 4H", "pass"}
    assert game.play("play 4H").legal() == {"play 2H", "draw"}


def test_the_first_with_no_cards_wins_and_the_others_count_what_is_left():
    game = deal("2H 3H", "8C AS KD", "10S JS QC 5D", up="7H", pile="2C 2D ...")
    game.play("play 2H, draw, pass, draw, pass")
    assert game.scores == [0, 0, 0]
    game.play("play 3H")
    assert game.result == {"winners": [ANN], "reason": "out", "scores": [0, 63, 37]}


@pytest.mark.parametrize(("bobs", "winners"), [("4C", [BOB]), ("5D", [ANN, BOB])])
def test_after_300_turns_those_with_the_fewest_points_win(bobs, winners):
    game = deal("2C 3C", bobs, "KC", up="7H", pile="").play(",".join(["pass"] * 299))
    assert not game.result
    assert (game.play("pass").result["winners"], game.result["reason"]) == (winners, "turns")


@pytest.mark.parametrize("card", ["2H", "QH", "AH"])
def test_only_eights_are_special_unless_that_is_asked_for(card):
    game = deal(f"{card} 3C", "4C", "5C", up="7H").play(f"play {card}")
    assert (game.turn, game.view(None)["sizes"]) == (BOB, [1, 1, 1])


def test_a_two_makes_the_next_draw_two_and_miss_a_turn_even_if_they_hold_a_two():
    game = deal("2H 3C", "2S", "5C", up="7H", pile="9D 10D ...", specials=True).play("play 2H")
    assert game.heard(CY) == ["Ann played 2♥", "Bob drew 2 cards", "Bob misses a turn"]
    assert (game.hand(BOB), game.turn) == (cards("2S 9D 10D"), CY)


def test_a_two_draws_through_a_reshuffle_and_no_more_than_there_is():
    game = deal("2H 3C", "4C", up="7H", pile="9D", specials=True).play("play 2H")
    assert game.hand(BOB) == cards("4C 9D 7H")
    game = deal("2H 3C", "4C", up="7H", pile="", specials=True).play("play 2H")
    assert (game.hand(BOB), game.turn) == (cards("4C 7H"), ANN)


def test_an_ace_reverses_and_a_queen_skips_in_the_new_direction():
    game = deal("AH 3C", "4C", "5C", "QH 6C", up="7H", specials=True)
    assert game.play("play AH").turn == 3
    assert (game.play("play QH").turn, game.heard()[-1]) == (BOB, "Cy misses a turn")


def test_between_two_a_queen_gives_another_turn_and_an_ace_does_not():
    game = deal("QH AH 3C", "4C", up="7H", specials=True)
    assert (game.play("play QH").turn, game.play("play AH").turn) == (ANN, BOB)


@pytest.mark.parametrize("card", ["2H", "QH", "AH"])
def test_a_special_card_that_is_turned_up_does_nothing(card):
    game = deal("5H 3C", "4C", "5C", up=card, specials=True)
    assert (game.turn, game.view(None)["sizes"]) == (ANN, [2, 1, 1])
    assert game.play("play 5H").turn == BOB


def test_a_two_as_the_last_card_makes_nobody_draw():
    assert deal("2H", "4C", up="7H", specials=True).play("play 2H").scores == [0, 4]


def test_a_stored_game_plays_as_it_always_has():
    pinned = ([15, 10, 21, 0, 34], 459, "72a80e7f6388066d")
    assert played_at_random(CrazyEights, 5, "pinned", specials=True) == pinned
