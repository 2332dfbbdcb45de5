"""What an owner can and cannot do to guests, held seats, and deals that stay hidden."""

import pytest

from cardhall.protocol import limits
from support.clients import check_message, play_out, seat_together


def names(client):
    return [seat["name"] for seat in client.room["seats"]]


def ratings(client):
    return {row["name"]: row["rating"] for row in client.ok("leaderboard")["ratings"]}


def test_one_who_is_removed_stays_out_until_the_owner_allows_it(hall):
    ann, bob, cy = hall.table("Ann Bob Cy", start=False)
    code = ann.room["room"]
    ann.ok("remove", seat=1)
    assert (ann.room["barred"], "barred" in cy.room) == (["Bob"], False)
    assert [bob.refused("join", room=code, watch=w) for w in (False, True)] == ["removed"] * 2
    assert bob.ok("sit", game="quick-match")["room"] != code
    bob.drop()
    for again in (hall.player("Robert", token=bob.token), bob := hall.player("BOB")):
        assert again.refused("join", room=code) == "removed"
    assert cy.refused("allow", name="Bob") == "not_owner"
    assert ann.refused("allow", name="Cy") == "bad_request"
    ann.ok("allow", name=" bob")
    assert "barred" not in ann.room
    bob.ok("join", room=code)


def test_a_watcher_is_removed_by_name_and_stays_out_after_a_restart(hall):
    (ann, bob), eye = hall.table(), hall.player("Eye")
    eye.ok("join", room=ann.room["room"], watch=True)
    assert (ann.room["watching"], "watching" in bob.room) == (["Eye"], False)
    for fields in ({}, {"watcher": "Bob"}, {"seat": 1, "watcher": "Eye"}):
        assert ann.refused("remove", **fields) == "bad_request"
    ann.ok("remove", watcher="eye")
    check_message(ann.room)
    assert (eye.last("left")["code"], bob.room["watchers"]) == ("removed", 0)
    hall.restart()
    assert hall.back(eye).refused("join", room=ann.room["room"], watch=True) == "removed"


def test_a_seat_that_was_given_up_does_not_look_like_a_dropped_one(hall):
    ann, bob, cy = hall.table("Ann Bob Cy")
    bob.ok("leave"), cy.drop()
    assert [seat.get("left") for seat in ann.room["seats"]] == [None, True, None]


@pytest.mark.parametrize("then", ["plays on", "leaves", "plays on after a restart"])
def test_removing_the_leader_is_a_loss_and_costs_the_leader_nothing(hall, then):
    ann, bob = hall.table(game="24", rounds=2)
    ann.act("draw"), bob.act("draw"), bob.answer()
    ann.ok("remove", seat=1)
    if "restart" in then:
        hall.restart()
        ann = hall.back(ann)
    if then == "leaves":
        ann.ok("leave")
    else:
        ann.act("draw"), hall.wait(1), ann.answer()
    assert ratings(ann).keys() == {"Ann"}
    assert ratings(ann)["Ann"] < 0


def play_now(client, game="quick-match"):
    return client.ok("sit", game=game, ordinary=True)["room"]


@pytest.mark.parametrize(
    ("game", "options", "sent"),
    [
        ("quick-match", {}, True),
        ("quick-match", {"seconds": 0.001}, False),
        ("24", {"difficulty": "hard", "top": 10}, True),
        ("24", {"seconds": 1}, False),
    ],
)
def test_play_now_goes_only_to_tables_with_ordinary_options(hall, game, options, sent):
    code = seat_together([hall.player("Owner")], game, start=False, **options)
    assert (play_now(hall.player("Ann"), game) == code) == sent
    assert hall.player("Script").ok("sit", game=game)["room"] == code


def test_play_now_gives_up_on_an_owner_who_never_starts(hall):
    (owner,), ann, bob = hall.table("Owner", start=False), hall.player("Ann"), hall.player("Bob")
    code = owner.room["room"]
    hall.skip(3600)
    assert play_now(ann) == code
    hall.wait(limits.MAX_WAITING_SECONDS / 2)
    ann.ok("leave")
    assert play_now(ann) != code
    assert play_now(bob) == code
    hall.wait(limits.MAX_WAITING_SECONDS / 2)
    assert play_now(hall.player("Cy")) == ann.room["room"]
    owner.ok("start"), play_out([owner, bob])
    assert play_now(hall.player("Di")) == code


def test_a_seeded_deal_is_not_shown_while_a_table_plays_it(hall):
    hall.restart(seed="lesson")
    players, (eve,) = hall.table(), hall.table("Eve", "24")
    eve.ok("leave")
    record = eve.ok("history")["games"][0]["id"]
    hall.restart()
    eve, players = hall.back(eve), [hall.back(player) for player in players]
    for kind, fields in [("replay", {}), ("replay", {"views": True}), ("review", {})]:
        assert eve.refused(kind, record=record, **fields) == "in_play"
    play_out(players)
    assert eve.ok("replay", record=record)["record"]["secret"] == players[0].last("proof")["secret"]


