"""The host's commands: from two screens, repeated, across a kill, and on a full disk."""

import tempfile
from base64 import b64decode
from io import BytesIO

import openpyxl
import pytest

from cardhall.server.meets import archive
from support.local_hall import scratch_hall
from support.meets import CAN, Meeting, outcomes, slow_down, solve

TOGETHER = {"options": {"rounds": 5}, "pace": "together"}


def steer(host, meeting, do, step=None):
    reply = host.ask("steer", meet=meeting.code, do=do, step=step)
    return reply.get("code", "ok")


@pytest.mark.parametrize("do", ["start", "next"])
def test_two_screens_that_press_at_once_take_one_step(hall, do):
    lesson, second = Meeting(hall, "Ann", **TOGETHER), hall.host("Second")
    if do == "next":
        lesson.steer("start")
    before = lesson.board()
    request = {"type": "steer", "meet": lesson.code, "do": do, "step": before["step"]}
    lesson.host.send(request), second.send(request), hall.wait(1)
    assert second.last("error")["code"] == "stale"
    assert lesson.board()["round"] == lesson.guests[0].view["round"] == before["round"] + 1


def test_a_next_that_crosses_the_halls_own_skips_no_hand(hall):
    lesson = Meeting(hall, "Ann", **TOGETHER).steer("start")
    step = lesson.board()["step"]
    solve(lesson.guests[0]), hall.wait(4)
    assert steer(lesson.host, lesson, "next", step) == "stale"
    assert outcomes(lesson.report()["rows"][0]) == ["solved", "unfinished"]


def test_a_next_that_is_sent_again_after_a_kill_is_stale_unless_it_has_no_step(hall):
    lesson = Meeting(hall, "Ann", **TOGETHER).steer("start")
    step = lesson.board()["step"]
    assert steer(lesson.host, lesson, "next", step) == "ok"
    lesson.restart(), lesson.steer("resume")
    assert (steer(lesson.host, lesson, "next", step), lesson.board()["round"]) == ("stale", 2)
    assert lesson.steer("next").steer("next").board()["round"] == 4


@pytest.mark.parametrize("format", ["lesson", "tournament"])
def test_the_step_changes_at_the_start_but_not_with_a_pause_or_a_restart(hall, format):
    meeting = Meeting(hall, "Ann Bob", format)
    waiting, step = meeting.board()["step"], meeting.steer("start").board()["step"]
    assert waiting != step == meeting.steer("pause").board()["step"]
    meeting.restart()
    assert meeting.steer("resume").board(public=True)["step"] == step


def test_each_game_and_break_of_a_tournament_is_one_step(hall):
    tournament = Meeting(hall, "Ann Bob", "tournament", games=3).steer("start")
    seen = []
    for _ in range(4):
        step = tournament.board()["step"]
        assert [steer(tournament.host, tournament, "next", step) for _ in "12"] == ["ok", "stale"]
        seen.append(outcomes(tournament.report()["rows"][0]))
    assert seen == [
        ["tied"],
        ["tied", "unfinished"],
        ["tied", "tied"],
        ["tied", "tied", "unfinished"],
    ]


@pytest.mark.parametrize(
    ("commands", "status", "told"),
    [
        ("pause", "paused", "The meet is already paused."),
        ("pause resume", "running", "The meet is running."),
        ("end", "over", "The meet is over."),
    ],
)
def test_a_second_pause_resume_or_end_undoes_nothing(hall, commands, status, told):
    lesson = Meeting(hall, "Ann").steer("start")
    for do in commands.split():
        lesson.steer(do)
    reply = hall.host("Second").ask("steer", meet=lesson.code, do=do)
    assert (reply["code"], reply["message"], lesson.board()["status"]) == ("not_now", told, status)


def test_a_kill_loses_no_join_steer_or_wrong_answer_that_had_its_reply(hall):
    lesson = Meeting(hall, "Ann", **TOGETHER)
    lesson.restart()
    assert list(lesson.rows()) == ["Ann"]
    lesson.steer("start").restart()
    lesson.steer("resume").guests.append(lesson.join("Late"))
    _, late = lesson.restart()
    lesson.steer("resume")
    tried = late.miss()
    lesson.restart()
    lesson.steer("resume").steer("next").restart()
    lesson.steer("end").restart()
    report = archive.report(hall.folder)
    assert report["info"]["status"] == "over"
    assert [outcomes(row) for row in report["rows"]] == [["timed_out", "unfinished"]] * 2
    assert report["rows"][1]["hands"][0]["tries"] == [{"text": tried, "reason": "not_24"}]


def rows_after_next(fields, passes):
    """Kill the hall so many passes after a `next`, which the host does not send again."""
    with scratch_hall(seed="next") as hall:
        meeting = Meeting(hall, "Ann Bob Cy Di Ed", **fields).steer("start")
        hall.wait(1)
        slow_down(hall)
        meeting.host.send({"type": "steer", "meet": meeting.code, "do": "next"})
        if passes:
            for _ in range(passes):
                hall.clock.one_pass()
            assert hall.clock.pending
            meeting.restart(), meeting.steer("resume")
        hall.wait(1)
        return [{**row, "player": None} for row in meeting.report()["rows"]]


