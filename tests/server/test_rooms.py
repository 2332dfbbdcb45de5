"""Rooms between games: seats, owners, watchers, chat, passwords and the list."""

import pytest

from cardhall.engine.quick_match.rules import QuickMatch
from cardhall.protocol import limits
from support.clients import play_out, seat_together


def names(client):
    return [seat["name"] for seat in client.room["seats"]]


def test_the_creator_owns_seat_0_and_the_defaults_are_filled_in(hall):
    ann = hall.player("Ann")
    code = ann.ok("create", game="24", options={"difficulty": "Hard"})["room"]
    assert len(code) == 4
    assert (ann.room["you"], ann.room["owner"], ann.room["status"]) == (0, 0, "waiting")
    assert (ann.room["game"], ann.room["options"]["seconds"]) == ("twenty-four", 90)
    bob = hall.player("Bob")
    bob.ok("join", room=f" {code.lower()}")
    assert (names(ann), ann.room["you"], bob.room["you"]) == (["Ann", "Bob"], 0, 1)


def test_what_a_request_causes_comes_before_its_ok(hall):
    ann, _ = hall.table(start=False)
    ann.ok("start")
    assert [message["type"] for message in ann.heard[-3:]] == ["room", "state", "ok"]


def test_each_mistake_has_its_code(hall):
    ann, bob = hall.table(start=False)
    code, cy = ann.room["room"], hall.player("Cy")
    assert hall.connect().refused("rooms") == "hello_first"
    assert hall.connect().refused("hello", protocol=1, name=" aNN") == "name_taken"
    assert cy.refused("create", game="poker") == "no_such_game"
    assert cy.refused("create", game="24", options={"seed": "1"}) == "bad_option"
    assert cy.refused("join", room="AAAA") == "no_such_room"
    assert cy.refused("start") == "not_in_room"
    assert bob.refused("join", room=code) == "already_in_room"
    for kind, fields in [("start", {}), ("add_bot", {"level": "easy"}), ("remove", {"seat": 0})]:
        assert bob.refused(kind, **fields) == "not_owner"
    ann.ok("add_bot", level="easy"), ann.ok("add_bot", level="expert")
    assert cy.refused("join", room=code) == "room_full"
    ann.ok("start")
    assert cy.refused("join", room=code) == "already_started"
    assert ann.refused("set_options", options={}) == "already_started"
    cy.ok("create", game="quick-match")
    assert cy.refused("start") == "too_few_players"


def test_a_player_who_leaves_and_joins_again_can_start(hall):
    ann, bob = hall.table(start=False)
    ann.ok("leave")
    assert (bob.room["you"], bob.room["owner"]) == (0, 0)
    ann.ok("join", room=bob.room["room"])
    bob.ok("start")
    assert ann.state["names"] == ["Bob", "Ann"]


def test_bots_and_watchers_neither_own_a_room_nor_keep_it_open(hall):
    (ann,), eye = hall.table("Ann", start=False), hall.player("Eye")
    ann.ok("add_bot", level="normal")
    eye.ok("join", room=ann.room["room"], watch=True)
    assert (ann.room["watchers"], eye.room["you"]) == (1, None)
    ann.drop()
    assert eye.last("left")["code"] == "closed"
    assert eye.ok("rooms")["rooms"] == []


def test_the_owner_removes_players_and_bots_and_changes_the_options(hall):
    ann, bob = hall.table(start=False)
    ann.ok("add_bot", level="easy")
    ann.ok("remove", seat=1)
    assert (bob.last("left")["code"], bob.closed) == ("removed", False)
    assert ann.room["seats"][1]["level"] == "easy"
    ann.ok("remove", seat=1)
    ann.ok("set_options", options={"seconds": 10})
    assert (names(ann), ann.room["options"]) == (["Ann"], {"seconds": 10})
    assert ann.refused("remove", seat=1) == "bad_request"


