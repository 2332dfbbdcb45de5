"""A meet's report and a class's progress as tables, for the terminal, the page and the sheets."""

from datetime import datetime
from statistics import mean

from ..engine.registry import GAMES
from ..language import Phrase, join_commas, tr
from ..protocol.meets import Lesson, Marks, MeetInfo, Report, ReportRow
from ..protocol.text import search_key
from .sheets import Cell, Chart, Table

# JOINED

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
}


def tables_of(report: Report) -> dict[str, Table]:
    """By the word that asks for each."""
    rows = report["rows"]
    if report["info"]["format"] == "tournament":
        tables = {"pupils": _standings(rows), "answers": _games(rows)}
    else:
        tables = {
            "pupils": _pupils(rows),
            "hands": _hands(report),
            "answers": _answers(rows),
            "tries": _tries(rows),
        }
    return {**tables, "about": listed([report["info"]])}


def listed(meets: list[MeetInfo]) -> Table:
    columns = [tr("id"), tr("date"), tr("class"), tr("title"), tr("game"), tr("options")]
    rows: list[list[Cell]] = [
        [
            info["id"],
            held_at(info),
            info["class"],
            info["title"],
            str(GAMES[info["game"]].title) if info["game"] in GAMES else info["game"],
            " ".join(f"{name}={value}" for name, value in info["options"].items()),
        ]
        for info in meets
    ]
    return Table(tr("about"), columns, rows)


def held_at(info: MeetInfo) -> datetime:
    return datetime.fromtimestamp(int(info["started"] or info["opened"]))


def mark_columns() -> list[str]:
    counts = [tr("hands solved"), tr("hands finished"), tr("wrong answers"), tr("with a hint")]
    return [tr("name"), tr("place"), tr("points"), *counts, tr("seconds"), tr("remarks")]


def mark_cells(row: Marks) -> list[Cell]:
    """An absent pupil has empty cells, which no average counts."""
    counts = [row["solved"], row["finished"], row["wrong"], row["hints"]]
    figures = [row["place"], row["points"], *counts, round(row["seconds"], 1)]
    return [row["name"], *([None] * len(figures) if row["absent"] else figures), _remarks(row)]


def _remarks(row: Marks) -> str:
    return join_commas(str(remark) for key, remark in REMARKS.items() if row.get(key))


def _pupils(rows: list[ReportRow]) -> Table:
    return Table(tr("pupils"), mark_columns(), [*map(mark_cells, rows)], Chart("column", 0, 3))


def _hands(report: Report) -> Table:
    columns = [tr("hand"), tr("cards"), tr("reached by"), tr("solved by"), tr("% solved")]
    columns += [tr("with a hint"), tr("wrong answers"), tr("median seconds"), tr("solution")]
    rows: list[list[Cell]] = [
        [
            hand["round"],
            " ".join(hand["cards"]),
            hand["reached"],
            hand["solved"],
            round(100 * hand["solved"] / hand["reached"]) if hand["reached"] else None,
            hand["hinted"],
            hand["wrong"],
            hand["seconds"] and round(hand["seconds"], 1),
            hand["solution"],
        ]
        for hand in report["hands"]
    ]
    return Table(tr("hands"), columns, rows, Chart("column", 0, 4))


def _answers(pupils: list[ReportRow]) -> Table:
    columns = [tr("name"), tr("hand"), tr("cards"), tr("outcome"), tr("points"), tr("seconds")]
    columns += [tr("answer"), tr("with a hint"), tr("wrong answers")]
    rows: list[list[Cell]] = [
        [
            pupil["name"],
            hand["round"],
            " ".join(hand["cards"]),
            _outcome(hand["outcome"]),
            hand["points"],
            round(hand["seconds"], 1),
            hand["answer"],
            int(hand["hinted"]),
            len(hand["tries"]),
        ]
        for pupil in pupils
        for hand in pupil["hands"]
    ]
    return Table(tr("answers"), columns, rows)


def _tries(pupils: list[ReportRow]) -> Table:
    columns = [tr("name"), tr("hand"), tr("cards"), tr("wrong answer"), tr("reason")]
    rows: list[list[Cell]] = [
        [pupil["name"], hand["round"], " ".join(hand["cards"]), tried["text"], tried["reason"]]
        for pupil in pupils
        for hand in pupil["hands"]
        for tried in hand["tries"]
    ]
    return Table(tr("tries"), columns, rows)


def _standings(entrants: list[ReportRow]) -> Table:
    columns = [tr("name"), tr("place"), tr("points"), tr("games won"), tr("games played")]
    columns += [tr("opponents' points"), tr("remarks")]
    rows: list[list[Cell]] = []
    for row in sorted(entrants, key=lambda row: row["place"] or len(entrants) + 1):
        points, opposition = round(row["points"], 2), round(row["opposition"], 2)
        figures = [row["place"], points, row["solved"], row["finished"], opposition]
        shown = [None] * len(figures) if row["absent"] else figures
        rows.append([row["name"], *shown, _remarks(row)])
    return Table(tr("standings"), columns, rows, Chart("column", 0, 2))


def _games(entrants: list[ReportRow]) -> Table:
    columns = [tr("name"), tr("game"), tr("outcome"), tr("points"), tr("opponents")]
    columns.append(tr("went first"))
    rows: list[list[Cell]] = [
        [
            row["name"],
            game["round"],
            _outcome(game["outcome"]),
            round(game["points"], 2),
            join_commas(game["opponents"]),
            int(game["first"]),
        ]
        for row in entrants
        for game in row["games"]
    ]
    return Table(tr("games"), columns, rows)


def _outcome(code: str) -> str:
    return str(OUTCOMES.get(code, code))


# JOINED


def progress_tables(lessons: list[Lesson]) -> dict[str, Table]:
    """By the word that asks for each. Time runs to the right, or downwards."""
    lessons = sorted(lessons, key=lambda each: each["info"]["started"] or each["info"]["opened"])
    return {
        "pupils": _pupils_progress(lessons),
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


def _pupils_progress(lessons: list[Lesson]) -> Table:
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
