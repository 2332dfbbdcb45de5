"""Moves in a game of the kit: reading and refusing them, their clock, and what the table shows."""

import pytest

from cardhall.engine.classics import CrazyEights, GinRummy, GoFish, Hearts
from cardhall.engine.game import Refused
from cardhall.engine.kit.kit_game import KitGame
from support.kit import ANN, BOB, CY, DI, Players, laid_out


def zones(table):
    return {zone["id"]: zone for zone in table["zones"]}


def first_trick():
    game = laid_out(Hearts, "2C 2D", "KC 3D", "AC 4D", "3C AS", passing=False)
    return game.play("play 2C, play KC, play AC, play 3C")


@pytest.mark.parametrize(
    ("sent", "read"),
    [
        ({"card": "th", "suit": "♠", "note": "?"}, {"card": "10H", "suit": "S"}),
        ({"cards": ["q♠", "2c", "AH"], "card": None}, {"cards": ["2C", "AH", "QS"]}),
        ({"rank": "q", "seat": 1}, {"rank": "Q", "seat": 1}),
    ],
)
def test_a_move_is_stored_in_one_spelling(sent, read):
    assert KitGame.parse_action({"type": "play", **sent}) == {"type": "play", **read}


@pytest.mark.parametrize(
    "fields",
    [{"seat": True}, {"seat": 1.0}, {"seat": -1}, {"seat": "1"}, {"rank": 7}, {"rank": "7" * 999}],
)
def test_a_move_that_only_looks_like_a_legal_one_is_refused(fields):
    game = laid_out(GoFish, "7C", "2C").game
    with pytest.raises(Refused) as refused:
        game.play(ANN, game.parse_action({"type": "ask", "seat": 1, "rank": "7"} | fields))
    assert refused.value.code == "illegal_move"


def test_a_refusal_is_the_same_wherever_another_card_is():
    game = laid_out(CrazyEights, "2C", "3H", up="7H", pile="4H ...")
    assert game.refusal("play 3H") == game.refusal("play 4H") == "You do not hold that card."
    assert game.refusal("play 3H", BOB) == "It is not your turn."


def test_what_a_seat_is_given_is_its_own_to_change():
    game = Players(Hearts, 4).game
    before = str([game.legal(ANN), game.view(ANN)])
    legal, view = game.legal(ANN), game.view(ANN)
    for part in (legal[0]["cards"], legal[1], view["hand"], view["scores"], view["options"]):
        part.clear()
    view["facts"]["lacks"].clear(), view["zones"]["hand:0"]["cards"].clear()
    assert str([game.legal(ANN), game.view(ANN)]) == before


def test_seats_that_move_at_once_keep_their_decisions_and_share_one_clock():
    game = Players(Hearts, 4, seconds=30).game
    decisions, timer = game.decisions(), game.timer()
    assert ([*decisions], timer.seconds) == ([ANN, BOB, CY, DI], 30)
    for seat in (CY, ANN, DI):
        game.play(seat, game.legal(seat)[0])
        del decisions[seat]
        assert (game.decisions(), game.timer(), game.legal(seat)) == (decisions, timer, [])
    game.play(BOB, game.legal(BOB)[0])
    assert game.timer() != timer and len(game.decisions()) == 1


def test_a_seat_that_moves_again_has_a_new_decision_though_its_moves_are_the_same():
    game = laid_out(GoFish, "7C", "7D 2C")
    before = game.legal(), game.game.decisions(), game.game.timer().purpose
    game.play("ask Bob 7")
    after = game.legal(), game.game.decisions(), game.game.timer().purpose
    assert [one == other for one, other in zip(before, after, strict=True)] == [True, False, False]


def test_no_clock_means_no_timer_and_a_time_out_is_announced():
    game = Players(GinRummy, 2, seconds=0)
    assert game.game.timer() is None
    assert game.play("pass", by="clock").heard() == ["Ann ran out of time", "Ann passed"]


def test_a_finished_trick_is_a_still_whose_time_the_clock_does_not_take_away():
    game = first_trick()
    table = game.table(BOB)
    (still,) = table["stills"]
    assert zones(still)["trick"]["by"] == {"2C": ANN, "KC": BOB, "AC": CY, "3C": DI}
    assert [line["text"][:10] for line in still["lines"]] == ["Di played ", "Cy took th"]
    assert (zones(table)["trick"]["count"], table["lines"]) == (0, [])
    assert [travel["target"] for travel in still["moved"] + table["moved"]] == ["trick", "won:2"]
    assert game.game.timer().seconds == 60 + still["seconds"] == 60 + game.view(BOB)["pause"]
    assert game.play("play 4D").table(BOB)["stills"] == []


def test_a_newcomer_gets_the_table_without_the_last_move():
    game = first_trick()
    table = game.game.table(BOB, game.names, with_news=False)
    assert (table["stills"], table["moved"], table["prompt"]) == ([], [], "Waiting for Cy")


def test_the_table_offers_each_legal_move_in_order_and_says_why_other_cards_are_in_none():
    table = laid_out(CrazyEights, "2H KD 7C", "3H", up="7H").table(ANN)
    assert table["moves"] == [
        {"text": "Play 2♥", "cards": ["2H"]},
        {"text": "Play 7♣", "cards": ["7C"]},
        {"text": "Draw", "cards": [], "zone": "pile"},
    ]
    assert table["why_not"] == {"KD": "That card does not fit. Play ♥, 7 or an eight."}
    assert zones(table)["hand:0"]["groups"] == [["2H", "7C", "KD"]]


def test_a_move_that_names_a_rank_goes_with_the_cards_of_that_rank():
    moves = laid_out(GoFish, "7C 2D 7H", "3H").table(ANN)["moves"]
    assert moves[0] == {"text": "Ask Bob for 7", "seat": BOB, "rank": "7", "cards": ["7C", "7H"]}


def test_the_hands_are_opened_at_the_end_on_the_table_and_not_in_the_view():
    game = laid_out(CrazyEights, "2H", "KD 8C", up="7H").play("play 2H")
    bobs = zones(game.table(ANN))["hand:1"]
    assert (bobs["groups"], bobs["caption"]) == ([["8C", "KD"]], "Points: 60")
    assert game.zone("hand:1", ANN)["cards"] == zones(game.table(ANN))["pile"]["groups"] == []
