"""The rules of Hearts. test_open_spiel.py has them refereed too."""

from functools import partial
from random import Random

import pytest

from cardhall.engine.classics import Hearts
from cardhall.engine.kit import RANKS
from support.kit import ANN, BOB, CY, DI, Players, cards, laid_out, played_at_random

deal = partial(laid_out, Hearts, passing=False)
CLUBS, DIAMONDS, HEARTS, SPADES = (" ".join(rank + suit for rank in RANKS) for suit in "CDHS")


def trick(game, played):
    return game.play(",".join(f"play {card}" for card in played.split()))


def playable(game):
    return {move.removeprefix("play ") for move in game.legal()}


def finish_hand(game):
    rng = Random(0)
    game.play_any(rng)
    while all(event["type"] != "hand_over" for event in game.events):
        game.play_any(rng)


def test_cards_are_passed_on_then_back_then_across_and_then_kept():
    game = Players(Hearts, 4, target=500)
    for taker in (BOB, DI, CY, None, BOB):
        assert game.view(None)["sizes"] == [13] * 4
        if taker is None:
            assert game.legal() == {"play 2C"}
        else:
            given = [sorted(game.hand(seat))[:3] for seat in range(4)]
            for seat in (CY, ANN, DI, BOB):
                game.play("pass " + " ".join(given[seat]), seat)
            for seat in range(4):
                assert {*given[seat]} < game.hand((seat + taker) % 4)
        finish_hand(game)


def test_nobody_sees_what_they_get_until_all_have_passed():
    game = deal(CLUBS, DIAMONDS, HEARTS, SPADES, passing=True)
    assert len(game.legal(ANN)) == 286
    game.play("pass KC 2C AC", ANN).play("pass 2H 3H 4H", CY).play("pass 2S 3S 4S", DI)
    assert (game.hand(BOB), game.zone("passed:0", BOB)["cards"]) == (cards(DIAMONDS), [])
    assert game.refusal("pass 3C 4C 5C", ANN) == "It is not your turn."
    game.play("pass 2D 3D 4D", BOB)
    assert game.heard(BOB)[1:4] == [
        "Bob got 2♣ A♣ K♣ from Ann",
        "Cy got 2♦ 3♦ 4♦ from Bob",
        "Di got 3 cards from Cy",
    ]
    assert (game.turn, playable(game)) == (BOB, {"2C"})


@pytest.mark.parametrize("move", ["2C 3C", "2C 3C 4C 5C", "2C 2C 3C", "2C 3C 2D"])
def test_a_pass_is_three_cards_of_ones_own(move):
    assert deal(CLUBS, DIAMONDS, HEARTS, SPADES, passing=True).refusal(f"pass {move}", ANN)


def test_the_two_of_clubs_leads_and_the_others_follow_suit_if_they_can():
    game = deal("3C 4D", "2C AC", "4C KC 5D", "6D 7S")
    assert (game.turn, game.refusal("play AC")) == (BOB, "The two of clubs leads the first trick.")
    assert playable(trick(game, "2C")) == cards("4C KC")
    assert game.refusal("play 5D") == "You have ♣, so you must follow suit."
    assert playable(trick(game, "4C")) == cards("6D 7S")


def test_the_highest_card_of_the_suit_takes_the_trick_and_leads_and_aces_are_high():
    game = trick(deal("2C 2D", "KC 3D", "AC 4D", "AD AS"), "2C KC AC AS")
    assert (game.heard()[-1], game.turn) == ("Cy took the trick. Points in it: 0", CY)
    assert game.zone("won:2")["count"] == 4


def test_no_points_on_the_first_trick_unless_there_is_nothing_else():
    game = trick(deal("2C 3C", "QS 2H 3D", "3H 4H", "4C 5C"), "2C")
    assert playable(game) == {"3D"}
    assert game.refusal("play QS") == "No points may be played on the first trick."
    assert playable(trick(game, "3D")) == cards("3H 4H")


@pytest.mark.parametrize(("thrown", "may_lead"), [("2D", "3D"), ("2H", "3D AH"), ("QS", "3D AH")])
def test_no_heart_is_led_until_a_heart_or_the_queen_has_been_played(thrown, may_lead):
    game = deal("2C 3C 4D", "AC KC 3D AH", "4C 2D 2H QS", "5C 6C 5D")
    trick(game, f"2C AC 4C 5C KC {thrown} 6C 3C")
    assert playable(game) == cards(may_lead)


@pytest.mark.parametrize(("left", "may_lead"), [("2H AH", "2H AH"), ("2H QS", "QS")])
def test_a_heart_is_led_early_only_from_a_hand_of_nothing_else(left, may_lead):
    game = trick(deal("2C 2D", f"AC {left}", "3C 3D", "4C 4D"), "2C AC 3C 4C")
    assert playable(game) == cards(may_lead)


def test_a_heart_is_one_point_and_the_queen_thirteen():
    clubs, spades = CLUBS.replace("AC", "AS"), SPADES.replace("AS", "AC")
    game = deal(clubs, DIAMONDS, HEARTS, spades, deals=1)
    trick(game, "2C 2D 2H AC  2S AS 3D 3H")
    assert game.scores == [0] * 4
    finish_hand(game)
    assert game.result == {"winners": [BOB, CY], "reason": "deals", "scores": [25, 0, 0, 1]}


def test_whoever_takes_all_the_points_gives_26_to_each_of_the_others():
    game = deal(DIAMONDS, CLUBS, HEARTS, SPADES)
    finish_hand(game)
    assert game.heard()[-1] == "Bob took all the points: the others get 26 each!"
    assert (game.scores, game.result) == ([26, 0, 26, 26], None)


@pytest.mark.parametrize(
    ("options", "hands", "reason"),
    [({}, 2, "target"), ({"target": 52}, 2, "target"), ({"target": 100, "deals": 3}, 3, "deals")],
)
def test_the_lowest_wins_when_someone_reaches_the_target(options, hands, reason):
    game = deal(DIAMONDS, CLUBS, HEARTS, SPADES, **options)
    for _ in range(hands):
        finish_hand(game)
    scores = [26 * hands, 0, 26 * hands, 26 * hands]
    assert game.result == {"winners": [BOB], "reason": reason, "scores": scores}


def test_a_stored_game_plays_as_it_always_has():
    pinned = ([40, 55, 9, 0], 220, "2bc2f7f593334544")
    assert played_at_random(Hearts, 4, "pinned") == pinned
