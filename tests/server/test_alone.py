"""Playing alone: personal bests, and the day's game."""

from datetime import date, timedelta

import pytest

from cardhall.engine.twenty_four.rules import TwentyFour
from support.clients import check_message


def play(hall, client, misses=0, seconds=1, hint=False):
    """Miss the first hands and solve the rest. Returns the hands."""
    hands = []
    while not client.state["result"]:
        hall.wait(3)
        client.act("draw")
        hands.append(client.view["cards"])
        hall.wait(seconds)
        if hint and len(hands) == 2:
            client.ok("hint", prompt=client.state["prompt"])
        assert (client.act("pass") if len(hands) <= misses else client.answer())["type"] == "ok"
    return hands


def beaten(client):
    return [(each["what"], each["value"], each["before"]) for each in client.room.get("beaten", [])]


def test_a_best_is_told_when_it_is_beaten_and_lasts(hall):
    (ann,) = hall.table("Ann", "24", difficulty="hard")
    play(hall, ann, misses=2)
    score = ann.state["result"]["scores"][0]
    assert beaten(ann) == [("score", score, None)]
    for seconds, news in [
        (2, [("score", 364, score), ("seconds", 26, None)]),
        (3, []),
        (1, [("seconds", 13, 26)]),
    ]:
        ann.ok("start")
        assert beaten(ann) == []
        play(hall, ann, seconds=seconds)
        assert beaten(ann) == news
    check_message(ann.room)
    assert ann.room["beaten"][0]["message"] == "A new best time: 0:13, down from 0:26."
    hall.restart()
    assert hall.back(ann).ok("bests")["bests"] == [
        {"game": "twenty-four", "category": "hard", "label": "Hard", "score": 364, "seconds": 13}
    ]
    assert hall.player("Bob").ok("bests")["bests"] == []


@pytest.mark.parametrize("difficulty", ["easy", "hard"])
def test_the_childrens_hands_keep_a_best_of_their_own(hall, difficulty):
    options = TwentyFour.presets["children"].options
    (ann,) = hall.table("Ann", "24", difficulty=difficulty, **options)
    play(hall, ann)
    score = ann.state["result"]["scores"][0]
    assert beaten(ann) == [("score", score, None), ("seconds", 5, None)]
    (best,) = ann.ok("bests")["bests"]
    assert (best["category"], best["label"]) == ("children", "For young children")


@pytest.mark.parametrize("why", ["a hint", "a seed", "other options", "no points"])
def test_some_games_set_no_best(hall, why):
    hall.restart(seed="known" if why == "a seed" else None)
    (ann,) = hall.table("Ann", "24", **({"rounds": 3} if why == "other options" else {}))
    play(hall, ann, hint=why == "a hint", misses=13 * (why == "no points"))
    assert (beaten(ann), ann.ok("bests")["bests"]) == ([], [])


def today(hall, days_on=0):
    return str(date.fromtimestamp(hall.clock.wall()) + timedelta(days_on))


def daily(hall, client, days_on=0, **how):
    client.ok("daily", date=today(hall, days_on))
    hands = play(hall, client, **how)
    client.ok("leave")
    return hands


def day_of(client, **fields):
    reply = client.ok("bests", **fields)
    check_message(reply)
    (day,) = reply["days"]
    return day


def test_the_days_hands_follow_from_the_date_alone(hall):
    hands = daily(hall, hall.player("Ann"))
    hall.restart(seed="another hall")
    bob = hall.player("Bob")
    assert len(hands) == 5
    assert daily(hall, bob) == hands != daily(hall, bob, days_on=1)
    assert bob.ok("history")["games"][0]["day"] == today(hall, 1)
    for wrong in (today(hall, 2), today(hall, -2), "tomorrow"):
        assert bob.refused("daily", date=wrong) == "bad_request"
    assert bob.refused("daily", date=today(hall), game="quick-match") == "no_such_game"


def test_only_the_first_try_counts_and_its_line_gives_no_card_away(hall):
    ann = hall.player("Ann")
    assert (day_of(ann)["share"], day_of(ann)["streak"]) == (None, 0)
    daily(hall, ann, misses=1, hint=True), daily(hall, ann)
    assert day_of(ann)["share"] == f"cardhall, 24 Points, {today(hall)}: -?+++ in 0:05"
    assert "⬛🟨🟩🟩🟩" in day_of(ann, symbols=True)["share"]


