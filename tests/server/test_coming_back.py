"""Tokens, grace times, stand-ins and pauses."""

import pytest

from support.clients import play_out


def connected(client):
    return [seat["connected"] for seat in client.room["seats"]]


def test_a_token_gets_its_seat_back_at_the_same_move_whatever_the_name(hall):
    ann, bob = hall.table()
    ann.act("draw")
    ann.drop()
    assert (connected(bob), bob.room["owner"]) == ([False, True], 1)
    hall.wait(10)
    back = hall.player("Somebody", token=ann.token)
    assert (back.name, back.id, back.heard[-1]["room"]) == ("Ann", ann.id, ann.room["room"])
    assert back.state == ann.state | {"events": [], "clock": 50}
    assert connected(bob) == [True, True]


def test_a_wrong_token_touches_neither_the_seat_nor_its_token(hall):
    ann, _ = hall.table()
    ann.drop()
    for forged in (ann.token[:-1], ann.id, "", None):
        assert hall.connect().refused("hello", protocol=1, name="Ann", token=forged) == "name_taken"
    eve = hall.player("Eve", token="forged")
    assert (eve.room, eve.token != "forged", eve.id != ann.id) == (None, True, True)
    assert hall.back(ann).view == ann.view


def test_the_newest_connection_has_the_seat_however_late_the_old_ones_end(hall):
    ann, bob = hall.table()
    older = [ann, hall.back(ann), hall.back(ann)]
    newest = hall.back(ann)
    for each in older:
        assert each.heard[-1]["code"] == "replaced"
        each.drop()
    assert connected(bob) == [True, True]
    assert newest.act("draw")["type"] == "ok"


def test_a_name_is_free_once_its_player_is_gone_and_a_player_may_take_another(hall):
    ann, bob = hall.table(start=False)
    ann.drop()
    assert len(bob.room["seats"]) == 1
    assert hall.player("Ann").id != ann.id
    assert hall.player("Annie", token=ann.token).id == ann.id


def test_a_stand_in_plays_after_the_grace_time_and_until_the_player_is_back(hall):
    ann, bob = hall.table(seconds=0)
    ann.drop()
    hall.wait(29.9)
    assert bob.view["sizes"] == [5, 5]
    hall.wait(0.2)
    assert bob.view["sizes"] == [6, 5]
    ann = hall.back(ann)
    hall.wait(100)
    assert len(ann.state["legal"]) == 6


def test_in_24_points_a_stand_in_only_draws_and_passes(hall):
    ann, bob = hall.table(game="24", rounds=2)
    bob.ok("leave")
    for _ in range(4):
        ann.move()
        hall.wait(1)
    moves = [move for move in ann.last("proof")["moves"] if move["seat"] == 1]
    assert [(move["action"]["type"], move["by"]) for move in moves] == [
        ("draw", "stand_in"),
        ("pass", "stand_in"),
    ] * 2
    assert ann.all("state")[-2]["events"] == [{"type": "passed", "seat": 1, "away": True}]


def test_a_seat_that_was_given_up_is_not_given_back_even_after_a_restart(hall):
    ann, bob = hall.table()
    bob.ok("leave")
    hall.restart()
    assert hall.back(bob).room is None
    assert hall.back(ann).state["names"] == ["Ann", "Bob"]


def test_when_the_game_ends_those_who_are_gone_lose_their_seats(hall):
    ann, bob, cy = hall.table("Ann Bob Cy", "24", rounds=1)
    ann.drop()
    bob.act("draw"), cy.act("draw")
    hall.wait(6)
    cy.answer()
    assert [seat["name"] for seat in cy.room["seats"]] == ["Bob", "Cy"]
    assert (cy.room["you"], cy.room["owner"]) == (1, 0)
    assert hall.back(ann).room is None


def test_one_who_comes_back_after_the_end_is_shown_it(hall):
    ann, _ = players = hall.table()
    play_out(players)
    assert hall.back(ann).state == ann.state | {"events": []}


def test_a_game_without_players_is_paused_and_resumes_with_full_grace_times(hall):
    (ann, bob), eye = hall.table(seconds=100), hall.player("Eye")
    eye.ok("join", room=ann.room["room"], watch=True)
    ann.drop()
    hall.wait(20)
    bob.drop()
    hall.wait(1000)
    assert (eye.room["paused"], eye.room["owner"], eye.view["sizes"]) == (True, None, [5, 5])
    bob = hall.back(bob)
    assert (bob.room["owner"], bob.state["clock"]) == (1, 80)
    hall.wait(29.9)
    assert bob.view["sizes"] == [5, 5]
    hall.wait(0.2)
    assert bob.view["sizes"] == [6, 5]


def test_a_room_closes_after_24_hours_paused_even_across_a_restart(hall):
    ann, bob = hall.table()
    ann.drop(), bob.drop()
    hall.skip(23 * 3600)
    hall.restart()
    hall.skip(3500)
    eye = hall.player("Eye")
    assert len(eye.ok("rooms")["rooms"]) == 1
    hall.skip(200)
    assert eye.ok("rooms")["rooms"] == []
    (game,) = eye.ok("history")["games"]
    assert (game["result"], game["rated"]) == (None, False)
    assert hall.player("Ann").id != ann.id


@pytest.mark.parametrize("restarted", [False, True])
def test_paused_games_wait_though_the_machines_clock_is_set_two_days_on(hall, restarted):
    ann, bob = hall.table()
    ann.drop(), bob.drop()
    hall.clock.epoch += 48 * 3600
    if restarted:
        hall.restart()
    hall.skip(3600)
    assert hall.back(ann).view == ann.view


def test_a_hall_that_closes_tells_its_players_only_that(hall):
    players = hall.table("Ann Bob Cy")
    before = [len(player.heard) for player in players]
    hall.hall.close()
    for player, seen in zip(players, before, strict=True):
        assert [message.get("code") for message in player.heard[seen:]] == ["shutdown"]


def test_only_a_client_that_promised_a_heartbeat_is_dropped_for_silence(hall):
    quiet, ann, bob = hall.player("Quiet"), *(hall.player(n, heartbeat=True) for n in ("A", "B"))
    for _ in range(3):
        assert not bob.closed
        hall.wait(5)
        ann.ok("ping")
    hall.wait(1)
    assert [client.closed for client in (quiet, ann, bob)] == [False, False, True]
    assert bob.heard[-1]["code"] == "silent"


def test_a_player_keeps_their_id_from_game_to_game_and_across_a_restart(hall):
    ann, _ = players = hall.table()
    play_out(players)
    hall.restart()
    assert hall.back(ann).id == ann.id
