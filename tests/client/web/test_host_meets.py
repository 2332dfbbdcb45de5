"""Lessons and tournaments, run from the host's page and shown on the projector."""

import csv
import io
import random

import openpyxl
import pytest

from support.browser import DESKTOP, kills_the_hall
from support.browser_host import (
    CLASS,
    code_of,
    downloaded,
    host_of,
    look,
    miss,
    open_as_host,
    seat,
    solve,
    texts,
)

pytestmark = pytest.mark.long
LESSON = {"format": "lesson", "game": "24"}


@pytest.fixture
def tab(hall, host, new_tab):
    tab = new_tab(hall, DESKTOP)
    open_as_host(tab, host)
    return tab


def school_list(path):
    """Of two classes, and too large for one frame."""
    book = openpyxl.Workbook()
    book.active.append(["Last name", "First name", "Class"])
    for row in ("Kim", "Ann", "5b"), ("Ray", "Ben", "5b"), ("Lee", "Cy", "6a"), ("Wu", "Zoë", "5b"):
        book.active.append(row)
    notes, chance = book.create_sheet("notes"), random.Random(1)
    for _ in range(200):
        notes.append([chance.random() for _ in range(40)])
    book.save(path)
    assert path.stat().st_size > 64 * 1024
    return path


def test_a_lesson_from_a_schools_list_to_the_marks(tab, programs, hall, host, tmp_path):
    tab.press("Run a lesson")
    tab.page.get_by_label("Class", exact=True).fill("5b")
    tab.page.set_input_files("dialog [type=file]", school_list(tmp_path / "school.xlsx"))
    (preset,) = next(g["presets"] for g in host.ok("games")["games"] if g["game"] == "twenty-four")
    tab.choose("Kind of game", preset["label"])
    tab.press("Check the names")
    tab.sees(".list-preview tbody")
    assert texts(tab, ".list-preview tbody th bdi") == ["Ann · Kim", "Ben · Ray", "Zoë · Wu"]
    assert host.ok("meets")["meets"] == []
    tab.press("Open the lesson")
    ann, ben = seat(programs, hall, code_of(tab), ["Ann", "Ben"])
    assert preset["options"].items() <= ann.room["options"].items()
    tab.sees(".arrivals", "Ben R.")

    tab.page.keyboard.press("s")
    solve(ann, 2)
    miss(ben, 3)
    tab.sees(".chart b", "1")
    assert "Ben" not in tab.page.inner_text("body")

    tab.page.keyboard.press("b")
    tab.sees("tr.stuck")
    assert texts(tab, "tbody .name") == ["Ben Ray", "Ann Kim", "Zoë Wu"]
    tab.page.get_by_role("button", name="Ben Ray").press("Enter")
    tab.sees(".work")
    assert len(texts(tab, ".work li")) == 3
    tab.page.keyboard.press("Escape")
    solve(ben)
    tab.until(lambda: texts(tab, "tbody .name") == ["Ann Kim", "Ben Ray", "Zoë Wu"])
    assert "Ben Ray" in tab.page.evaluate("document.activeElement.closest('th').innerText")

    tab.press("End")
    tab.press("End")
    tab.press("Report")
    tab.sees(".chart")
    assert texts(tab, ".chart b")[0] == "2/2"
    table = downloaded(tab, "Download CSV", "Download").decode("utf-8-sig")
    solved = {row["name"]: row["hands solved"] for row in csv.DictReader(io.StringIO(table))}
    assert (solved["Ann Kim"], solved["Ben Ray"]) == ("2", "1")
    tab.press("The class's progress")
    tab.sees("tbody tr", "absent")
    book = openpyxl.load_workbook(io.BytesIO(downloaded(tab, "Download for Excel")))
    assert "Zoë Wu" in [cell.value for cell in book.worksheets[0]["A"]]


def test_a_list_that_cannot_be_read_keeps_the_answers(tab, tmp_path):
    (empty := tmp_path / "empty.csv").touch()
    tab.press("Run a lesson")
    tab.page.get_by_label("Class", exact=True).fill("5b")
    tab.page.set_input_files("dialog [type=file]", empty)
    tab.press("Check the names")
    tab.sees("dialog .error:not(:empty)")
    tab.press("Remove the file")
    tab.press("Open the lesson")
    tab.sees(".projector h1", "Lesson for 5b")


def test_a_projector_without_the_key_only_shows(programs, new_hall, new_tab):
    hall = new_hall(password="sesame")
    host = host_of(programs, hall)
    code = host.ok("open_meet", **LESSON, pace="together")["meet"]
    wall = new_tab(hall, DESKTOP).open(f"board/{code.lower()}")
    wall.page.get_by_label("The hall's password").fill("sesame")
    wall.press("Come in")
    wall.sees(".join-panel")
    ann = programs.client(hall, "Ann", password="sesame")
    programs.client(hall, "Ben", password="sesame").ok("join", room=code)
    ann.ok("join", room=code)
    host.ok("steer", meet=code, do="start")
    solve(ann)
    wall.sees(".completion", "Done: 1 of 2")
    assert wall.page.locator(".card, .meet-controls .plain, .meet-controls .primary").count() == 0
    host.ok("steer", meet=code, do="next")
    wall.sees(".solutions li", "1 pupil")


@kills_the_hall
def test_the_board_comes_back_after_a_killed_hall(tab, programs, hall, host, new_hall):
    code = host.ok("open_meet", **LESSON)["meet"]
    (ann,) = seat(programs, hall, code, ["Ann"])
    tab.tap(tab.page.get_by_role("button", name="Not started"))
    tab.press("Start")
    solve(ann)
    tab.sees('tbody [data-outcome="solved"]')
    hall.close()
    tab.sees("#connection-status", "Reconnecting")
    new_hall(seed="a", port=hall.port)
    tab.press("Resume")
    tab.sees("header", "Under way")
    tab.sees('tbody [data-outcome="solved"]')


def test_200_pupils(tab, programs, hall, host):
    names = [f"{name.split()[0]} {number}" for number, name in enumerate(CLASS * 9)][:200]
    code = host.ok("open_meet", **LESSON)["meet"]
    pupils = seat(programs, hall, code, names)
    tab.open(f"board/{code}").sees("h2", "200 are here")
    assert tab.page.locator(".arrivals").evaluate("all => all.scrollHeight <= all.clientHeight")
    tab.press("Start")
    tab.press("Teacher's board")
    for pupil in pupils:
        solve(pupil)
        look(pupil)
    miss(pupils[191], 3)
    tab.sees("tr.stuck")
    assert texts(tab, "tbody .name")[0] == "Zoe 191"
    tab.page.get_by_label("Find a name").fill("chloe 19")
    assert texts(tab, "tbody .name") == ["Chloé 194"]
