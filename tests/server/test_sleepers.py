"""Players whose phones sleep: nobody is put out unwarned, and whoever is put out is told why."""

import pytest

from cardhall.engine.quick_match.rules import QuickMatch
from cardhall.protocol import limits
from cardhall.server.rooms import holds
from support.clients import check_message, play_out
from support.evenings import PHONE, family, names, tally, wake, win
from support.meets import Meeting


def why_put_out(hall, client):
    back = wake(hall, client)
    notice, welcome = back.heard
    check_message(notice)
    assert (notice["code"], welcome["room"]) == ("put_out", None)
    assert wake(hall, client).last("notice") is None
    return notice["message"]


def listed(client):
    return [room["room"] for room in client.ok("rooms")["rooms"]]


def test_the_owner_is_asked_before_a_game_starts_without_someone(hall):
    ann, bob, cy = family(hall, "Ann Bob Cy")
    bob.drop()
    refusal = ann.ask("start", everyone=True)
    assert (refusal["code"], refusal["message"]) == ("players_away", "Bob is away.")
    cy.drop()
    assert ann.ask("start", everyone=True)["message"] == "Bob and Cy are away."
    assert ann.refused("start", everyone=True, games_played=1) == "stale"
    wake(hall, bob), wake(hall, cy)
    ann.ok("start", everyone=True)


@pytest.mark.parametrize("restarted", [False, True])
def test_a_sleeper_sits_a_game_out_watches_it_and_has_their_seat_and_score_again(hall, restarted):
    ann, bob, cy = family(hall, "Ann Bob Cy", games=1)
    ann.ok("salt", commit=ann.room["commit"], salt="Ann's"), ann.drop()
    bob.ok("start")
    assert (names(bob), bob.room["sitting_out"]) == (["Bob", "Cy"], ["Ann"])
    if restarted:
        hall.restart()
        bob, cy = wake(hall, bob), wake(hall, cy)
    assert hall.connect().refused("hello", protocol=1, name="Ann") == "name_taken"
    ann = hall.player("Somebody", token=ann.token, **PHONE)
    check_message(ann.room)
    assert (ann.name, ann.room["you"], ann.view["seat"]) == ("Ann", None, None)
    assert (ann.room["commit"], ann.room["watchers"], ann.room["owner"]) == (None, 0, 0)
    assert (tally(ann)["Ann"], "tally" in bob.room) == ((1, 1), False)
    assert ann.refused("take_seat") == "bad_request"
    ann.ok("chat", text="go on")
    win(cy, [bob, cy])
    assert (ann.state["result"], ann.last("proof")) == (cy.state["result"], None)
    assert bob.last("proof")["salts"] == ["", ""]
    assert (names(ann), ann.room["you"], ann.room["owner"]) == (["Ann", "Bob", "Cy"], 0, 0)
    assert tally(ann) == {"Ann": (1, 1), "Bob": (0, 2), "Cy": (1, 2)}
    assert "sitting_out" not in ann.room
    ann.ok("start", everyone=True)


def test_one_who_sits_out_sees_no_hidden_card_and_may_sleep_again(hall):
    ann, bob, cy = family(hall, "Ann Bob Cy", "quick-match")
    cy.drop(), ann.ok("start")
    cy = wake(hall, cy)
    ann.act("draw")
    assert (cy.view["hand"], cy.state["events"][0]["card"]) == ([], None)
    cy.drop(), hall.wait(2 * limits.SEAT_HOLD_SECONDS), play_out([ann, bob])
    assert [seat["connected"] for seat in ann.room["seats"]] == [True, True, False]
    assert wake(hall, cy).room["you"] == 2


def test_one_who_sits_out_may_leave_or_be_removed(hall):
    ann, bob, cy, di = family(hall, "Ann Bob Cy Di")
    bob.drop(), cy.drop(), ann.ok("start")
    wake(hall, bob).ok("leave")
    assert ann.room["sitting_out"] == ["Cy"]
    ann.ok("remove", watcher="cy")
    assert why_put_out(hall, cy) == "The room's owner has removed you."
    win(ann, [ann, di])
    assert names(ann) == ["Ann", "Di"]


@pytest.mark.parametrize("restarted", [False, True])
def test_if_all_who_play_leave_the_room_stays_for_the_one_who_sat_out(hall, restarted):
    ann, bob = family(hall, "Ann Bob", games=1)
    ann.drop(), bob.ok("start"), bob.act("draw")
    commit, prompt = bob.room["commit"], bob.state["prompt"]
    bob.ok("leave")
    if restarted:
        hall.restart()
    ann = wake(hall, ann)
    assert (ann.room["status"], names(ann), ann.room["owner"]) == ("over", ["Ann"], 0)
    assert (ann.state, tally(ann)) == (None, {"Ann": (1, 1), "Bob": (0, 1)})
    assert [bool(game["result"]) for game in ann.ok("history")["games"]] == [False, True]
    ann.ok("start")
    assert ann.room["commit"] != commit
    assert ann.state["prompt"] > prompt


def test_the_first_turn_goes_round_past_a_sleeper(hall):
    ann, bob, cy = family(hall, "Ann Bob Cy", games=1)
    ann.ok("set_options", rotate=True), bob.drop(), ann.ok("start")
    assert ann.state["names"] == ["Cy", "Ann"]
    win(ann, [ann, cy]), wake(hall, bob), ann.ok("start")
    assert ann.state["names"] == ["Ann", "Bob", "Cy"]


