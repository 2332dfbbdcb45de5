"""Whoever comes back is told what they missed: the chat, and the moves that were made for them."""

import pytest

from cardhall.protocol import limits
from support.clients import check_message, play_out, seat_together


def recent(client):
    (push,) = [room for room in client.all("room") if "chat" in room] or [{"chat": []}]
    return [(line["number"], line["name"], line["text"]) for line in push["chat"]]


def test_a_reload_brings_back_the_chat_with_what_was_said_meanwhile(hall):
    ann, bob = hall.table()
    ann.ok("chat", text="hi"), ann.drop(), bob.ok("chat", text="where are you?")
    ann = hall.back(ann)
    check_message(ann.room)
    assert recent(ann) == [(1, "Ann", "hi"), (2, "Bob", "where are you?")]
    assert ([line["number"] for line in bob.all("chat")], recent(bob)) == ([1, 2], [])


@pytest.mark.parametrize("watch", [False, True])
def test_nobody_reads_what_was_said_before_they_first_came(hall, watch):
    (ann,), eye = hall.table("Ann", start=False), hall.player("Eye")
    ann.ok("chat", text="a secret")
    for _ in range(6):  # beyond the rate at which a room tells of its watchers
        eye.ok("join", room=ann.room["room"], watch=watch), eye.ok("leave")
    assert recent(eye) == []
    ann.ok("chat", text="come back")
    eye = hall.back(eye)
    eye.ok("join", room=ann.room["room"], watch=watch)
    assert recent(eye) == [(2, "Ann", "come back")]


@pytest.mark.parametrize(("length", "kept"), [(5, limits.MAX_RECENT_CHAT_LINES), (500, 10)])
def test_only_the_last_lines_are_kept(hall, length, kept):
    ann, _ = hall.table(seconds=0)
    for _ in range(40):
        ann.ok("chat", text="x" * length), hall.wait(0.25)
    assert [number for number, *_ in recent(hall.back(ann))] == list(range(41 - kept, 41))


@pytest.mark.parametrize("restarted", [False, True])
def test_one_who_comes_back_is_told_what_the_stand_in_played(hall, restarted):
    hall.restart(seed="no early flush")
    ann, bob = hall.table(seconds=0)
    ann.drop(), hall.wait(32)
    discarded = bob.view["discards"][-1]
    if restarted:
        hall.restart()
    ann, bob, eye = hall.back(ann), hall.back(bob), hall.player("Eye")
    eye.ok("join", room=ann.room["room"], watch=True)
    check_message(ann.state)
    drew, put_down = ann.state["missed"]
    assert drew["card"] in [*ann.view["hand"], discarded]
    assert put_down == {"type": "discarded", "seat": 0, "card": discarded}
    assert not any("missed" in state for other in (bob, eye) for state in other.all("state"))
    bob.move(), bob.move()
    assert "missed" not in ann.state
    ann.move()
    assert "missed" not in hall.back(ann).state


def test_the_end_of_a_game_that_was_slept_through_has_the_last_moves_missed(hall):
    ann, bob = players = [hall.player(name, hold=True) for name in ("Ann", "Bob")]
    seat_together(players, "24", rounds=2)
    ann.drop()
    while not bob.state["result"]:
        bob.move(), hall.wait(31), bob.move()
    state = hall.back(ann).state
    assert state["result"] == bob.state["result"]
    assert state["missed"] == [{"type": "passed", "seat": 0, "away": True}] * 2


def test_a_long_absence_is_cut_to_its_last_events(hall, monkeypatch):
    monkeypatch.setattr(limits, "MAX_MISSED_EVENTS", 1)
    hall.restart(seed="no early flush")
    ann, _ = hall.table(seconds=0)
    ann.drop(), hall.wait(32)
    assert [event["type"] for event in hall.back(ann).state["missed"]] == ["discarded"]


def test_nobody_wins_a_game_in_which_all_passed_every_hand(hall):
    ann, _ = players = hall.table(game="24", rounds=2)
    play_out(players)
    assert ann.state["result"]["winners"] == [0, 1]
    assert [(row["wins"], row["games"]) for row in ann.room["tally"]] == [(0, 1)] * 2
    assert [(row["wins"], row["games"]) for row in ann.ok("leaderboard")["ratings"]] == [(0, 1)] * 2
