"""What is kept of a game that has ended, and the ratings that come of it."""

import pytest

from cardhall.protocol import limits
from cardhall.protocol.text import strip_controls
from support.clients import check_message, seat_together


def one_round(hall, winner, *others):
    """The winner solves the only round of a game, and all leave."""
    players = [winner, *others]
    seat_together(players, "24", rounds=1)
    for player in players:
        player.act("draw")
    hall.wait(4)
    winner.answer()
    for player in players:
        player.ok("leave")


def latest(client):
    return client.ok("replay", record=client.ok("history")["games"][0]["id"])["record"]


def ratings(client):
    return {each["name"]: each for each in client.ok("leaderboard")["ratings"]}


def test_a_record_has_the_rules_the_seeds_source_the_players_and_each_move(hall):
    ann, bob = hall.player("Ann"), hall.player("Bob", bot=True)
    one_round(hall, ann, bob)
    record = latest(ann)
    check_message(ann.heard[-1])
    assert (record["rules"], record["seed_source"], record["rated"]) == (1, "random", True)
    assert [(who["player"], who["name"], who["bot"]) for who in record["players"]] == [
        (ann.id, "Ann", False),
        (bob.id, "Bob", True),
    ]
    assert [(move["by"], move["at"], move["clock"]) for move in record["moves"]] == [
        ("person", 0, None),
        ("bot", 0, 5),
        ("person", 4, None),
    ]


def test_wrong_answers_are_kept_up_to_a_bound_and_outside_the_moves(hall):
    (ann,) = hall.table("Ann", "24", rounds=1)
    ann.act("draw")
    ann.act("answer", text="\x1b" + "9" * 1000)
    tries = [ann.miss(f"\r{number}") for number in range(150)]
    hall.restart()
    ann = hall.back(ann)
    ann.act("pass")
    record = latest(ann)
    assert len(record["moves"]) == 2
    assert [wrong["text"] for wrong in record["wrong_answers"]] == [
        strip_controls(text) for text in tries[: limits.MAX_WRONG_ANSWERS]
    ]


def test_a_running_game_is_never_replayed_and_an_abandoned_one_is(hall):
    ann, bob = hall.table()
    ann.act("draw")
    for name in (ann.room["room"], f"{ann.room['room']}-1", "1"):
        assert bob.refused("replay", record=name) == "no_such_record"
    ann.ok("leave"), bob.ok("leave")
    record = latest(bob)
    assert (record["result"], record["rated"], len(record["moves"])) == (None, False, 1)


def test_history_is_filtered_by_time_and_player_and_comes_in_pages(hall):
    ann, bob = hall.player("Ann"), hall.player("x' OR 1=1 --")
    for player in (ann, bob, ann):
        one_round(hall, player)

    def history(**asked):
        return ann.ok("history", **asked)["games"]

    third, second, first = history()
    assert history(player=" ANN") == history(player=ann.id) == [third, first]
    assert history(player=bob.name) == [second]
    assert history(since=second["ended"]) == [third, second]
    assert history(before=third["id"], limit=1) == [second]
    assert history(before=third["id"], player="ann") == [first]


def test_the_winner_rises_and_bots_are_marked_and_each_game_has_its_own_list(hall):
    ann, bob = hall.player("Ann"), hall.player("Bob", bot=True)
    one_round(hall, bob, ann)
    rows = [(name, r["bot"], r["games"], r["wins"]) for name, r in ratings(ann).items()]
    assert rows == [("Bob", True, 1, 1), ("Ann", False, 1, 0)]
    assert ann.ok("leaderboard", game="quick-match")["ratings"] == []


@pytest.mark.parametrize("how", ["alone", "against the hall's bot", "with a chosen seed"])
def test_a_game_is_not_rated(hall, how):
    hall.restart(seed="1" if "seed" in how else None)
    players = hall.table("Ann Bob" if "seed" in how else "Ann", "24", start=False, rounds=1)
    if "bot" in how:
        players[0].ok("add_bot", level="easy")
    players[0].ok("start")
    players[0].act("draw")
    hall.wait(6 if "seed" in how else 2)
    players[0].answer()
    assert latest(players[0])["result"]["winners"] == [0]
    assert (latest(players[0])["rated"], ratings(players[0])) == (False, {})


@pytest.mark.parametrize("by", ["clock", "stand_in"])
def test_a_seat_that_was_mostly_played_for_its_player_gains_nothing(hall, by):
    bob = hall.player("Bob")
    ann = hall.player("Ann")
    while True:
        seat_together([bob, ann], seconds=1 if by == "clock" else 0)
        if by == "stand_in":
            ann.ok("leave")
        while not bob.state["result"]:
            bob.move() if bob.state["prompt"] else hall.wait(0.5)
        rating = ratings(bob)["Ann"]
        assert (rating["rating"] <= 0, rating["wins"]) == (True, 0)
        if bob.state["result"]["winners"] == [1]:
            break
        bob.ok("leave"), ann.ask("leave")


@pytest.mark.parametrize("then", ["plays on", "leaves"])
def test_an_owner_who_removes_the_leader_loses_also_after_a_restart(hall, then):
    ann, bob = hall.table("Ann Bob", "24", rounds=2)
    ann.act("draw"), bob.act("draw")
    bob.answer()
    ann.ok("remove", seat=1)
    hall.restart()
    ann = hall.back(ann)
    while then == "plays on" and not ann.state["result"]:
        ann.move() if ann.state["prompt"] else hall.wait(1)
    ann.ok("leave")
    hall.wait(1)
    (only,) = ratings(ann).values()
    assert (only["name"], only["rating"] < 0, only["games"], only["wins"]) == ("Ann", True, 1, 0)
