"""A meet's report and a class's progress as tables, for the terminal, the page and the sheets.

Each set of tables is keyed by the word that `--rows` takes. Programs read the English columns, so
a new column goes at the end.
"""

from collections.abc import Sequence
from datetime import datetime
from statistics import mean

from ..engine.registry import GAMES
from ..language import Phrase, join_commas, tr
from ..protocol.meets import HandMarks, Lesson, Marks, MeetInfo, Report, ReportRow
from ..protocol.text import search_key
from .sheets import Cell, Chart, Code, Rich, Table

OUTCOMES = {
    "solved": Phrase("solved"),
    "passed": Phrase("passed"),
    "timed_out": Phrase("out of time"),
    "away": Phrase("away"),
    "unfinished": Phrase("unfinished"),
    "won": Phrase("won"),
    "tied": Phrase("tied"),
    "lost": Phrase("lost"),
    "bye": Phrase("had a bye"),
}
REMARKS = {
    "absent": Phrase("absent"),
    "late": Phrase("late"),
    "bot": Phrase("bot"),
    "uncounted": Phrase("hints not counted"),
    "banned": Phrase("banned"),
}
# Why an answer was wrong, by the rules' `reason`.
REASONS = {
    "not_24": Phrase("does not make 24"),
    "wrong_cards": Phrase("does not use each card once"),
    "divide_by_zero": Phrase("divides by zero"),
    "ambiguous": Phrase("can be read in two ways"),
    "not_allowed": Phrase("uses more than + - * / and brackets"),
    "unreadable": Phrase("cannot be read"),
}


def report_tables(report: Report) -> dict[str, Table]:
    info, rows = report["info"], report["rows"]
    if info["format"] == "tournament":
        tables = {"pupils": _standings_table(rows), "answers": _games_table(rows)}
    else:
        tables = {
            "pupils": _pupils_table(info, rows),
            "hands": _hands_table(report["hands"]),
            "answers": _answers_table(rows),
            "tries": _tries_table(rows),
        }
    return {**tables, "about": meets_table([info])}


def progress_tables(lessons: list[Lesson]) -> dict[str, Table]:
    """The earliest lesson comes first in each table."""
    lessons = sorted(lessons, key=lambda lesson: _timestamp(lesson["info"]))
    return {
        "pupils": _pupils_by_lesson_table(lessons),
        "lessons": _lessons_table(lessons),
        "answers": _all_marks_table(lessons),
        "about": meets_table([lesson["info"] for lesson in lessons]),
    }


def meets_table(meets: list[MeetInfo]) -> Table:
    columns = [tr("id"), tr("date"), tr("class"), tr("title"), tr("game"), tr("options")]
    rows: list[list[Cell]] = [
        [
            info["id"],
            start_time(info),
            info["class"],
            info["title"],
            str(GAMES[info["game"]].title) if info["game"] in GAMES else info["game"],
            " ".join(f"{name}={value}" for name, value in info["options"].items()),
        ]
        for info in meets
    ]
    return Table(tr("about"), columns, rows)


def start_time(info: MeetInfo) -> datetime:
    """Return when the meet was started, or when it was opened if it never was."""
    return datetime.fromtimestamp(int(_timestamp(info)))


def _timestamp(info: MeetInfo) -> float:
    return info["started"] or info["opened"]


# A lesson


def _pupils_table(info: MeetInfo, pupils: list[ReportRow]) -> Table:
    hands = hands_set(info, pupils)
    rows = [[_person(pupil), *_marks_cells(pupil, hands)] for pupil in pupils]
    columns = [tr("name"), *_marks_columns()]
    return Table(tr("pupils"), columns, rows, Chart("column", 0, 3), on_page=(0, 3, 5, 6, 7, 2))


def _hands_table(hands: list[HandMarks]) -> Table:
    columns = [tr("hand"), tr("cards"), tr("reached by"), tr("solved by"), tr("% solved")]
    columns += [tr("with a hint"), tr("wrong answers"), tr("median seconds"), tr("solution")]
    rows: list[list[Cell]] = [
        [
            hand["round"],
            Rich(" ".join(hand["cards"]), "cards"),
            hand["reached"],
            Rich(hand["solved"], "share", [hand["solved"], hand["reached"]]),
            _percent(hand["solved"], hand["reached"]),
            hand["hinted"],
            hand["wrong"],
            _seconds(hand["seconds"]),
            Rich(hand["solution"], "arithmetic"),
        ]
        for hand in hands
    ]
    chart = Chart("column", 0, 4, on_page=True)
    return Table(tr("hands"), columns, rows, chart, on_page=(0, 1, 3, 6, 5, 7, 8))


