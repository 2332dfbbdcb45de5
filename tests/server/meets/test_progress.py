"""Each pupil's progress equals what they did, and a lesson's report is true to their hands."""

import csv
import json
import shutil
from base64 import b64decode
from io import BytesIO, StringIO
from pathlib import Path

import openpyxl
import pytest

from cardhall.server.meets import archive
from support.meets import Meeting

CLASS = {"class": "5b"}
ADD, MULTIPLY, DIVIDE, FRACTION = [6, 6, 6, 6], [1, 2, 3, 4], [5, 5, 5, 5], [3, 3, 8, 8]
HANDS = [ADD, MULTIPLY, DIVIDE, FRACTION]


def play(pupil, marks):
    """+ solves a hand, h with a hint, and - passes. x only tries it, and ? only looks at it."""
    for mark in marks:
        if not pupil.view["cards"]:
            pupil.act("draw")
        if mark == "h":
            pupil.ok("hint", prompt=pupil.state["prompt"])
        if mark == "x":
            pupil.miss()
        elif mark != "?":
            assert (pupil.act("pass") if mark == "-" else pupil.answer())["type"] == "ok"


def hold(hall, marks, **fields):
    hall.clock.epoch += 7 * 86400
    lesson = Meeting(hall, " ".join(marks), **CLASS, **(fields or {"hands": HANDS})).steer("start")
    for pupil in lesson.guests:
        play(pupil, marks[pupil.name])
    lesson.steer("end")
    for pupil in lesson.guests:
        pupil.drop()
    return lesson


def sheet(host, kind, **fields):
    return b64decode(host.ok("sheet", kind=kind, **fields)["data"])


def table(host, rows, *columns, **what):
    text = sheet(host, "csv", rows=rows, **(what or CLASS)).decode()
    return [" ".join(row[key] or "_" for key in columns) for row in csv.DictReader(StringIO(text))]


def page(host, **what):
    return json.loads(sheet(host, "page", **(what or CLASS)))["tables"]


def skills(host):
    rows = host.ok("progress", **CLASS)["lessons"][0]["rows"]
    return {row["name"]: row["skills"] for row in rows}


def edit(host, do, name, into=None, **fields):
    ids = {pupil["name"]: pupil["pupil_id"] for pupil in host.ok("classes", **CLASS)["pupils"]}
    host.ok("edit_pupil", do=do, pupil_id=ids[name], into=into and ids[into], **CLASS, **fields)


def test_a_hinted_hand_is_not_solved_and_an_open_one_does_not_count(hall):
    lesson = hold(hall, {"Ann": "+h-x", "Bo": "?"}, hands=HANDS, hints=True)
    assert skills(lesson.host) == {
        "Ann": {"add-1": [1, 1], "multiply-1": [0, 1], "divide-1": [0, 1]},
        "Bo": {},
    }
    assert archive.progress(hall.folder, "5b") == lesson.host.ok("progress", **CLASS)["lessons"]
    assert table(lesson.host, "stars", "1 star: % solved", "1 star: hands") == ["33 3", "_ 0"]


def test_out_of_time_is_a_miss_and_away_is_not(hall):
    lesson = Meeting(hall, "Ann Bo", hands=HANDS, pace="together", **CLASS).steer("start")
    lesson.guests[1].drop()
    lesson.steer("next").steer("end")
    assert skills(lesson.host) == {"Ann": {"add-1": [0, 1]}, "Bo": {}}


def test_an_impossible_hand_has_no_stars_and_needs_nothing(hall):
    lesson = Meeting(hall, "Ann", hands=[[1, 1, 1, 1]], options={"deal": "any"}, **CLASS)
    (ann,) = lesson.steer("start").guests
    ann.act("draw"), ann.act("impossible")
    assert skills(lesson.steer("end").host) == {"Ann": {"impossible": [1, 1]}}
    assert table(lesson.host, "stars", "3 stars: hands", "impossible: % solved") == ["0 100"]


def test_a_lessons_three_stars_of_adding_are_not_three_stars(hall):
    options = {"operations": "add-subtract", "stars": 3, "rounds": 5}
    host = hold(hall, {"Ann": "+++++"}, options=options).host
    assert set(skills(host)["Ann"]) <= {"add-1", "add-2"}


def test_progress_follows_a_rename_a_merge_and_a_move(hall):
    hold(hall, {"Ann": "++", "Bo": "+-", "Cy": "-"})
    second = hold(hall, {"Anne": "+++", "Ann": "-", "Bo": "++++"})
    host, columns = second.host, ("name", "1 star: % solved", "1 star: hands", "3 stars: hands")
    edit(host, "merge", "Anne", into="Ann")
    edit(host, "move", "Bo", into="Cy", meet=second.code)
    edit(host, "rename", "Bo", given="Al", family="Wu")
    assert table(host, "stars", *columns) == ["Al Wu 50 2 0", "Ann 100 5 0", "Cy 75 4 1"]