@pytest.mark.parametrize(
    "fields",
    [TOGETHER, {"format": "tournament"}, {"format": "tournament", "game": "quick-match"}],
    ids=["lesson", "24 Points", "Quick Match"],
)
def test_a_kill_in_the_middle_of_next_changes_nothing(fields):
    undisturbed = rows_after_next(fields, None)
    assert undisturbed[0]["finished"] == 1
    for passes in (2, 5, 9):
        assert rows_after_next(fields, passes) == undisturbed


def test_a_pupil_who_drops_for_a_moment_keeps_the_hand_open(hall):
    lesson = Meeting(hall, "Ann Bob", **TOGETHER).steer("start")
    ann, bob = lesson.guests
    hall.wait(60), bob.drop(), solve(ann), hall.wait(20)
    bob = hall.back(bob, can=CAN)
    hall.wait(20), solve(bob), hall.wait(4)
    assert [outcomes(row) for row in lesson.report()["rows"]] == [["solved", "unfinished"]] * 2
    bob.drop(), solve(ann), hall.wait(34)
    assert lesson.board()["round"] == 3


def test_a_hand_gets_its_own_time_again_when_someone_comes_in_the_last_moment(hall):
    lesson = Meeting(hall, "Ann", options={"seconds": 60}, pace="together").steer("start")
    solve(lesson.guests[0]), hall.wait(2)
    assert lesson.board()["round_clock"] < 3
    lesson.join("Late"), hall.wait(10)
    assert (lesson.board()["round"], lesson.board()["round_clock"]) == (1, 48)


@pytest.mark.parametrize(("fields", "of"), [(TOGETHER, 2), ({}, 13)], ids=["together", "own"])
def test_a_lesson_that_is_ended_early_tells_pupils_what_the_report_says(hall, fields, of):
    lesson = Meeting(hall, "Ann", **fields).steer("start")
    (ann,) = lesson.guests
    solve(ann), hall.wait(4), ann.view["cards"] or ann.act("draw"), ann.act("pass"), hall.wait(4)
    lesson.steer("end")
    assert ann.last("left")["message"] == f"The lesson is over. Hands solved: 1 of {of}."
    page = b64decode(lesson.host.ok("sheet", kind="page")["data"])
    assert b'{"value":1,"kind":"share","detail":[1,%d]}' % of in page


@pytest.mark.parametrize("ending", ["end", "time"])
def test_those_who_knock_are_told_when_it_is_over(hall, ending):
    lesson = Meeting(hall, "Ann", minutes=1).steer("start")
    lesson.host.ok("lock", on=True, meet=lesson.code)
    new, old = hall.player("New", can=CAN), hall.player("Old")
    assert {each.refused("join", room=lesson.code) for each in (new, old)} == {"wait_for_host"}
    lesson.steer("end") if ending == "end" else hall.wait(61)
    assert [notice["code"] for notice in new.all("notice")] == ["meet_over"]
    assert old.last("chat")["text"] == "The meet is over."
    notices = lesson.host.all("notice")
    assert new.refused("join", room=lesson.code) == "meet_over"
    assert (lesson.board()["knocking"], lesson.host.all("notice")) == ([], notices)


@pytest.mark.parametrize("then", ["space is freed", "killed"])
def test_on_a_full_disk_a_lesson_can_be_ended_and_its_marks_saved(hall, monkeypatch, then):
    lesson = Meeting(hall, "Ann Bob").steer("start")
    ann, bob = lesson.guests
    solve(ann, 2), solve(bob), hall.fill_disk()
    monkeypatch.setattr(tempfile, "tempdir", str(hall.folder / "no space here either"))
    assert ann.act("draw")["code"] == "unavailable"
    assert lesson.steer("pause").steer("end").board()["status"] == "over"
    hall.wait(5)
    assert [left["message"] for left in ann.all("left")] == [
        "The lesson is over. Hands solved: 2 of 13."
    ]
    assert (ann.ok("rooms")["rooms"], lesson.host.ok("meets")["meets"][0]["status"]) == ([], "over")
    files = {
        kind: b64decode(lesson.host.ok("sheet", kind=kind)["data"]) for kind in ("xlsx", "csv")
    }
    rows = openpyxl.load_workbook(BytesIO(files["xlsx"]))["pupils"].values
    assert [(row[0], row[3]) for row in rows][1:] == [("Ann", 2), ("Bob", 1)]
    assert b"\nAnn,1," in files["csv"]
    report = lesson.report()
    if then == "killed":
        lesson.restart()
        assert (lesson.board()["status"], lesson.report()["rows"]) == ("paused", report["rows"])
    else:
        hall.fill_disk(False), hall.wait(2)
        assert (archive.report(hall.folder), hall.hall.meets.open) == (report, {})
