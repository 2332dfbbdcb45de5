"""Meets on disk: the state of the open ones, and the reports of those that are over."""

import re
import sqlite3
from collections.abc import Iterator
from typing import Any, NamedTuple

import msgspec

from ...engine.game import Refused
from ...language import tr
from ...protocol.meets import Lesson, MeetInfo, Report, ReportRow
from ...protocol.text import name_key, search_key
from . import records
from .shapes import SavedMeet, encode

_read = msgspec.json.decode


class PackedRow(NamedTuple):
    player: str | None
    pupil: str
    # Apart, since a class's progress needs only the first, which is much the smaller.
    marks: str
    work: str


def info_of(meet: SavedMeet) -> MeetInfo:
    return {
        "id": f"{meet.code}-{meet.number}",
        "meet": meet.code,
        "format": meet.format,
        "title": meet.title,
        "class": meet.class_,
        "game": meet.game,
        "options": meet.options,
        "pace": meet.pace,
        "hints": meet.hints,
        "minutes": meet.minutes,
        "table": meet.table,
        "rounds": meet.rounds,
        "roster": bool(meet.roster),
        "status": meet.status,
        "opened": meet.opened,
        "started": meet.started,
        "ended": meet.ended,
    }


def class_key(name: str) -> str:
    """5b, 5B and 5 b are one class."""
    return "".join(search_key(name).split())


def state_of(meet: SavedMeet) -> bytes:
    return encode(meet)


def packed(row: ReportRow) -> PackedRow:
    marks: dict[str, Any] = {**row}
    work = {key: marks.pop(key) for key in ("hands", "games")}
    return PackedRow(row["player"], row["pupil"], _json(marks), _json(work))


def next_number(db: sqlite3.Connection) -> int:
    row = db.execute("SELECT seq FROM sqlite_sequence WHERE name = 'meets'").fetchone()
    return row[0] + 1 if row else 1


def save(db: sqlite3.Connection, meet: SavedMeet, state: bytes) -> None:
    """A meet whose report is stored stays as it is."""
    db.execute(
        "INSERT INTO meets (id, code, class, format, info, state) VALUES (?, ?, ?, ?, ?5, ?6)"
        " ON CONFLICT (id) DO UPDATE SET info = ?5, state = ?6 WHERE state IS NOT NULL",
        (
            meet.number,
            meet.code,
            meet.class_ and class_key(meet.class_),
            meet.format,
            _json(info_of(meet)),
            state,
        ),
    )


def reveal(db: sqlite3.Connection, meet: SavedMeet) -> None:
    """No table is playing the cards of the games so far, so more people may look them up."""
    audience = records.PLAYERS if meet.format == "lesson" else records.EVERYONE
    query = "UPDATE meet_games SET audience = ?1 WHERE meet = ?2 AND audience < ?1"
    db.execute(query, (audience, meet.number))


def finish(db: sqlite3.Connection, meet: SavedMeet, report: Report, rows: list[PackedRow]) -> None:
    reveal(db, meet)
    query = "UPDATE meets SET info = ?, hands = ?, state = NULL WHERE id = ?"
    db.execute(query, (_json(report["info"]), _json(report["hands"]), meet.number))
    put_rows(db, meet.number, rows)


def put_rows(db: sqlite3.Connection, number: int, rows: list[PackedRow]) -> None:
    db.execute("DELETE FROM marks WHERE meet = ?", (number,))
    lines = [(number, line, *row) for line, row in enumerate(sorted(rows, key=lambda r: r.pupil))]
    db.executemany("INSERT INTO marks VALUES (?, ?, ?, ?, ?, ?)", lines)


def open_meets(db: sqlite3.Connection) -> list[SavedMeet]:
    rows = db.execute("SELECT state FROM meets WHERE state IS NOT NULL ORDER BY id")
    return [msgspec.msgpack.decode(state, type=SavedMeet) for (state,) in rows]


def listed(
    db: sqlite3.Connection, class_: str | None, offset: int = 0, over_lessons: bool = False
) -> Iterator[tuple[int, MeetInfo]]:
    """With their numbers, the latest first."""
    where = "TRUE" if class_ is None else "class = :class"
    if over_lessons:
        where += " AND format = 'lesson' AND state IS NULL"
    query = f"SELECT id, info FROM meets WHERE {where} ORDER BY id DESC LIMIT -1 OFFSET :offset"
    for number, info in db.execute(query, {"class": class_key(class_ or ""), "offset": offset}):
        yield number, _read(info)


def find(db: sqlite3.Connection, name: str | None) -> int:
    """The number of the meet KQZT-3, or 3, or of the latest with the code KQZT, or with any."""
    found = None
    if name is None:
        (found,) = db.execute("SELECT max(id) FROM meets").fetchone()
    elif parts := re.fullmatch(r"\W*([A-Z]{4})?\W*(\d{1,15})?\W*", name_key(name).upper()):
        where = "id = ?2 AND code = coalesce(?1, code)" if parts[2] else "code = ?1 AND ?2 IS NULL"
        given = parts[1], parts[2] and int(parts[2])
        (found,) = db.execute(f"SELECT max(id) FROM meets WHERE {where}", given).fetchone()
    if found is None:
        raise no_such_meet(name)
    return found


def report_head(db: sqlite3.Connection, number: int) -> Report:
    """Without its rows."""
    info, hands = db.execute("SELECT info, hands FROM meets WHERE id = ?", (number,)).fetchone()
    return {"info": _read(info), "hands": _read(hands), "rows": []}


def report_rows(db: sqlite3.Connection, number: int, offset: int = 0) -> Iterator[ReportRow]:
    query = "SELECT marks, work FROM marks WHERE meet = ? AND line >= ? ORDER BY line"
    for marks, work in db.execute(query, (number, offset)):
        yield _read(marks) | _read(work)


def lessons(db: sqlite3.Connection, class_: str, offset: int = 0) -> Iterator[Lesson]:
    if not any(listed(db, class_, over_lessons=True)):
        raise no_such_class(class_)
    for number, info in listed(db, class_, offset, over_lessons=True):
        rows = db.execute("SELECT marks FROM marks WHERE meet = ? ORDER BY line", (number,))
        yield {"info": info, "rows": [_read(marks) for (marks,) in rows]}


def no_such_meet(name: str | None) -> Refused:
    if name is None:
        return Refused("no_such_meet", tr("No lesson or tournament has been held here."))
    problem = tr("No lesson or tournament is called {name!r}.", name=name[:30])
    return Refused("no_such_meet", problem)


def no_such_class(name: str) -> Refused:
    return Refused("no_such_meet", tr("No lesson of class {name!r} has ended.", name=name[:30]))


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()
