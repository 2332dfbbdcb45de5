"""A class's lessons as tables: how each pupil, and the class, has come on."""

from statistics import mean

from ...language import tr
from ...protocol.meets import Lesson
from ...protocol.text import search_key
from .cells import Cell, Chart, Table
from .marks import held_at, listed, mark_cells, mark_columns


def progress_tables(lessons: list[Lesson]) -> dict[str, Table]:
    """By the word that asks for each. Time runs to the right, or downwards."""
    lessons = sorted(lessons, key=lambda each: each["info"]["started"] or each["info"]["opened"])
    return {
        "pupils": _pupils(lessons),
        "lessons": _lessons(lessons),
        "answers": _marks(lessons),
        "about": listed([lesson["info"] for lesson in lessons]),
    }


def _shares(lesson: Lesson) -> dict[str, float]:
    """The percentage of its hands that each pupil who was there has solved."""
    info, rows = lesson["info"], [row for row in lesson["rows"] if not row["absent"]]
    # A class that works together cannot solve hands that the teacher never came to.
    reached = max((row["finished"] for row in rows), default=0)
    hands = reached if info["pace"] == "together" else info["rounds"]
    return {row["pupil"]: 100 * row["solved"] / hands for row in rows} if reached else {}


def _called(lesson: Lesson) -> str:
    return f"{held_at(lesson['info']):%Y-%m-%d} {lesson['info']['id']}"


def _pupils(lessons: list[Lesson]) -> Table:
    names = {row["pupil"]: row["name"] for lesson in lessons for row in lesson["rows"]}
    shares = [*map(_shares, lessons)]
    rows: list[list[Cell]] = []
    for pupil in sorted(names, key=lambda pupil: search_key(names[pupil])):
        own = [each[pupil] for each in shares if pupil in each]
        by_lesson = [round(each[pupil]) if pupil in each else None for each in shares]
        rows.append([names[pupil], round(mean(own)) if own else None, *by_lesson])
    columns = [tr("name"), tr("mean % solved"), *map(_called, lessons)]
    return Table(tr("pupils"), columns, rows, Chart("column", 0, 1))


def _lessons(lessons: list[Lesson]) -> Table:
    rows: list[list[Cell]] = []
    for lesson in lessons:
        shares = _shares(lesson).values()
        present = sum(not row["absent"] for row in lesson["rows"])
        average = round(mean(shares)) if shares else None
        rows.append([_called(lesson), lesson["info"]["title"], present, average])
    columns = [tr("lesson"), tr("title"), tr("present"), tr("mean % solved")]
    return Table(tr("lessons"), columns, rows, Chart("line", 0, 3))


def _marks(lessons: list[Lesson]) -> Table:
    rows: list[list[Cell]] = [
        [lesson["info"]["id"], held_at(lesson["info"]), *mark_cells(row)]
        for lesson in lessons
        for row in lesson["rows"]
    ]
    return Table(tr("marks"), [tr("lesson"), tr("date"), *mark_columns()], rows)
