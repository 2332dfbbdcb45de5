"""The record of games that have ended: adding to it and looking things up."""

import re
import sqlite3
from typing import Any

import msgspec

from ...engine.game import Refused
from ...language import tr
from ...protocol.messages import Record, Summary
from ...protocol.text import name_key, search_key
from .shapes import Deal, Ended, Entrant, Hint, Move, Running, WrongAnswer, encode, on_the_wire

_SUMMARY = "id, room, games.ended, deal, result, rated"
_read_deal = msgspec.json.Decoder(Deal).decode
_read_wrong_answers = msgspec.json.Decoder(list[WrongAnswer]).decode
_read_hints = msgspec.json.Decoder(list[Hint]).decode
# About what a game takes in the indexes, and in the part of a page that it leaves empty.
_OVERHEAD = 600


def add(db: sqlite3.Connection, game: Ended, rated: bool) -> int:
    """Returns its number."""
    number = db.execute(
        "INSERT INTO games (room, ended, rated, deal, result, wrong_answers, hints, moves)"
        " VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        (game.room, game.ended, rated, *_as_json(game), encode(game.moves)),
    ).lastrowid
    keys = {
        key
        for who in game.deal.players
        for key in (who.player, name_key(who.name), search_key(who.name))
        if key
    }
    db.executemany("INSERT INTO played VALUES (?, ?, ?)", [(k, game.ended, number) for k in keys])
    assert number
    return number


def size_of(game: Ended) -> int:
    """About the bytes that it takes on the disk."""
    texts = sum(len(text.encode()) for text in _as_json(game) if text)
    return _OVERHEAD + texts + len(encode(game.moves))


def _as_json(game: Ended) -> list[str | None]:
    parts = (game.deal, game.result, game.wrong_answers, game.hints)
    return [None if part is None else msgspec.json.encode(part).decode() for part in parts]


def history(
    db: sqlite3.Connection, since: float | None, player: str | None, before: str | None, limit: int
) -> list[Summary]:
    """The latest games first, going on after the game `before`. `player` is a name or an id."""
    last = _find(db, "ended, id", before) if before else (float("inf"), 0)
    source, order = "games WHERE", ("ended", "id")
    if player is not None:
        source, order = (
            "played JOIN games ON id = game WHERE who = ?5 AND",
            ("played.ended", "game"),
        )
    rows = db.execute(
        f"SELECT {_SUMMARY} FROM {source} {order[0]} >= ?1 AND ({', '.join(order)}) < (?2, ?3)"
        f" ORDER BY {order[0]} DESC, {order[1]} DESC LIMIT ?4",
        (since or 0, *last, limit, *([] if player is None else [search_key(player)])),
    )
    return [_summary(*row) for row in rows]


def record(db: sqlite3.Connection, name: str) -> Record:
    *summary, wrong, hints, moves = _find(db, f"{_SUMMARY}, wrong_answers, hints, moves", name)
    deal = _read_deal(summary[3])
    made: Any = on_the_wire(msgspec.msgpack.decode(moves, type=list[Move]))
    return {
        **_summary(*summary),
        "rules": deal.rules,
        "seed_source": deal.seed_source,
        "secret": deal.secret,
        "salts": deal.salts,
        "moves": made,
        "wrong_answers": msgspec.to_builtins(_read_wrong_answers(wrong)),
        "hints": msgspec.to_builtins(_read_hints(hints)),
    }


def still_running(db: sqlite3.Connection) -> list[list[Entrant]]:
    """The players of each game that has not ended, so that a report can say what it lacks."""
    rows = db.execute("SELECT game FROM running")
    return [msgspec.msgpack.decode(game, type=Running).deal.players for (game,) in rows]


def _find(db: sqlite3.Connection, columns: str, name: str) -> tuple[Any, ...]:
    """A game is named by its room and its number, as in KQZT-12; the number alone will do."""
    if parts := re.fullmatch(r"\W*(?:([A-Z]{4})\W*)?(\d{1,15})\W*", name_key(name).upper()):
        query = f"SELECT {columns} FROM games WHERE id = ? AND room = coalesce(?, room)"
        if row := db.execute(query, (int(parts[2]), parts[1])).fetchone():
            return row
    raise no_such_record(name)


def no_such_record(name: str) -> Refused:
    problem = tr("No game that has ended is called {name!r}: history lists them.", name=name[:30])
    return Refused("no_such_record", problem)


def _summary(
    number: int, room: str, ended: float, stored: str, result: str | None, rated: int
) -> Summary:
    deal = _read_deal(stored)
    summary: Summary = {
        "id": f"{room}-{number}",
        "game": deal.game,
        "options": deal.options,
        "started": deal.started,
        "ended": ended,
        "players": msgspec.to_builtins(deal.players),
        "result": None if result is None else msgspec.json.decode(result),
        "rated": bool(rated),
    }
    if deal.day:
        summary["day"] = deal.day
    return summary