def _answers_table(pupils: list[ReportRow]) -> Table:
    columns = [tr("name"), tr("hand"), tr("cards"), tr("outcome"), tr("points"), tr("seconds")]
    columns += [tr("answer"), tr("with a hint"), tr("wrong answers")]
    rows: list[list[Cell]] = [
        [
            pupil["name"],
            hand["round"],
            " ".join(hand["cards"]),
            _outcome(hand["outcome"]),
            hand["points"],
            _seconds(hand["seconds"]),
            Code("impossible", tr("impossible"))
            if hand["answer"] == "impossible"
            else hand["answer"],
            int(hand["hinted"]),
            len(hand["tries"]),
        ]
        for pupil in pupils
        for hand in pupil["hands"]
    ]
    return Table(tr("answers"), columns, rows)


def _tries_table(pupils: list[ReportRow]) -> Table:
    columns = [tr("name"), tr("hand"), tr("cards"), tr("wrong answer"), tr("reason")]
    rows: list[list[Cell]] = [
        [
            pupil["name"],
            hand["round"],
            " ".join(hand["cards"]),
            wrong["text"],
            _reason(wrong["reason"]),
        ]
        for pupil in pupils
        for hand in pupil["hands"]
        for wrong in hand["tries"]
    ]
    return Table(tr("tries"), columns, rows)


def hands_set(info: MeetInfo, pupils: Sequence[Marks]) -> int:
    """Count the hands that a pupil could solve. At one pace, only those that the class reached."""
    if info["pace"] == "together":
        return max((pupil["finished"] for pupil in pupils), default=0)
    return info["rounds"]


def _marks_columns() -> list[str]:
    counts = [tr("hands solved"), tr("hands finished"), tr("wrong answers"), tr("with a hint")]
    return [tr("place"), tr("points"), *counts, tr("seconds"), tr("remarks")]


def _marks_cells(pupil: Marks, hands: int) -> list[Cell]:
    solved = Rich(pupil["solved"], "share", [pupil["solved"], hands])
    counts = [solved, pupil["finished"], pupil["wrong"], pupil["hints"]]
    return _with_remarks(
        pupil, [pupil["place"], pupil["points"], *counts, _seconds(pupil["seconds"])]
    )


# A tournament


def _standings_table(entrants: list[ReportRow]) -> Table:
    columns = [tr("name"), tr("place"), tr("points"), tr("games won"), tr("games played")]
    columns += [tr("opponents' points"), tr("remarks"), tr("about the place")]
    rows: list[list[Cell]] = []
    for entrant in sorted(entrants, key=lambda entrant: entrant["place"] or len(entrants) + 1):
        points, opposition = round(entrant["points"], 2), round(entrant["opposition"], 2)
        outcomes = [game["outcome"] for game in entrant["games"]]
        played = Rich(entrant["finished"], "outcomes", outcomes)
        figures = [entrant["place"], points, entrant["solved"], played, opposition]
        why = str(explain_place(entrant, entrants) or "")
        rows.append([_person(entrant), *_with_remarks(entrant, figures), why])
    on_page = [0, 1, 2, 4, 5] + [7] * any(row[7] for row in rows)
    return Table(tr("standings"), columns, rows, Chart("column", 0, 2), on_page)


def explain_place(entrant: Marks, entrants: Sequence[Marks]) -> Phrase | None:
    """Say why an entrant has their place, or none, where their points alone do not."""
    if entrant["place"] is None:
        is_remarked = entrant["absent"] or entrant.get("banned")
        return None if is_remarked else Phrase("finished no game")
    level = [
        row["place"] for row in entrants if row["place"] and row["points"] == entrant["points"]
    ]
    is_shared, is_ordered = level.count(entrant["place"]) > 1, len(set(level)) > 1
    if is_shared and is_ordered:
        return Phrase("shared; equal points are ordered by the opponents' points")
    if is_shared:
        return Phrase("shared: equal points, and equal opponents' points")
    return Phrase("equal points are ordered by the opponents' points") if is_ordered else None


