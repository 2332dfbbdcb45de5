"""A class's progress as tables, keyed by the word that `--rows` takes.

Programs read the English columns and the sheets in their order, so a new one goes at the end.
"""

from collections.abc import Collection, Mapping
from statistics import fmean
from typing import NamedTuple

from ..language import Phrase, tr
from ..protocol.meets import Lesson, Marks
from ..protocol.text import search_key
from .advice import advise
from .reports import (
    hands_set,
    marks_cells,
    marks_columns,
    meets_table,
    percent,
    start_time,
    timestamp,
    with_levels,
)
from .sheets import Cell, Chart, Rich, Table
from .skills import (
    IMPOSSIBLE,
    KINDS,
    PupilKey,
    Skills,
    add_up,
    by_pupil,
    change,
    count_of,
    histories,
)

LESSONS_ON_PAGE = 12

# A heading, and the kinds of hands that count under it.
Groups = Mapping[Phrase, Collection[str]]
STARS: Groups = {
    heading: [key for key, kind in KINDS.items() if kind.stars == stars]
    for stars, heading in enumerate((Phrase("1 star"), Phrase("2 stars"), Phrase("3 stars")), 1)
}
NEEDS: Groups = {
    heading: [key for key, kind in KINDS.items() if kind.need == need]
    for need, heading in (
        ("add", Phrase("adding and subtracting")),
        ("multiply", Phrase("multiplying")),
        ("divide", Phrase("dividing")),
        ("fraction", Phrase("fractions")),
    )
}
Rows = dict[PupilKey, Marks]
# The hands solved and set for each pupil who was present at a lesson.
Results = dict[PupilKey, tuple[int, int]]


class _Pupil(NamedTuple):
    key: PupilKey
    name: str
    retired: bool
    history: list[Skills]
    total: Skills


def progress_tables(
    lessons: list[Lesson], retired: Collection[int], with_marks: bool = True
) -> dict[str, Table]:
    """The earliest lesson comes first in each table, and the pupils with a `retired` id last.

    The table of all the marks is by far the longest, so a caller that does not need it says so.
    """
    lessons = sorted(lessons, key=lambda lesson: timestamp(lesson["info"]))
    marks = [*map(by_pupil, lessons)]
    pupils, results = _pupils(marks, retired), [*map(_results, lessons, marks)]
    tables = {
        "pupils": _pupils_by_lesson_table(lessons, marks, results, pupils),
        "lessons": _lessons_table(lessons, marks, results),
        "answers": _all_marks_table(lessons if with_marks else []),
        "about": meets_table([lesson["info"] for lesson in lessons]),
    }
    if _has_skills(lessons):
        advice = advise([(pupil.name, pupil.history) for pupil in pupils if not pupil.retired])
        columns = [tr("what the hands show"), tr("what to try")]
        tables["advice"] = Table(tr("what to do next"), columns, advice, None, (0, 1), "sentences")
        tables["stars"] = _stars_table(pupils)
        tables["skills"] = _skills_table(pupils)
    return tables


def main_tables(lessons: list[Lesson]) -> list[str]:
    """Return the tables that the terminal shows, in its order."""
    return ["advice", "stars", "skills", "lessons"] if _has_skills(lessons) else ["pupils"]


def _has_skills(lessons: list[Lesson]) -> bool:
    """A released hall sends none."""
    return all("skills" in row for lesson in lessons for row in lesson["rows"])


def _pupils(marks: list[Rows], retired: Collection[int]) -> list[_Pupil]:
    names = {key: row["name"] for rows in marks for key, row in rows.items()}
    history = histories(marks)
    pupils = [
        _Pupil(key, name, key in retired, history[key], add_up(history[key]))
        for key, name in names.items()
    ]
    return sorted(pupils, key=lambda pupil: (pupil.retired, search_key(pupil.name)))


# By kind of hand


def _stars_table(pupils: list[_Pupil]) -> Table:
    groups = {**STARS, Phrase("impossible"): [IMPOSSIBLE]}
    columns = [tr("name"), *_rate_columns(groups), tr("change"), tr("margin"), tr("hands compared")]
    rows: list[list[Cell]] = []
    for pupil in pupils:
        moved = change([pupil.history])
        changed = [Rich(moved.points, "change", [*moved]), *moved[1:]] if moved else [None] * 3
        rows.append([_name(pupil), *_rate_cells(pupil.total, groups), *changed, _remark(pupil)])
    on_page = [0, 1, 3, 5, *(column for column in (7, 9) if any(row[column] for row in rows))]
    note = tr("The share solved without a hint, of the hands finished.")
    if 9 in on_page:
        note = tr(
            "{note} Change compares later lessons with earlier ones, on hands of the same kind."
            " Up to the ± figure it may be chance.",
            note=note,
        )
    return Table(tr("by stars"), [*columns, tr("remarks")], rows, None, on_page, "brief", note)


