"""Matches, head starts and larger tables."""

import pytest

from cardhall.engine.twenty_four.rules import TwentyFour
from support.clients import check_message
from support.evenings import PHONE, family, wake, win


def standing(client):
    return {row["name"]: row["match_wins"] for row in client.room["tally"]}


def play(winner, players):
    next(each for each in players if each.room["you"] == each.room["owner"]).ok("start")
    win(winner, players)


def test_a_match_is_won_through_a_restart_and_the_next_begins_at_nought(hall):
    ann, bob = family(hall, "Ann Bob", games=1)
    ann.ok("set_options", match=2)
    assert (bob.room["match"], standing(bob)) == (2, {"Ann": 0, "Bob": 0})
    play(bob, [ann, bob]), play(ann, [ann, bob])
    hall.restart()
    ann, bob = players = [wake(hall, ann), wake(hall, bob)]
    ann.ok("set_options", match=2, game="quick-match"), ann.ok("set_options", game="24")
    ann.ok("set_options", options={"rounds": 1})
    assert "match_winner" not in bob.room
    play(bob, players)
    check_message(ann.room)
    assert (ann.room["match_winner"], standing(ann)) == ("Bob", {"Bob": 2, "Ann": 1})
    ann.ok("start")
    hall.restart()
    ann, bob = players = [wake(hall, ann), wake(hall, bob)]
    win(ann, players)
    assert ("match_winner" in ann.room, standing(ann)) == (False, {"Ann": 1, "Bob": 0})
    assert [row["wins"] for row in ann.room["tally"]] == [3, 2]


def test_players_who_get_there_together_play_on_and_a_draw_counts_for_nobody(hall, monkeypatch):
    ann, bob = players = family(hall, "Ann Bob")
    ann.ok("set_options", match=1)
    for winners, wins in ([], 0), ([0, 1], 1):
        with monkeypatch.context() as patch:
            patch.setattr(TwentyFour, "winners", staticmethod(lambda _, seats=winners: seats))
            play(ann, players)
        assert ("match_winner" in ann.room, standing(ann)) == (False, {"Ann": wins, "Bob": wins})
    play(bob, players)
    assert ann.room["match_winner"] == "Bob"


def test_someone_who_leaves_keeps_their_wins_and_games_alone_do_not_count(hall):
    ann, bob = family(hall, "Ann Bob")
    ann.ok("set_options", match=2)
    play(bob, [ann, bob]), bob.ok("leave")
    play(ann, [ann]), play(ann, [ann])
    bob.ok("join", room=ann.room["room"])
    assert standing(bob) == {"Bob": 1, "Ann": 0}


@pytest.mark.parametrize(("changes", "wins"), [([5], 2), ([2], 0), ([0, 3], 0)])
def test_a_match_can_be_made_longer_but_not_won_by_making_it_shorter(hall, changes, wins):
    ann, bob = players = family(hall, "Ann Bob")
    ann.ok("set_options", match=3)
    play(ann, players), play(ann, players)
    assert bob.refused("set_options", match=9) == "not_owner"
    for match in changes:
        ann.ok("set_options", match=match)
    assert ("match_winner" in bob.room, standing(bob)["Ann"]) == (False, wins)


def cards_told(client):
    """Return the cards in all the client's states so far."""
    parts = [part for state in client.all("state") for part in (state["view"], *state["events"])]
    return {card for part in parts for card in part.get("cards", [])}