def test_a_seeded_room_goes_on_to_its_next_deal_after_a_restart(hall):
    def three_secrets(restart):
        (ann,), secrets = hall.table(f"Ann{restart}", "24", start=False, rounds=1), []
        for number in range(3):
            ann.ok("start")
            if restart and number == 1:
                hall.restart()
                ann = hall.back(ann)
            play_out([ann])
            secrets.append(ann.last("proof")["secret"])
        return secrets

    hall.restart(seed="lesson")
    secrets = three_secrets(restart=False)
    assert len(set(secrets)) == 3
    assert three_secrets(restart=True) == secrets


def vouched(hall, address="10.0.0.7"):
    guest = hall.connect()
    guest.ok("vouch", secret="door", address=address)
    return guest


@pytest.mark.parametrize("token", [None, ""])
def test_two_vouched_guests_without_a_token_are_two_players(hall, token):
    hall.restart(ssh_secret="door")
    ann, bob = (vouched(hall).hello(name, token=token) for name in ("Ann", "Bob"))
    assert (ann.id != bob.id, ann.closed) == (True, False)
    assert vouched(hall).hello("Cy", token="made by the door").token == "made by the door"


def test_only_the_halls_own_door_vouches_and_its_guests_count_as_their_address(hall):
    assert hall.connect().refused("vouch", secret="", address="a") == "wrong_password"
    hall.restart(ssh_secret="door")
    assert hall.connect().refused("vouch", secret="döor", address="a") == "wrong_password"
    assert hall.player("Ann").refused("vouch", secret="door", address="a") == "bad_request"
    guests = [vouched(hall) for _ in range(limits.MAX_CONNECTIONS_PER_ADDRESS)]
    assert hall.connect().refused("vouch", secret="door", address="10.0.0.7") == "hall_full"
    assert hall.connect("10.0.0.7").closed
    guests[0].drop()
    assert not vouched(hall).closed


@pytest.mark.parametrize("twin", ["Ann\ufe0f", "\u0410nn", "Ann\u3164"])
def test_a_name_that_looks_like_another_is_taken(hall, twin):
    hall.player("Ann")
    assert hall.connect().refused("hello", protocol=1, name=twin) == "name_taken"


def test_a_name_that_cannot_be_seen_is_refused(hall):
    assert hall.connect().refused("hello", protocol=1, name="\u3164") == "bad_name"


def test_a_bot_gives_up_its_name_to_a_player(hall):
    (ann,) = hall.table("Bolt\ufe0f", start=False)
    ann.ok("add_bot", level="easy")
    hall.player("robo").ok("join", room=ann.room["room"])
    assert names(ann) == ["Bolt\ufe0f", "Chip", "robo"]


def sleepy_table(hall):
    players = [hall.player(name, hold=True) for name in ("Ann", "Bob", "Cy")]
    seat_together(players, start=False)
    return players


def test_a_held_seat_and_its_room_wait_for_their_player(hall):
    ann, bob, cy = sleepy_table(hall)
    ann.drop()
    assert (cy.room["owner"], cy.room["seats"][0]["connected"]) == (1, False)
    bob.drop()
    hall.wait(limits.SEAT_HOLD_SECONDS - 1)
    assert hall.connect().refused("hello", protocol=1, name="Ann") == "name_taken"
    assert (hall.back(ann).room["you"], cy.room["owner"]) == (0, 0)
    assert (hall.back(bob).room["you"], cy.room["owner"]) == (1, 0)
    hall.wait(2)
    assert names(cy) == ["Ann", "Bob", "Cy"]


def test_a_hold_ends_after_five_minutes_and_nobody_is_sent_to_a_sleeping_room(hall):
    players = sleepy_table(hall)
    for player in players:
        player.drop()
    di = hall.player("Di")
    assert di.ok("sit", game="quick-match")["room"] != players[0].room["room"]
    hall.wait(limits.SEAT_HOLD_SECONDS)
    assert len(di.ok("rooms")["rooms"]) == 1
    assert hall.back(players[0]).room is None


def test_a_game_starts_without_the_sleepers(hall):
    ann, bob, cy = sleepy_table(hall)
    ann.drop(), bob.drop()
    assert cy.refused("start") == "too_few_players"
    bob = hall.back(bob)
    bob.ok("start")
    assert (cy.state["names"], cy.room["you"], cy.view["seat"]) == (["Bob", "Cy"], 1, 1)
    assert (names(cy), cy.room["sitting_out"]) == (["Bob", "Cy"], ["Ann"])


def test_one_who_slept_through_the_end_is_shown_it(hall):
    ann, bob = players = [hall.player(name, hold=True) for name in ("Ann", "Bob")]
    seat_together(players, "24", rounds=1)
    ann.act("draw"), bob.act("draw"), bob.drop(), ann.answer()
    assert hall.back(bob).state["result"] == ann.state["result"]