def _skills_table(pupils: list[_Pupil]) -> Table:
    columns = [tr("name"), *_rate_columns(NEEDS), tr("remarks")]
    rows = [[_name(pupil), *_rate_cells(pupil.total, NEEDS), _remark(pupil)] for pupil in pupils]
    note = tr("A hand counts under the least that any of its solutions needs.")
    return Table(tr("by skill"), columns, rows, None, (0, 1, 3, 5, 7), "brief", note)


def _rate_columns(groups: Groups) -> list[str | Rich]:
    columns: list[str | Rich] = []
    for kind in groups:
        columns.append(Rich(tr("{kind}: % solved", kind=kind), "heading", str(kind)))
        columns.append(tr("{kind}: hands", kind=kind))
    return columns


def _rate_cells(skills: Skills, groups: Groups) -> list[Cell]:
    cells: list[Cell] = []
    for keys in groups.values():
        solved, hands = count_of(skills, keys)
        rate = Rich(round(100 * solved / hands), "rate", [solved, hands]) if hands else None
        cells += [rate, hands]
    return cells


def _name(pupil: _Pupil) -> Rich:
    return Rich(pupil.name, "pupil", _remark(pupil))


def _remark(pupil: _Pupil) -> str:
    return tr("retired") if pupil.retired else ""


# By lesson


def _pupils_by_lesson_table(
    lessons: list[Lesson], marks: list[Rows], results: list[Results], pupils: list[_Pupil]
) -> Table:
    rows: list[list[Cell]] = []
    for pupil in pupils:
        # Nobody is absent before they have joined the class, or after they have left it.
        own = [index for index, keys in enumerate(marks) if pupil.key in keys]
        expected = range(own[0], own[-1] + 1 if pupil.retired else len(lessons))
        cells = [
            percent(*result[pupil.key])
            if pupil.key in result
            else Rich(None, "absent")
            if index in expected
            else None
            for index, result in enumerate(results)
        ]
        average = _mean_percent([result[pupil.key] for result in results if pupil.key in result])
        rows.append([_name(pupil), average, *cells])
    columns = [tr("name"), tr("mean % solved"), *map(_lesson_label, lessons)]
    held = [column for column, result in enumerate(results, 2) if result]
    note = tr("Some lessons are easier than others, so these figures do not show progress.")
    on_page = [0, *held[-LESSONS_ON_PAGE:]]
    return Table(tr("pupils"), columns, rows, Chart("column", 0, [1]), on_page, note=note)


def _lessons_table(lessons: list[Lesson], marks: list[Rows], results: list[Results]) -> Table:
    rows: list[list[Cell]] = [
        [
            _lesson_label(lesson),
            lesson["info"]["title"],
            sum(not row["absent"] for row in own.values()),
            _mean_percent(result.values()),
            *_rate_cells(add_up(row.get("skills", {}) for row in own.values()), STARS),
        ]
        for lesson, own, result in zip(lessons, marks, results, strict=True)
    ]
    columns = [tr("lesson"), tr("title"), tr("present"), tr("mean % solved"), *_rate_columns(STARS)]
    chart = Chart("line", 0, [4, 6, 8], on_page=True)
    return Table(tr("lessons"), columns, rows, chart, (0, 2, 4, 6, 8), "brief")


def _all_marks_table(lessons: list[Lesson]) -> Table:
    rows: list[list[Cell]] = []
    for lesson in lessons:
        info, pupils = lesson["info"], lesson["rows"]
        hands, started = hands_set(info, pupils), start_time(info)
        rows += [[info["id"], started, row["name"], *marks_cells(row, hands)] for row in pupils]
    columns = [tr("lesson"), tr("date"), tr("name"), *marks_columns()]
    sources = [row for lesson in lessons for row in lesson["rows"]]
    return with_levels(Table(tr("marks"), columns, rows), sources)


def _results(lesson: Lesson, marks: Rows) -> Results:
    """Return nothing if no hand was finished."""
    if not any(row["finished"] for row in lesson["rows"]):
        return {}
    hands = hands_set(lesson["info"], lesson["rows"])
    return {key: (row["solved"], hands) for key, row in marks.items() if not row["absent"]}


def _lesson_label(lesson: Lesson) -> Rich:
    info = lesson["info"]
    return Rich(f"{start_time(info):%Y-%m-%d} {info['id']}", "lesson", info)


def _mean_percent(fractions: Collection[tuple[int, int]]) -> Cell:
    if not fractions:
        return None
    return Rich(round(fmean(100 * part / whole for part, whole in fractions)), "share")