def test_a_switch_counts_a_sleepers_seat_and_tells_one_who_cannot_follow(hall, monkeypatch):
    monkeypatch.setattr(QuickMatch, "seat_counts", range(2, 3))
    (ann, bob), old = family(hall, "Ann Bob"), hall.player("Old", hold=True)
    old.ok("join", room=ann.room["room"]), old.drop(), bob.drop()
    hall.restart()
    ann = wake(hall, ann)
    ann.ok("add_bot", level="easy")
    assert ann.refused("set_options", game="quick-match") == "too_many_players"
    ann.ok("remove", seat=3), ann.ok("set_options", game="quick-match")
    assert names(ann) == ["Ann", "Bob"]
    assert "plays Quick Match next" in why_put_out(hall, old)


@pytest.mark.parametrize("restarted", [False, True])
def test_the_owner_who_reloads_during_a_game_owns_the_room_again(hall, restarted):
    ann, bob = family(hall, "Ann Bob")
    ann.ok("start"), ann.drop()
    assert bob.room["owner"] == 1
    if restarted:
        hall.restart()
        assert (bob := wake(hall, bob)).room["owner"] == 1
    wake(hall, ann)
    assert bob.room["owner"] == 0


def test_without_hold_an_owner_who_drops_does_not(hall):
    ann, bob = hall.table()
    ann.drop(), hall.back(ann)
    assert bob.room["owner"] == 1


def test_a_dinner_break_ends_no_evening_and_leaves_the_lobby_clear(hall):
    ann, bob = family(hall, "Ann Bob", games=1)
    eye, host, code = hall.player("Eye"), hall.host(), ann.room["room"]
    ann.drop(), bob.drop()
    assert listed(eye) == [code]
    hall.skip(limits.SEAT_HOLD_SECONDS)
    assert (listed(eye), listed(host)) == ([], [code])
    assert eye.ok("sit", game="24")["room"] != code
    hall.skip(7200)
    bob, ann = wake(hall, bob), wake(hall, ann)
    assert (ann.room["owner"], tally(ann)) == (0, {"Ann": (1, 1), "Bob": (0, 1)})
    assert code in listed(eye)


def test_a_seat_is_held_as_long_as_a_paused_game_even_across_a_restart(hall):
    ann, bob = family(hall, "Ann Bob", games=1)
    ann.drop(), hall.skip(3600), bob.drop(), hall.skip(22 * 3600)
    hall.restart()
    hall.skip(3700)
    assert "away too long" in why_put_out(hall, ann)
    assert len(hall.hall.rooms()) == 1
    hall.skip(3600), hall.restart()
    assert hall.hall.rooms() == []


def test_the_days_table_is_held_for_minutes_only(hall):
    ann = hall.player("Ann", **PHONE)
    ann.ok("daily", date="2027-01-15"), play_out([ann]), ann.drop()
    hall.skip(limits.SEAT_HOLD_SECONDS)
    assert hall.hall.rooms() == []


@pytest.mark.parametrize("how", ["join", "take_seat", "sit"])
def test_in_a_full_room_the_longest_sleeper_makes_way_but_keeps_their_score(hall, how):
    ann, bob, cy, _ = family(hall, "Ann Bob Cy Di", games=1)
    code, eve = ann.room["room"], hall.player("Eve")
    cy.drop(), hall.wait(1), bob.drop()
    assert eve.refused("join", room=code) == "room_full"
    hall.skip(limits.SEAT_HOLD_SECONDS)
    assert ann.refused("add_bot", level="easy") == "room_full"
    if how == "take_seat":
        eve.ok("join", room=code, watch=True)
    eve.ok(how, **{"join": {"room": code}, "sit": {"game": "24"}}.get(how, {}))
    assert names(ann) == ["Ann", "Bob", "Di", "Eve"]
    assert "went to a newcomer" in why_put_out(hall, cy)
    assert tally(ann)["Cy"] == (0, 1)


def test_a_name_that_has_slept_for_long_is_free_for_another_device(hall):
    hall.restart(password="sesame")
    ann, bob = family(hall, "Ann Bob", games=1, password="sesame")
    ann.drop()

    def hello(password):
        return hall.connect().ask("hello", protocol=1, name="ann", password=password).get("code")

    assert hello("sesame") == "name_taken"
    hall.skip(limits.SEAT_HOLD_SECONDS)
    assert (hello("wrong"), names(bob)) == ("wrong_password", ["Ann", "Bob"])
    assert (hello("sesame"), names(bob)) == (None, ["Bob"])


def test_one_who_slept_is_told_that_their_room_or_lesson_has_ended(hall):
    (ann,), lesson = family(hall, "Ann"), Meeting(hall, "Pupil").steer("start")
    ann.drop(), lesson.guests[0].drop()
    lesson.host.ok("close", room=ann.room["room"]), lesson.steer("end")
    assert why_put_out(hall, ann) == "The host has closed the room."
    assert why_put_out(hall, lesson.guests[0])


def test_only_the_latest_reasons_are_kept(hall, monkeypatch):
    monkeypatch.setattr(holds, "MAX_LOST_PLACES", 2)
    players = family(hall, "Ann Bob Cy")
    for player in players:
        player.drop(), hall.wait(1)
    hall.wait(limits.SEAT_HOLD_SECONDS)
    assert [len(wake(hall, player).all("notice")) for player in players] == [0, 1, 1]


def test_abandoned_rooms_push_out_one_another_before_an_evening(hall, monkeypatch):
    monkeypatch.setattr(limits, "MAX_EMPTY_ROOMS_PER_ADDRESS", 5)
    (ann,) = family(hall, "Ann", games=1, address="10.0.0.1")
    ann.drop()
    for number in range(20):
        family(hall, f"Gone{number}", address="10.0.0.1")[0].drop()
    hall.restart()
    assert (len(hall.hall.rooms()), tally(wake(hall, ann))) == (5, {"Ann": (1, 1)})