def test_each_sees_the_cards_when_the_longer_head_starts_are_over(hall):
    mum, kid, tot = players = family(hall, "Mum Kid Tot")
    eye = hall.player("Eye")
    eye.ok("join", room=mum.room["room"], watch=True)
    options = {"rounds": 1, "seconds": 60}
    mum.ok("set_options", head_starts={"Kid": 10, "Tot": 30}, options=options), mum.ok("start")
    assert [seat.get("head_start") for seat in eye.room["seats"]] == [None, 10, 30]
    for player in players:
        player.act("draw")
    check_message(tot.state), check_message(mum.state)
    assert [len(cards_told(each)) for each in (tot, kid, mum, eye)] == [4, 0, 0, 0]
    assert (mum.view["head_start"], mum.view["stars"], mum.state["clock"]) == (True, None, 20)
    assert mum.act(**tot.solution())["code"] == "not_your_turn"
    prompt = tot.state["prompt"]
    hall.wait(21)
    assert [len(cards_told(each)) for each in (tot, kid, mum, eye)] == [4, 4, 0, 0]
    hall.restart()
    mum, kid, tot = (wake(hall, each) for each in players)
    assert (mum.view["cards"], len(kid.view["cards"])) == ([], 4)
    hall.wait(10)
    assert (mum.view["cards"], "head_start" in mum.view) == (tot.view["cards"], False)
    assert (tot.state["prompt"], tot.state["clock_total"]) == (prompt, 60)
    hall.wait(5)
    mum.answer()
    (game,) = mum.ok("history")["games"]
    assert (game["rated"], mum.last("proof")["rules"]) == (False, 4)
    assert "head_starts" not in mum.room["options"]
    (efforts,) = (played["efforts"] for played in mum.ok("review")["rounds"])
    assert [effort["outcome"] for effort in efforts] == ["solved", "beaten", "beaten"]
    assert [effort["text"].split()[2][:3] for effort in efforts] == ["0:0", "0:1", "0:3"]


def test_a_bot_waits_too_and_giving_up_ends_the_head_start(hall):
    (kid,) = family(hall, "Kid")
    kid.ok("add_bot", level="expert"), kid.ok("set_options", head_starts={"Kid": 300})
    kid.ok("start"), kid.act("draw"), hall.wait(290)
    assert (kid.view["waiting"], kid.view["round"]) == ([0], 1)
    kid.act("pass")
    assert kid.view["waiting"] == [1]
    hall.wait(2)
    assert kid.state["result"]


def test_a_head_start_is_only_for_a_race_and_a_refusal_changes_nothing(hall):
    mum, kid = players = family(hall, "Mum Kid")
    assert mum.refused("set_options", head_starts={"Dad": 5}, match=3) == "bad_option"
    assert mum.refused("set_options", head_starts={"Kid": -5}) == "bad_request"
    assert mum.refused("set_options", head_starts={"Kid": 5}, game="hearts") == "bad_option"
    assert (kid.room["game"], "match" in kid.room) == ("twenty-four", False)
    mum.ok("set_options", head_starts={"Kid": 5})
    mum.ok("set_options", options={"rounds": 1, "mode": "turns"})
    assert "head_start" not in kid.room["seats"][1]
    play(mum, players)
    assert (mum.ok("history")["games"][0]["rated"], mum.last("proof")["rules"]) == (True, 1)


def test_eight_sit_only_where_that_is_asked_for(hall):
    ann, *_ = players = family(hall, "Ann Bob Cy Di")
    code, fifth = ann.room["room"], hall.player("Ed", **PHONE)
    assert fifth.refused("join", room=code) == ann.refused("add_bot", level="easy") == "room_full"
    assert [ann.refused("set_options", seats=n) for n in (9, 3)] == [
        "bad_option",
        "too_many_players",
    ]
    ann.ok("set_options", seats=8)
    hall.restart()
    ann, *_ = players = [wake(hall, each) for each in players]
    assert hall.player("Bare").ok("sit", game="24")["room"] != code
    players += [hall.player(name, **PHONE) for name in ("Ed", "Flo", "Gus", "Hal")]
    assert {each.ok("sit", game="24", seats=8)["room"] for each in players[4:]} == {code}
    assert ann.refused("add_bot", level="easy") == "room_full"
    play(players[7], players)
    assert (ann.state["result"]["winners"], ann.room["max_seats"]) == ([7], 8)
    players[7].ok("leave"), ann.ok("set_options", game="crazy-eights")
    assert "max_seats" not in ann.room
    ann.ok("set_options", game="24")
    assert ann.room["max_seats"] == 8