def test_leaving_after_a_look_at_the_cards_uses_up_the_try(hall):
    ann = hall.player("Ann")
    ann.ok("daily", date=today(hall)), ann.ok("leave")
    assert day_of(ann)["record"] is None
    ann.ok("daily", date=today(hall)), ann.act("draw"), ann.ok("leave")
    daily(hall, ann)
    assert day_of(ann)["share"].endswith("not finished")


def test_only_an_answer_counts_towards_the_streak(hall):
    ann, bob = hall.player("Ann"), hall.player("Bob")
    ann.ok("daily", date=today(hall)), ann.act("draw"), ann.act("answer", text="1+"), ann.drop()
    hall.wait(hall.hall.settings.keep_paused + 1)
    hall.clock.epoch -= hall.hall.settings.keep_paused
    ann = hall.back(ann)
    daily(hall, bob, misses=5)
    before = [day_of(ann), day_of(bob)]
    assert [(day["streak"], bool(day["record"])) for day in before] == [(0, True)] * 2
    daily(hall, ann)
    bob.ok("daily", date=today(hall)), bob.act("draw"), bob.miss(), bob.ok("leave")
    daily(hall, bob, misses=5)
    assert [day_of(ann), day_of(bob)] == [day | {"streak": 1} for day in before]


def may_read(client, record):
    """Whether a game is listed, replayed and reviewed. It must be all of those, or none."""
    listed = record in [game["id"] for game in client.ok("history")["games"]]
    for kind, fields in [("replay", {}), ("replay", {"views": True}), ("review", {})]:
        assert client.ask(kind, record=record, **fields).get("code") == (
            None if listed else "in_play"
        )
    return listed


@pytest.mark.parametrize("days_on", [-1, 0, 1])
def test_nobody_reads_a_days_answers_while_they_can_still_try_them(hall, days_on):
    ann, bob, host = hall.player("Ann"), hall.player("Bob"), hall.host()
    daily(hall, ann, days_on)
    record = day_of(ann, date=today(hall, days_on))["record"]
    daily(hall, bob, days_on=1 if days_on < 1 else 0)
    bob.ok("daily", date=today(hall, days_on)), bob.ok("leave")
    assert [may_read(each, record) for each in (ann, bob, host)] == [True, False, False]
    bob.ok("daily", date=today(hall, days_on)), bob.act("draw")
    assert [may_read(each, record) for each in (ann, bob)] == [True, False]
    bob.ok("leave")
    assert may_read(bob, record)
    for _ in range(days_on + 2):
        assert not may_read(host, record)
        hall.clock.epoch += 24 * 3600
    assert may_read(host, record)
    assert host.refused("daily", date=today(hall, -2)) == "bad_request"


def test_hidden_games_do_not_shorten_a_page_of_history(hall):
    (ann,) = hall.table("Ann", "24", rounds=1)
    play(hall, ann), ann.ok("leave")
    for _ in range(3):
        daily(hall, ann)
    (game,) = hall.player("Bob").ok("history", limit=1)["games"]
    assert "day" not in game


def test_a_streak_grows_by_the_day_and_ends_with_a_day_missed(hall):
    ann, streaks = hall.player("Ann"), []
    for plays in (True, True, False, True):
        streaks.append(day_of(ann)["streak"])
        if plays:
            daily(hall, ann)
        streaks.append(day_of(ann)["streak"])
        hall.clock.epoch += 24 * 3600
    assert streaks == [0, 1, 1, 2, 2, 2, 0, 1]
    with hall.journal.db:
        hall.journal.db.execute("DELETE FROM games")
    assert day_of(ann)["streak"] == 0


def test_the_days_table_stays_for_one_also_after_a_restart(hall):
    ann = hall.player("Ann")
    code = ann.ok("daily", date=today(hall))["room"]
    hall.restart()
    ann, eye = hall.back(ann), hall.player("Eye")
    assert eye.refused("join", room=code, watch=True) == "room_full"
    play(hall, ann)
    assert (ann.room["day"], day_of(ann)["streak"]) == (today(hall), 1)
    assert ann.refused("add_bot", level="easy") == "not_owner"
    assert eye.ok("sit", game="24")["room"] != code


def test_a_days_game_that_cannot_be_stored_leaves_nothing_behind(hall):
    ann = hall.player("Ann")
    hall.fill_disk()
    assert ann.refused("daily", date=today(hall)) == "unavailable"
    assert (ann.room, ann.last("left"), hall.hall.rooms()) == (None, None, [])