def test_one_who_left_is_out_of_the_way_and_nobody_is_absent_outside_their_time(hall):
    for marks in ({"Ann": "-" * 8, "Bo": "+"}, {"Di": "+"}, {"Bo": "+", "Cy": "+"}):
        host = hold(hall, marks, hands=[ADD] * 8).host
    assert "Ann" in table(host, "advice", "what the hands show")[0]
    edit(host, "retire", "Ann")
    assert "Ann" not in str(table(host, "advice", "what the hands show"))
    assert table(host, "stars", "name", "1 star: hands", "remarks")[-1] == "Ann 8 retired"
    kinds = {
        name["value"]: [cell and cell["kind"] for cell in cells]
        for name, *cells in page(host)["pupils"]["rows"]
    }
    assert kinds == {
        "Ann": ["share", None, None],
        "Bo": ["share", "absent", "share"],
        "Cy": [None, None, "share"],
        "Di": [None, "share", "absent"],
    }


def test_the_workbook_keeps_its_sheets_and_gains_the_new_ones(hall):
    book = openpyxl.load_workbook(BytesIO(sheet(hold(hall, {"Ann": "+"}).host, "xlsx", **CLASS)))
    released = ["pupils", "lessons", "marks", "about"]
    assert book.sheetnames == [*released, "what to do next", "by stars", "by skill"]
    assert book.active.title == "pupils"
    assert [*book["by skill"].values][1][:5] == ("Ann", 100, 1, None, 0)


def test_the_lessons_of_format_2_count(tmp_path):
    shutil.copy(Path(__file__).parents[1] / "formats/2.db", tmp_path / "cardhall.db")
    meets = [meet for meet in archive.meets(tmp_path) if meet["ended"] and meet["class"]]
    lesson, *_ = archive.progress(tmp_path, meets[-1]["class"])
    counted = [sum(hands for _, hands in row["skills"].values()) for row in lesson["rows"]]
    assert counted == [row["finished"] for row in lesson["rows"]]
    assert any(counted)


def test_a_hand_is_not_hard_because_the_end_cut_it_off(hall):
    lesson = hold(hall, {"Ann": "++?", "Bo": "+?", "Cy": "+x"})
    shares = table(lesson.host, "hands", "reached by", "% solved", meet=lesson.code)
    assert shares == ["3 100", "3 50", "1 _"]
    assert page(lesson.host, meet=lesson.code)["hands"]["bars"][2] == [3, None]


def test_a_report_has_levels_and_no_points_on_the_page(hall):
    host = hold(hall, {"Ann": "+", "Bo": "+"}).host
    edit(host, "level", "Ann", level=1), edit(host, "level", "Bo", level=2)
    levels = [{"hands": [ADD, MULTIPLY]}, {"hands": [DIVIDE, FRACTION]}]
    meet = hold(hall, {"Ann": "++", "Bo": "-?"}, levels=levels, remembered=True).code
    assert table(host, "pupils", "name", "place", "level", meet=meet) == ["Ann _ 1", "Bo _ 2"]
    assert table(host, "hands", "level", "% solved", meet=meet) == ["1 100", "1 100", "2 0", "2 _"]
    assert table(host, "answers", "name", "level", meet=meet)[1:3] == ["Ann 1", "Bo 2"]
    columns = page(host, meet=meet)["pupils"]["columns"]
    assert ("level" in columns, "points" in columns) == (True, False)


def test_own_hands_are_not_charted_by_their_number(hall):
    hold(hall, {"Ann": "--++", "Bo": "+-+-"})
    lesson = hold(hall, {"Ann": "++", "Bo": "?"}, again="", own=True)
    hands = page(lesson.host, meet=lesson.code)["hands"]
    assert hands["bars"] == []
    assert [row[2]["detail"] for row in hands["rows"]] == [[1, 1], [1, 1]]


@pytest.mark.parametrize("rows", ["pupils", "answers", "about"])
def test_every_table_that_a_tournament_suggests_can_be_asked_for(hall, commands, rows):
    Meeting(hall, "Ann Bo", format="tournament", game="quick-match").steer("end")
    report = "report", "--data", hall.folder, "--rows"
    assert rows in commands.run(*report, "hands").stderr
    assert commands.run(*report, rows).returncode == 0
