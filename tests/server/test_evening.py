"""A room's evening: its tally, switching its game, the first turn, and each guest's language."""

import pytest

from cardhall.engine.quick_match.rules import QuickMatch
from support.clients import check_message, play_out, seat_together


def table(hall, names="Ann Bob", start=True):
    players = [hall.player(name, can=["switch", "fly"]) for name in names.split()]
    seat_together(players, "24", start, rounds=1)
    return players


def win(winner, players):
    for player in players:
        player.act("draw")
    winner.answer()


def tally(client):
    return [(row["name"], row["seat"], row["wins"], row["games"]) for row in client.room["tally"]]


def test_the_tally_lasts_through_a_drop_a_switch_and_a_restart(hall):
    ann, bob = table(hall)
    assert "tally" not in ann.room
    win(bob, [ann, bob])
    bob.drop()
    assert tally(ann) == [("Bob", None, 1, 1), ("Ann", 0, 0, 1)]
    bob = hall.player("Robert", token=bob.token, can=["switch"])
    bob.ok("join", room=ann.room["room"])
    ann.ok("set_options", game="quick-match"), ann.ok("start")
    hall.restart()
    players = ann, bob = hall.back(ann), hall.back(bob)
    play_out(players)
    check_message(ann.room)
    wins = [int(seat in ann.state["result"]["winners"]) for seat in (0, 1)]
    assert sorted(tally(bob)) == [("Ann", 0, wins[0], 2), ("Robert", 1, 1 + wins[1], 2)]
    assert ann.room["games_played"] == 2


def test_a_switch_sends_away_only_those_who_cannot_follow(hall):
    ann, bob = table(hall)
    win(ann, [ann, bob])
    code, old, eye = ann.room["room"], hall.player("Old"), hall.player("Eye")
    old.ok("join", room=code), eye.ok("join", room=code, watch=True)
    assert ann.refused("set_options", game="quick-match", options={"rounds": 1}) == "bad_option"
    assert old.last("left") is None
    ann.ok("set_options", game="Quick Match")
    assert [(c.heard[-1]["code"], c.room["game"]) for c in (old, eye)] == [
        ("away", "twenty-four")
    ] * 2
    assert (bob.room["game"], bob.room["options"]) == ("quick-match", {"seconds": 60})
    assert hall.back(bob).state is None
    old.ok("join", room=code)


def test_a_switch_to_a_game_with_too_few_seats_changes_nothing(hall, monkeypatch):
    monkeypatch.setattr(QuickMatch, "seat_counts", range(2, 3))
    ann, _, cy = table(hall, "Ann Bob Cy", start=False)
    assert ann.refused("set_options", game="quick-match", rotate=True) == "too_many_players"
    assert ann.refused("set_options") == "bad_request"
    ann.ok("set_options", game="24")
    assert (cy.room["options"]["rounds"], "rotate" in cy.room) == (1, False)


def test_the_first_turn_goes_round_and_the_salts_go_with_their_seats(hall):
    ann, _, _ = players = table(hall, "Ann Bob Cy", start=False)
    ann.ok("set_options", rotate=True)
    for first in ("Ann", "Bob", "Cy", "Ann"):
        for player in players:
            player.ok("salt", commit=player.room["commit"], salt=player.name)
        ann.ok("start")
        assert (ann.state["names"][0], ann.room["owner"]) == (first, ann.view["seat"])
        win(ann, players)
        assert ann.last("proof")["salts"] == ann.state["names"]
    assert tally(ann)[0] == ("Ann", 0, 4, 4)


def test_a_watcher_takes_a_free_seat_between_games(hall):
    (ann, bob), eye = table(hall), hall.player("Eye")
    eye.ok("join", room=ann.room["room"], watch=True)
    assert (eye.refused("take_seat"), bob.refused("take_seat")) == (
        "already_started",
        "bad_request",
    )
    win(ann, [ann, bob])
    eye.ok("take_seat")
    assert (eye.room["you"], ann.room["watchers"]) == (2, 0)


@pytest.mark.parametrize(
    ("wishes", "sent"),
    [
        ({}, True),
        ({"options": {"stars": "any"}}, False),
        ({"options": {"operations": "all", "stars": 1}}, True),
        ({"ordinary": True}, False),
        ({"ordinary": True, "options": {"stars": 1}}, True),
    ],
)
def test_sit_matches_options_that_a_room_leaves_out(hall, wishes, sent):
    code = seat_together([hall.player("Kid")], "24", start=False, stars=1)
    assert (hall.player("Ann").ok("sit", game="24", **wishes)["room"] == code) == sent


@pytest.mark.parametrize(("options", "version"), [({"stars": "any"}, 1), ({"stars": 2}, 2)])
def test_only_a_game_with_the_later_options_has_the_later_rules(hall, options, version):
    (ann,) = hall.table("Ann", "24", rounds=1, **options)
    play_out([ann])
    assert (ann.last("proof")["rules"], "stars" in ann.room["options"]) == (version, version == 2)


def test_a_language_counts_from_its_own_hello(hall):
    (ann, _), guest = hall.table(), hall.connect()
    guest.send({"type": "hello", "protocol": 2, "name": "Di", "language": "tlh, en_XA"})
    hall.wait(1)
    assert ann.act("draw")["type"] == "ok"
    assert (guest.heard[0]["code"], guest.heard[0]["message"][0]) == ("wrong_version", "⟦")
    assert guest.ok("hello", protocol=1, name="Di", language="en-XA")["language"] == "en-XA"
    assert guest.ask("leave")["message"][0] == "⟦"
    assert ann.act("draw")["message"].startswith("You hold")
    assert guest.ok("language", language="Klingon")["language"] == "en"
    assert guest.ask("leave")["message"].startswith("You are not")
