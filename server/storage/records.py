"""The record of games that have ended: adding to it and looking things up."""

import re
import sqlite3
from collections.abc import Iterator
from operator import itemgetter
from typing import Any, NamedTuple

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


class Shelf(NamedTuple):
    """A table of games, and the one that finds them by their players."""

    games: str
    played: str


ORDINARY, OF_MEETS = SHELVES = Shelf("games", "played"), Shelf("meet_games", "meet_played")
# Who may look up a game of a meet.
HOST, PLAYERS, EVERYONE = range(3)
_OWN = (
    "audience = 1 AND :guest IN"
    " (SELECT json_extract(value, '$.player') FROM json_each(deal, '$.players'))"
)
_VISIBLE = f"(audience = 2 OR {_OWN})"


def add(db: sqlite3.Connection, game: Ended, rated: bool) -> int:
    """Returns its number."""
    columns = "room, ended, rated, deal, result, wrong_answers, hints, moves"
    values = [game.room, game.ended, rated, *_as_json(game), encode(game.moves)]
    shelf = ORDINARY
    if place := game.deal.place:
        # The record of an unfinished game would give away the hands that it did not reach.
        values += [_take_number(db), place.meet, PLAYERS if game.result else HOST]
        shelf, columns = OF_MEETS, f"{columns}, id, meet, audience"
    query = f"INSERT INTO {shelf.games} ({columns}) VALUES (?{', ?' * (len(values) - 1)})"
    number = db.execute(query, values).lastrowid
    assert number
    _index(db, shelf, number, game.ended, game.deal)
    return number


def last_number(db: sqlite3.Connection) -> int:
    row = db.execute("SELECT seq FROM sqlite_sequence WHERE name = 'games'").fetchone()
    return row[0] if row else 0


def _take_number(db: sqlite3.Connection) -> int:
    number = last_number(db) + 1
    db.execute("DELETE FROM sqlite_sequence WHERE name = 'games'")
    db.execute("INSERT INTO sqlite_sequence VALUES ('games', ?)", (number,))
    return number


def replace_deal(
    db: sqlite3.Connection, shelf: Shelf, number: int, ended: float, deal: Deal
) -> None:
    """Its players' names have changed."""
    query = f"UPDATE {shelf.games} SET deal = ? WHERE id = ?"
    db.execute(query, (msgspec.json.encode(deal).decode(), number))
    db.execute(f"DELETE FROM {shelf.played} WHERE game = ?", (number,))
    _index(db, shelf, number, ended, deal)


def _index(db: sqlite3.Connection, shelf: Shelf, number: int, ended: float, deal: Deal) -> None:
    keys = {
        key
        for who in deal.players
        for key in (who.player, name_key(who.name), search_key(who.name))
        if key
    }
    query = f"INSERT INTO {shelf.played} VALUES (?, ?, ?)"
    db.executemany(query, [(key, ended, number) for key in keys])


def size_of(game: Ended) -> int:
    """About the bytes that it takes on the disk."""
    texts = sum(len(text.encode()) for text in _as_json(game) if text)
    return _OVERHEAD + texts + len(encode(game.moves))


def _as_json(game: Ended) -> list[str | None]:
    parts = (game.deal, game.result, game.wrong_answers, game.hints)
    return [None if part is None else msgspec.json.encode(part).decode() for part in parts]


def history(
    db: sqlite3.Connection,
    since: float | None,
    player: str | None,
    before: str | None,
    limit: int,
    guest: str | None = None,
) -> list[Summary]:
    """The latest games first, going on after the game `before`. `player` is a name or an id.

    A `guest`, by their id, gets only those that they may see.
    """
    ended, number = _find(db, "ended, id", before, guest) if before else (float("inf"), 0)
    given = {"since": since or 0, "ended": ended, "id": number, "limit": limit, "guest": guest}

    def latest(shelf: Shelf, who: str | None, condition: str) -> list[tuple[Any, ...]]:
        source, time, order = f"{shelf.games} AS games WHERE", "games.ended", "id"
        if who is not None:
            source = f"{shelf.played} AS played CROSS JOIN {source} id = game AND who = :who AND"
            time, order = "played.ended", "game"
        query = (
            f"SELECT {_SUMMARY} FROM {source} {condition} AND {time} >= :since"
            f" AND ({time}, {order}) < (:ended, :id)"
            f" ORDER BY {time} DESC, {order} DESC LIMIT :limit"
        )
        return db.execute(query, {**given, "who": who}).fetchall()

    who = None if player is None else search_key(player)
    rows = latest(ORDINARY, who, "TRUE")
    if guest is None or who is not None:
        rows += latest(OF_MEETS, who, _VISIBLE if guest else "TRUE")
    else:
        rows += latest(OF_MEETS, None, "audience = 2") + latest(OF_MEETS, guest, _OWN)
    rows.sort(key=itemgetter(2, 0), reverse=True)
    return [_summary(*row) for row in (rows if limit < 0 else rows[:limit])]


def games_of_meet(db: sqlite3.Connection, meet: int) -> Iterator[Running]:
    """Those that have ended, in the shape from which a table is laid again."""
    query = "SELECT room, deal, moves, wrong_answers, hints FROM meet_games WHERE meet = ?"
    for room, deal, moves, wrong, hints in db.execute(query, (meet,)):
        made = msgspec.msgpack.decode(moves, type=list[Move])
        notes = _read_wrong_answers(wrong), _read_hints(hints)
        yield Running(room, None, _read_deal(deal), 1, made, notes[0], hints=notes[1])


def record(db: sqlite3.Connection, name: str, guest: str | None = None) -> Record:
    *summary, wrong, hints, moves = _find(
        db, f"{_SUMMARY}, wrong_answers, hints, moves", name, guest
    )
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


def _find(db: sqlite3.Connection, columns: str, name: str, guest: str | None) -> tuple[Any, ...]:
    """A game is named by its room and its number, as in KQZT-12; the number alone will do."""
    if parts := re.fullmatch(r"\W*(?:([A-Z]{4})\W*)?(\d{1,15})\W*", name_key(name).upper()):
        given = {"id": int(parts[2]), "room": parts[1], "guest": guest}
        for shelf, condition in ((ORDINARY, "TRUE"), (OF_MEETS, _VISIBLE if guest else "TRUE")):
            query = (
                f"SELECT {columns} FROM {shelf.games} AS games"
                f" WHERE id = :id AND room = coalesce(:room, room) AND {condition}"
            )
            if row := db.execute(query, given).fetchone():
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