def test_a_rematch_has_a_new_deal_and_prompts_that_never_came_before(hall):
    ann, bob = players = hall.table()
    commit = ann.room["commit"]
    play_out(players)
    assert (bob.room["status"], bob.room["commit"] != commit) == ("over", True)
    used = {state["prompt"] or 0 for player in players for state in player.all("state")}
    ann.ok("start")
    assert (ann.view["turns"], ann.state["result"]) == (0, None)
    assert ann.state["prompt"] > max(used)


def test_no_message_holds_a_card_that_its_receiver_may_not_know(hall, caplog):
    caplog.set_level("INFO")
    (ann, bob), eye = hall.table(), hall.player("Eye")
    eye.ok("join", room=ann.room["room"], watch=True)
    ann.act("draw")
    bob.act("draw"), eye.ask("act", prompt=1, action={"type": "draw"}), eye.ok("rooms")
    assert (eye.view["seat"], eye.view["hand"], eye.state["legal"]) == (None, [], [])
    for holder, others in ((ann, [bob, eye]), (bob, [ann, eye])):
        told = repr([other.heard for other in others]) + caplog.text
        assert not [card for card in holder.view["hand"] if repr(card) in told]


def test_chat_reaches_the_room_alone_without_control_characters(hall):
    (ann, bob), cy = hall.table(), hall.player("Cy")
    ann.ok("chat", text=" <b>你好\x1b[2J\u202e ")
    assert bob.all("chat") == [{"type": "chat", "name": "Ann", "text": "<b>你好[2J", "number": 1}]
    assert cy.all("chat") == []


def test_a_hall_can_turn_chat_off(hall):
    hall.restart(chat=False)
    ann, bob = hall.table()
    assert ann.refused("chat", text="hi") == "chat_off"
    assert bob.all("chat") == []


@pytest.mark.parametrize("watch", [False, True])
def test_a_rooms_password_holds_for_players_and_watchers(hall, watch):
    ann, bob = hall.player("Ann"), hall.player("Bob")
    code = ann.ok("create", game="24", password="sesame")["room"]
    assert ann.room["locked"]
    for password in (None, "Sesame"):
        assert bob.refused("join", room=code, watch=watch, password=password) == "wrong_password"
    bob.ok("join", room=code, watch=watch, password="sesame")


def test_sit_takes_an_open_table_that_fits_or_opens_one(hall):
    hall.player("Lock").ok("create", game="24", password="sesame")

    def sit(name, **wishes):
        return hall.player(name).ok("sit", game="24", **wishes)["room"]

    pair = sit("Ann", seats=2)
    turns = sit("Bob", options={"mode": "turns"})
    assert turns != pair
    assert [sit("Cy"), sit("Di")] == [pair, turns]


def test_the_list_has_joinable_rooms_first_and_200_at_most(hall):
    hall.table()
    for number in range(limits.MAX_ROOMS_LISTED):
        seat_together([hall.player(f"P{number}")], start=False)
    listed = hall.player("Eye").ok("rooms")["rooms"]
    assert [room["status"] for room in listed] == ["waiting"] * 200


def test_the_list_follows_changes_until_it_is_told_to_stop(hall):
    eye = hall.player("Eye")
    eye.ok("rooms", follow=True)
    ann, _ = hall.table(start=False)
    hall.wait(1)
    assert [len(push["rooms"][0]["seats"]) for push in eye.all("rooms")] == [2]
    eye.ok("rooms", follow=False)
    ann.ok("start")
    hall.wait(1)
    assert len(eye.all("rooms")) == 1


@pytest.mark.parametrize("by_the_clock", [False, True])
def test_a_fault_in_one_room_ends_that_room_only(hall, monkeypatch, by_the_clock):
    (ann, bob), (cy,) = hall.table(), hall.table("Cy", "24")
    monkeypatch.setattr(QuickMatch, "play", lambda *_: 1 / 0)
    if by_the_clock:
        hall.wait(61)
    else:
        assert ann.act("draw")["code"] == "internal"
    assert [player.last("left")["code"] for player in (ann, bob)] == ["failed", "failed"]
    assert cy.act("draw")["type"] == "ok"
    assert [game["result"] for game in ann.ok("history")["games"]] == [None]
