"""Lessons at both paces, from their opening to their report."""

import pytest

from cardhall.server.meets import archive
from support.clients import check_message
from support.meets import CAN, Meeting, outcomes, report_of, solve

THREE = {"rounds": 3}


def test_a_lesson_from_its_opening_to_its_report(hall):
    lesson = Meeting(hall, "Ann Bob Cy", options=THREE, hints=True, **{"class": "5b"})
    ann, bob, cy = lesson.guests
    (entry, *tables) = lesson.host.ok("rooms")["rooms"]
    assert (entry["room"], entry["meet"]["format"], len(tables)) == (lesson.code, "lesson", 3)
    assert (ann.room["status"], ann.room["owner"], ann.room["commit"]) == ("waiting", None, None)
    assert ann.refused("start") == "not_owner"
    lesson.board(follow=True), lesson.steer("start")
    solve(ann, 3)
    bob.act("draw"), hall.wait(7)
    tried = bob.miss()
    bob.ok("hint", prompt=bob.state["prompt"]), bob.answer(), bob.act("draw"), bob.act("pass")
    cy.act("draw"), hall.wait(1)
    assert ann.last("proof")
    assert [(row["name"], row["state"], row["hands"]) for row in lesson.board()["rows"]] == [
        ("Ann", "done", ["solved"] * 3),
        ("Bob", "working", ["hinted", "passed"]),
        ("Cy", "working", ["working"]),
    ]
    assert lesson.host.last("board")["progress"] == [2, 2, 1]
    lesson.steer("end")
    assert [message["type"] for message in bob.heard[-2:]] == ["board", "left"]
    assert bob.last("left")["message"] == "The lesson is over. Hands solved: 1 of 3."
    report = lesson.report()
    first, second, third = report["rows"]
    assert (first["points"], first["place"]) == (ann.view["scores"][0], 1)
    assert (second["wrong"], second["hints"], second["seconds"]) == (1, 1, 7)
    assert [each["text"] for each in second["hands"][0]["tries"]] == [tried]
    assert (outcomes(third), third["hands"][0]["cards"]) == (["unfinished"], cy.view["cards"])
    assert [(each["reached"], each["solved"]) for each in report["hands"]] == [
        (3, 2),
        (2, 1),
        (1, 1),
    ]
    assert archive.report(hall.folder) == report
    (progress,) = lesson.host.ok("progress", **{"class": "5 B"})["lessons"]
    assert [row["solved"] for row in progress["rows"]] == [3, 1, 0]
    assert (ann.ok("rooms")["rooms"], ann.refused("join", room=lesson.code)) == ([], "meet_over")
    for message in lesson.host.heard + bob.heard:
        check_message(message)


def test_joining_again_leads_to_the_same_table_and_a_latecomer_gets_the_same_hands(hall):
    lesson = Meeting(hall, "Ann", options=THREE).steer("start")
    (ann,) = lesson.guests
    solve(ann), ann.act("draw")
    table, cards = ann.room["room"], ann.view["cards"]
    ann.ok("leave"), hall.wait(100)
    assert lesson.rows()["Ann"]["state"] == "away"
    assert ann.ok("join", room=lesson.code.lower())["room"] == table
    assert (ann.ok("join", room=table)["room"], ann.view["cards"]) == (table, cards)
    late = hall.player("Late")
    late.ok("join", room=lesson.code), solve(late), late.act("draw")
    assert late.view["cards"] == cards
    assert [(row["late"], row["uncounted"]) for row in lesson.report()["rows"]] == [
        (False, False),
        (True, True),
    ]
    ann.ok("leave"), ann.drop()
    assert hall.player("ann").refused("join", room=lesson.code) == "name_taken"


def test_a_pause_stops_every_clock_and_the_time_ends_the_lesson(hall):
    lesson = Meeting(hall, "Ann", options={"seconds": 50}, minutes=1).steer("start")
    (ann,) = lesson.guests
    ann.act("draw"), hall.wait(20)
    prompt = ann.state["prompt"]
    lesson.steer("pause"), hall.wait(300)
    assert (ann.room["paused"], ann.state["prompt"], lesson.board()["clock"]) == (True, None, 40)
    assert ann.refused("act", prompt=prompt, action=ann.solution()) == "not_your_turn"
    assert lesson.host.refused("steer", meet=lesson.code, do="start") == "not_now"
    lesson.steer("resume")
    assert (ann.state["prompt"], ann.state["clock"]) == (prompt, 30)
    solve(ann), hall.wait(41)
    assert (ann.last("board")["status"], ann.last("left")["code"]) == ("over", "closed")
    assert outcomes(lesson.report()["rows"][0]) == ["solved"]


def test_together_the_class_goes_on_as_one(hall):
    lesson = Meeting(hall, "Ann Bob", options={"rounds": 4, "seconds": 30}, pace="together")
    ann, bob = lesson.steer("start").guests
    solve(ann), hall.wait(10)
    assert (ann.state["prompt"], ann.act("draw")["code"]) == (None, "not_your_turn")
    assert "last" not in lesson.board(public=True)
    solve(bob), hall.wait(4)
    last = ann.last("board")["last"]
    assert (ann.view["round"], last["round"], last["solutions"][0]["count"]) == (2, 1, 2)
    solve(ann), lesson.steer("next")
    cy = lesson.join("Cy")
    assert cy.view["cards"] == bob.view["cards"] == lesson.board(public=True)["cards"]
    bob.drop(), solve(cy), hall.wait(31)
    solve(ann), solve(cy), hall.wait(4)
    assert lesson.board()["status"] == "over"
    assert [outcomes(row) for row in lesson.report()["rows"]] == [
        ["solved", "solved", "timed_out", "solved"],
        ["solved", "timed_out", "away", "away"],
        ["away", "away", "solved", "solved"],
    ]


