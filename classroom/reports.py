"""A meet's report as tables, for the terminal, the page and the sheets.

Each set of tables is keyed by the word that `--rows` takes. Programs read the English columns, so
a new column goes at the end.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from datetime import datetime

from ..engine.registry import GAMES
from ..language import Phrase, join_commas, tr
from ..protocol.meets import Hand, HandMarks, Marks, MeetInfo, Report, ReportRow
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
            "hands": _hands_table(report["hands"], rows),
            "answers": _answers_table(rows),
            "tries": _tries_table(rows),
        }
    return {**tables, "about": meets_table([info])}


def meets_table(meets: list[MeetInfo]) -> Table:
    columns = [tr("id"), tr("date"), tr("class"), tr("title"), tr("game"), tr("options")]
    rows: list[list[Cell]] = [
        [
            info["id"],
            start_time(info),
            info["class"],
            info["title"],
            str(GAMES[info["game"]].title) if info["game"] in GAMES else info["game"],
            "; ".join(map(_options_text, [info["options"], *info.get("levels", [])])),
        ]
        for info in meets
    ]
    return Table(tr("about"), columns, rows)


def _options_text(options: Mapping[str, object]) -> str:
    return " ".join(f"{name}={value}" for name, value in options.items())


def start_time(info: MeetInfo) -> datetime:
    """Return when the meet was started, or when it was opened if it never was."""
    return datetime.fromtimestamp(int(timestamp(info)))


def timestamp(info: MeetInfo) -> float:
    return info["started"] or info["opened"]


# A lesson


def _pupils_table(info: MeetInfo, pupils: list[ReportRow]) -> Table:
    hands = hands_set(info, pupils)
    rows = [[_person(pupil), *marks_cells(pupil, hands)] for pupil in pupils]
    columns = [tr("name"), *marks_columns()]
    table = Table(tr("pupils"), columns, rows, Chart("column", 0, [3]), (0, 3, 5, 6, 7, 2))
    if any(pupil["finished"] and not (pupil["place"] or pupil.get("banned")) for pupil in pupils):
        # Their hands differ, so points, which are sums of cards, compare nobody.
        table = table._replace(on_page=table.on_page[:-1], layout="brief")
    return with_levels(table, pupils)


def _hands_table(hands: list[HandMarks], pupils: list[ReportRow]) -> Table:
    columns = [tr("hand"), tr("cards"), tr("reached by"), tr("solved by"), tr("% solved")]
    columns += [tr("with a hint"), tr("wrong answers"), tr("median seconds"), tr("solution")]
    rows: list[list[Cell]] = [
        [
            Rich(hand["round"], "hand", hand["level"]) if "level" in hand else hand["round"],
            Rich(" ".join(hand["cards"]), "cards"),
            hand["reached"],
            Rich(hand["solved"], "share", [hand["solved"], tried]) if tried else 0,
            percent(hand["solved"], tried),
            hand["hinted"],
            hand["wrong"],
            _seconds(hand["seconds"]),
            Rich(hand["solution"], "arithmetic"),
        ]
        for hand, tried in zip(hands, _count_tried(hands, pupils), strict=True)
    ]
    # Where each pupil had their own hands, a hand's number does not say which one it is.
    is_numbered = len({(hand.get("level"), hand["round"]) for hand in hands}) == len(hands)
    chart = Chart("column", 0 if is_numbered else 1, [4], on_page=is_numbered)
    table = Table(tr("hands"), columns, rows, chart, (0, 1, 3, 6, 5, 7, 8), "brief")
    return with_levels(table, hands)


def _count_tried(hands: list[HandMarks], pupils: list[ReportRow]) -> list[int]:
    """Count those who reached each hand, without those whom the end cut off before any try.

    A hand that nobody finished was tried by nobody: it says nothing of how hard it is.
    """

    def key(level: int | None, hand: Hand | HandMarks) -> tuple[object, ...]:
        return level, *sorted(card[:-1] for card in hand["cards"]), hand["round"]

    # A pupil's own missed hand may come in another round than the one that it is listed under.
    places = {key(hand.get("level"), hand)[:-1]: n for n, hand in enumerate(hands)}
    places |= {key(hand.get("level"), hand): n for n, hand in enumerate(hands)}
    still_open, untried = Counter[int | None](), Counter[int | None]()
    for pupil in pupils:
        for hand in pupil["hands"]:
            if hand["outcome"] == "unfinished":
                own = key(pupil.get("level"), hand)
                place = places.get(own, places.get(own[:-1]))
                still_open[place] += 1
                untried[place] += not (hand["tries"] or hand["hinted"])
    return [
        hand["reached"] - untried[n] if hand["reached"] > still_open[n] else 0
        for n, hand in enumerate(hands)
    ]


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
    owners = [pupil for pupil in pupils for _ in pupil["hands"]]
    return with_levels(Table(tr("answers"), columns, rows), owners)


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


def with_levels(table: Table, sources: Sequence[Marks | HandMarks]) -> Table:
    """Add a column of levels, if there are any. Each row was made from one of the `sources`."""
    levels = [source.get("level") for source in sources]
    if not any(levels):
        return table
    return table._replace(
        columns=[*table.columns, tr("level")],
        rows=[[*row, level] for row, level in zip(table.rows, levels, strict=True)],
        on_page=table.on_page and [table.on_page[0], len(table.columns), *table.on_page[1:]],
    )


def hands_set(info: MeetInfo, pupils: Sequence[Marks]) -> int:
    """Count the hands that a pupil could solve. At one pace, only those that the class reached."""
    if info["pace"] == "together":
        return max((pupil["finished"] for pupil in pupils), default=0)
    return info["rounds"]


def marks_columns() -> list[str]:
    counts = [tr("hands solved"), tr("hands finished"), tr("wrong answers"), tr("with a hint")]
    return [tr("place"), tr("points"), *counts, tr("seconds"), tr("remarks")]


def marks_cells(pupil: Marks, hands: int) -> list[Cell]:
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
    return Table(tr("standings"), columns, rows, Chart("column", 0, [2]), on_page)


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


# Cells


def _person(row: ReportRow) -> Rich:
    return Rich(row["name"], "person", row)


def _with_remarks(row: Marks, figures: Sequence[Cell]) -> list[Cell]:
    """Someone absent gets empty cells, which a spreadsheet leaves out of an average."""
    return [*([None] * len(figures) if row["absent"] else figures), remarks(row)]


def remarks(row: Marks) -> str:
    return join_commas(str(remark) for key, remark in REMARKS.items() if row.get(key))


def percent(part: int, whole: int) -> Cell:
    return Rich(round(100 * part / whole), "share", [part, whole]) if whole else None


def _seconds(seconds: float | None) -> Cell:
    return None if seconds is None else Rich(round(seconds, 1), "seconds")


def _reason(code: str) -> Code:
    return Code(code, str(REASONS.get(code) or tr("was not accepted")))


def _outcome(code: str) -> str:
    return str(OUTCOMES.get(code, code))
