"""The stored rooms, and the record of the last game of each."""

import sqlite3

import msgspec

from .shapes import Deal, EndedGame, Hint, Move, SavedRoom, encode


def load_all(db: sqlite3.Connection) -> list[SavedRoom]:
    """Return the stored rooms, the oldest first."""
    rows = db.execute("SELECT room FROM rooms ORDER BY rowid")
    return [msgspec.msgpack.decode(room, type=SavedRoom) for (room,) in rows]


def save(db: sqlite3.Connection, code: str, room: SavedRoom | None) -> None:
    """Store a room or, with None, delete it."""
    if room:
        query = "INSERT INTO rooms VALUES (?1, ?2) ON CONFLICT (code) DO UPDATE SET room = ?2"
        db.execute(query, (code, encode(room)))
    else:
        db.execute("DELETE FROM rooms WHERE code = ?", (code,))


def ended_game(db: sqlite3.Connection, record: int) -> EndedGame | None:
    """Return a finished game without its wrong answers, or None if its record is gone."""
    query = "SELECT room, deal, moves, result, ended, hints FROM games WHERE id = ?"
    if not (row := db.execute(query, (record,)).fetchone()):
        return None
    room, deal, moves, result, ended, hints = row
    return EndedGame(
        room=room,
        deal=msgspec.json.decode(deal, type=Deal),
        moves=msgspec.msgpack.decode(moves, type=list[Move]),
        wrong_answers=[],
        result=msgspec.json.decode(result),
        ended=ended,
        hints=msgspec.json.decode(hints, type=list[Hint]),
    )