def _games_table(entrants: list[ReportRow]) -> Table:
    columns = [tr("name"), tr("game"), tr("outcome"), tr("points"), tr("opponents")]
    columns.append(tr("went first"))
    rows: list[list[Cell]] = [
        [
            entrant["name"],
            game["round"],
            _outcome(game["outcome"]),
            round(game["points"], 2),
            join_commas(game["opponents"]),
            int(game["first"]),
        ]
        for entrant in entrants
        for game in entrant["games"]
    ]
    return Table(tr("games"), columns, rows)


# A class's progress


def _pupils_by_lesson_table(lessons: list[Lesson]) -> Table:
    names = {row["pupil"]: row["name"] for lesson in lessons for row in lesson["rows"]}
    results = [*map(_solved_of_set, lessons)]
    rows: list[list[Cell]] = []
    for pupil in sorted(names, key=lambda pupil: search_key(names[pupil])):
        average = _mean_percent([result[pupil] for result in results if pupil in result])
        by_lesson = [_percent_in_lesson(result, pupil) for result in results]
        rows.append([Rich(names[pupil], "person"), average, *by_lesson])
    columns = [tr("name"), tr("mean % solved"), *map(_lesson_label, lessons)]
    on_page = [0, *(column for column, result in enumerate(results, 2) if result)]
    return Table(tr("pupils"), columns, rows, Chart("column", 0, 1), on_page)


def _lessons_table(lessons: list[Lesson]) -> Table:
    rows: list[list[Cell]] = [
        [
            _lesson_label(lesson),
            lesson["info"]["title"],
            sum(not row["absent"] for row in lesson["rows"]),
            _mean_percent([*_solved_of_set(lesson).values()]),
        ]
        for lesson in lessons
    ]
    columns = [tr("lesson"), tr("title"), tr("present"), tr("mean % solved")]
    return Table(tr("lessons"), columns, rows, Chart("line", 0, 3, on_page=True), on_page=(0, 3))


def _all_marks_table(lessons: list[Lesson]) -> Table:
    rows: list[list[Cell]] = []
    for lesson in lessons:
        info, pupils = lesson["info"], lesson["rows"]
        hands, started = hands_set(info, pupils), start_time(info)
        rows += [[info["id"], started, row["name"], *_marks_cells(row, hands)] for row in pupils]
    return Table(tr("marks"), [tr("lesson"), tr("date"), tr("name"), *_marks_columns()], rows)


def _solved_of_set(lesson: Lesson) -> dict[str, tuple[int, int]]:
    """Return the hands solved and set for each pupil present; nothing if no hand was finished."""
    present = [row for row in lesson["rows"] if not row["absent"]]
    if not any(row["finished"] for row in present):
        return {}
    hands = hands_set(lesson["info"], present)
    return {row["pupil"]: (row["solved"], hands) for row in present}


def _percent_in_lesson(result: dict[str, tuple[int, int]], pupil: str) -> Cell:
    return _percent(*result[pupil]) if pupil in result else Rich(None, "absent")


def _lesson_label(lesson: Lesson) -> Rich:
    info = lesson["info"]
    return Rich(f"{start_time(info):%Y-%m-%d} {info['id']}", "lesson", info)


# Cells


def _person(row: ReportRow) -> Rich:
    return Rich(row["name"], "person", row)


def _with_remarks(row: Marks, figures: Sequence[Cell]) -> list[Cell]:
    """Someone absent gets empty cells, which a spreadsheet leaves out of an average."""
    remarks = join_commas(str(remark) for key, remark in REMARKS.items() if row.get(key))
    return [*([None] * len(figures) if row["absent"] else figures), remarks]


def _percent(part: int, whole: int) -> Cell:
    return Rich(round(100 * part / whole), "share", [part, whole]) if whole else None


def _mean_percent(fractions: list[tuple[int, int]]) -> Cell:
    if not fractions:
        return None
    return Rich(round(mean(100 * part / whole for part, whole in fractions)), "share")


def _seconds(seconds: float | None) -> Cell:
    return None if seconds is None else Rich(round(seconds, 1), "seconds")


def _reason(code: str) -> Code:
    return Code(code, str(REASONS.get(code) or tr("was not accepted")))


def _outcome(code: str) -> str:
    return str(OUTCOMES.get(code, code))