def test_those_who_try_long_or_often_are_stuck(hall):
    lesson = Meeting(hall, "Ann Bob Cy").steer("start")
    ann, bob, cy = lesson.guests
    ann.act("draw"), hall.wait(121), bob.act("draw"), cy.act("draw")
    for number in range(3):
        bob.miss(number)
    stuck = [(row["stuck"], row["working"]) for row in lesson.rows().values()]
    assert stuck == [(True, 121), (True, 0), (False, 0)]
    assert (
        len(lesson.host.ok("tries", meet=lesson.code, player=bob.id)["row"]["hands"][0]["tries"])
        == 3
    )
    assert cy.refused("hint", prompt=cy.state["prompt"]) == "no_hints"


def test_a_killed_lesson_goes_on_paused_and_has_lost_nothing(hall):
    lesson = Meeting(hall, "Ann Bob Cy", options=THREE, minutes=10).steer("start")
    ann, bob, cy = lesson.guests
    cy.ok("leave"), hall.wait(60)
    solve(ann, 3), solve(bob), bob.act("draw"), bob.miss()
    stored, before, cards = archive.report(hall.folder), lesson.report(), bob.view["cards"]
    assert stored == before
    ann, bob, cy = lesson.restart()
    assert (lesson.board()["status"], lesson.board()["clock"]) == ("paused", 540)
    assert lesson.report()["rows"] == before["rows"]
    assert (bob.view["cards"], bob.state["prompt"], cy.room) == (cards, None, None)
    lesson.steer("resume"), solve(bob, 2), cy.ok("join", room=lesson.code), solve(cy)
    assert ann.state is None
    assert [row["solved"] for row in lesson.steer("end").report()["rows"]] == [3, 3, 1]


def test_a_full_disk_holds_a_lesson_up_and_no_more(hall):
    lesson = Meeting(hall, "Ann", options=THREE, pace="together").steer("start")
    (ann,), bob = lesson.guests, hall.player("Bob")
    solve(ann), hall.fill_disk(), bob.ok("join", room=lesson.code), hall.wait(10)
    assert lesson.host.refused("steer", meet=lesson.code, do="next") == "unavailable"
    hall.fill_disk(False), hall.wait(2), solve(bob), hall.wait(4)
    assert ann.view["cards"] == bob.view["cards"] != []


def test_a_lesson_that_all_have_left_ends_after_a_day(hall):
    lesson = Meeting(hall, "Ann").steer("start")
    solve(lesson.guests[0]), lesson.guests[0].drop(), hall.skip(23 * 3600)
    assert lesson.board()["status"] == "running"
    hall.skip(3602)
    assert (lesson.board()["status"], lesson.report()["rows"][0]["solved"]) == ("over", 1)


def test_pupils_pick_from_the_roster_and_the_host_frees_a_wrong_pick(hall):
    lesson = Meeting(hall, roster=["Ann Kim", "Kurz, Ann", "Ben Li", "Cy Oz"]).steer("start")
    pupil, ben = hall.player("xx", can=CAN), lesson.join("ben")
    assert (ben.last("notice")["name"], ben.room["seats"][0]["name"]) == ("Ben L.", "Ben L.")
    assert pupil.refused("join", room=lesson.code) == "pick_name"
    assert hall.player("Ann").refused("join", room=lesson.code) == "pick_name"
    assert pupil.ok("roster", meet=lesson.code)["names"] == ["Ann Ki.", "Ann Ku.", "Cy O."]
    assert pupil.refused("join", room=lesson.code, **{"as": "Ben L."}) == "name_taken"
    pupil.ok("join", room=lesson.code, **{"as": "Ann Ki."}), solve(pupil)
    lesson.host.ok("free_name", meet=lesson.code, player=pupil.id)
    assert pupil.last("left")["code"] == "removed"
    pupil.ok("join", room=lesson.code, **{"as": "Ann Ku."})
    assert pupil.state["names"] == ["Ann Ku."]
    rows = lesson.steer("end").report()["rows"]
    assert [(row["name"], row["absent"], row["solved"]) for row in rows] == [
        ("Ann Kim", True, 0),
        ("Ann Kurz", False, 1),
        ("Ben Li", False, 0),
        ("Cy Oz", True, 0),
    ]


@pytest.mark.parametrize(
    "fields",
    [
        {"game": "quick-match"},
        {"table": 2},
        {"minutes": 0},
        {"minutes": float("nan")},
        {"options": {"rounds": 99}},
        {"roster": [" ", ""]},
        {"roster": ["x" * 101]},
        {"roster": ["\u3164"]},
        {"roster": ["Ann"] * 201},
        {"format": "tournament", "pace": "own"},
        {"format": "tournament", "table": 5},
        {"format": "tournament", "games": 0},
    ],
)
def test_a_meet_that_cannot_be_is_refused(hall, fields):
    host, lesson = hall.host(), {"format": "lesson", "game": "24"}
    assert host.refused("open_meet", **lesson | fields) == "bad_option"
    assert host.ok("meets")["meets"] == []


@pytest.mark.long
def test_the_longest_reports_come_in_pages_that_fit_a_frame(hall):
    lesson = Meeting(hall, " ".join(f"P{n}" for n in range(16))).steer("start")
    for pupil in lesson.guests:
        pupil.act("draw")
        for number in range(100):
            pupil.miss(f"{number:𝟗>188}")
    live = lesson.report()["rows"]
    assert lesson.steer("end").report()["rows"] == live == report_of(lesson.host)["rows"]
    assert [row["wrong"] for row in live] == [100] * 16
    assert max(len(str(message).encode()) for message in lesson.host.heard) < 300_000
