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
from .shapes import (
    Deal,
    EndedGame,
    Entrant,
    Hint,
    Move,
    SavedGame,
    WrongAnswer,
    encode,
    moves_for_protocol,
)

_SUMMARY_COLUMNS = "id, room, games.ended, deal, result, rated"
_read_deal = msgspec.json.Decoder(Deal).decode
_read_wrong_answers = msgspec.json.Decoder(list[WrongAnswer]).decode
_read_hints = msgspec.json.Decoder(list[Hint]).decode
# Roughly what a game takes in the indexes, and in the unused part of a database page.
_OVERHEAD_BYTES = 600


class GameTables(NamedTuple):
    """The names of two SQL tables: one of games, and one that finds those games by player."""

    games: str
    played: str


class RecordedDeal(NamedTuple):
    """A recorded game's deal, and where it is stored."""

    tables: GameTables
    number: int
    ended: float
    deal: Deal


ORDINARY_GAMES, MEET_GAMES = ALL_GAME_TABLES = (
    GameTables("games", "played"),
    GameTables("meet_games", "meet_played"),
)
# The values of `meet_games.audience`: who may look up a game of a meet.
HOST, PLAYERS, EVERYONE = range(3)
_PLAYED_BY_GUEST = (
    "audience = 1 AND :guest IN"
    " (SELECT json_extract(value, '$.player') FROM json_each(deal, '$.players'))"
)
_VISIBLE_TO_GUEST = f"(audience = 2 OR {_PLAYED_BY_GUEST})"


def add(db: sqlite3.Connection, game: EndedGame, rated: bool) -> int:
    """Add a game to the record, and return its number."""
    columns = "room, ended, rated, deal, result, wrong_answers, hints, moves"
    values = [game.room, game.ended, rated, *_as_json(game), encode(game.moves)]
    tables = ORDINARY_GAMES
    if place := game.deal.place:
        # The record of an unfinished game would give away the hands that it did not reach.
        values += [_reserve_number(db), place.meet, PLAYERS if game.result else HOST]
        tables, columns = MEET_GAMES, f"{columns}, id, meet, audience"
    query = f"INSERT INTO {tables.games} ({columns}) VALUES (?{', ?' * (len(values) - 1)})"
    number = db.execute(query, values).lastrowid
    assert number
    _index_players(db, tables, number, game.ended, game.deal)
    return number


def last_number(db: sqlite3.Connection) -> int:
    """Return the number of the latest recorded game."""
    row = db.execute("SELECT seq FROM sqlite_sequence WHERE name = 'games'").fetchone()
    return row[0] if row else 0


def _reserve_number(db: sqlite3.Connection) -> int:
    """Reserve a number for a meet's game, from the same sequence as ordinary games."""
    number = last_number(db) + 1
    db.execute("DELETE FROM sqlite_sequence WHERE name = 'games'")
    db.execute("INSERT INTO sqlite_sequence VALUES ('games', ?)", (number,))
    return number


def replace_deal(
    db: sqlite3.Connection, tables: GameTables, number: int, ended: float, deal: Deal
) -> None:
    """Store a game's deal again, after its players' names have changed."""
    query = f"UPDATE {tables.games} SET deal = ? WHERE id = ?"
    db.execute(query, (msgspec.json.encode(deal).decode(), number))
    db.execute(f"DELETE FROM {tables.played} WHERE game = ?", (number,))
    _index_players(db, tables, number, ended, deal)


def games_of(db: sqlite3.Connection, who: str, meet: int | None = None) -> list[RecordedDeal]:
    """Return the games under a player's id or a name's key: all of them, or those of one meet."""
    found: list[RecordedDeal] = []
    for tables in ALL_GAME_TABLES if meet is None else [MEET_GAMES]:
        query = (
            f"SELECT id, games.ended, deal FROM {tables.played} JOIN {tables.games} AS games"
            f" ON id = game WHERE who = :who{'' if meet is None else ' AND meet = :meet'}"
        )
        for number, ended, deal in db.execute(query, {"who": who, "meet": meet}):
            found.append(RecordedDeal(tables, number, ended, _read_deal(deal)))
    return found


def names_in_meet(db: sqlite3.Connection, meet: int, player: str) -> set[str]:
    """Return the names on a player's ended games in one meet."""
    seats = (entrant for game in games_of(db, player, meet) for entrant in game.deal.players)
    return {entrant.name for entrant in seats if entrant.player == player}


def rename_in_meet(db: sqlite3.Connection, meet: int, player: str, name: str) -> None:
    """Put another name on a player's ended games in one meet."""
    for game in games_of(db, player, meet):
        for entrant in game.deal.players:
            if entrant.player == player:
                entrant.name = name
        replace_deal(db, *game)


def _index_players(
    db: sqlite3.Connection, tables: GameTables, number: int, ended: float, deal: Deal
) -> None:
    keys = {
        key
        for entrant in deal.players
        for key in (entrant.player, name_key(entrant.name), search_key(entrant.name))
        if key
    }
    query = f"INSERT INTO {tables.played} VALUES (?, ?, ?)"
    db.executemany(query, [(key, ended, number) for key in keys])


def size_of(game: EndedGame) -> int:
    """Estimate the bytes that a game takes on the disk."""
    texts = sum(len(text.encode()) for text in _as_json(game) if text)
    return _OVERHEAD_BYTES + texts + len(encode(game.moves))


def _as_json(game: EndedGame) -> list[str | None]:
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
    """Return the latest games first, starting after the game `before`.

    `player` is a name or an id to filter by. With a `guest` id, only the games that this guest may
    see are returned.
    """
    ended, number = _find(db, "ended, id", before, guest) if before else (float("inf"), 0)
    parameters = {"since": since or 0, "ended": ended, "id": number, "limit": limit, "guest": guest}

    def latest(tables: GameTables, player_key: str | None, condition: str) -> list[tuple[Any, ...]]:
        source, time, order = f"{tables.games} AS games WHERE", "games.ended", "id"
        if player_key is not None:
            source = f"{tables.played} AS played CROSS JOIN {source} id = game AND who = :who AND"
            time, order = "played.ended", "game"
        query = (
            f"SELECT {_SUMMARY_COLUMNS} FROM {source} {condition} AND {time} >= :since"
            f" AND ({time}, {order}) < (:ended, :id)"
            f" ORDER BY {time} DESC, {order} DESC LIMIT :limit"
        )
        return db.execute(query, {**parameters, "who": player_key}).fetchall()

    player_key = None if player is None else search_key(player)
    rows = latest(ORDINARY_GAMES, player_key, "TRUE")
    if guest is None or player_key is not None:
        rows += latest(MEET_GAMES, player_key, _VISIBLE_TO_GUEST if guest else "TRUE")
    else:
        rows += latest(MEET_GAMES, None, "audience = 2")
        rows += latest(MEET_GAMES, guest, _PLAYED_BY_GUEST)
    rows.sort(key=itemgetter(2, 0), reverse=True)
    return [_summary(*row) for row in (rows if limit < 0 else rows[:limit])]


def games_of_meet(db: sqlite3.Connection, meet: int) -> Iterator[SavedGame]:
    """Yield a meet's ended games, in the form from which a table can replay them."""
    query = "SELECT room, deal, moves, wrong_answers, hints FROM meet_games WHERE meet = ?"
    for room, deal, moves, wrong, hints in db.execute(query, (meet,)):
        decoded_moves = msgspec.msgpack.decode(moves, type=list[Move])
        yield SavedGame(
            room=room,
            deal=_read_deal(deal),
            first_prompt=1,
            moves=decoded_moves,
            wrong_answers=_read_wrong_answers(wrong),
            hints=_read_hints(hints),
        )


def record(db: sqlite3.Connection, name: str, guest: str | None = None) -> Record:
    """Return the whole record of a game, or raise `Refused` if `guest` may not see it."""
    *summary, wrong, hints, moves = _find(
        db, f"{_SUMMARY_COLUMNS}, wrong_answers, hints, moves", name, guest
    )
    deal = _read_deal(summary[3])
    wire_moves: Any = moves_for_protocol(msgspec.msgpack.decode(moves, type=list[Move]))
    return {
        **_summary(*summary),
        "rules": deal.rules,
        "seed_source": deal.seed_source,
        "secret": deal.secret,
        "salts": deal.salts,
        "moves": wire_moves,
        "wrong_answers": msgspec.to_builtins(_read_wrong_answers(wrong)),
        "hints": msgspec.to_builtins(_read_hints(hints)),
    }


def still_running(db: sqlite3.Connection) -> list[list[Entrant]]:
    """Return the players of each running game, so that a listing can say what it leaves out."""
    rows = db.execute("SELECT game FROM running")
    return [msgspec.msgpack.decode(game, type=SavedGame).deal.players for (game,) in rows]


def _find(db: sqlite3.Connection, columns: str, name: str, guest: str | None) -> tuple[Any, ...]:
    """Return columns of the game with this name: its room and number (KQZT-12), or the number."""
    if parts := re.fullmatch(r"\W*(?:([A-Z]{4})\W*)?(\d{1,15})\W*", name_key(name).upper()):
        parameters = {"id": int(parts[2]), "room": parts[1], "guest": guest}
        for tables, condition in (
            (ORDINARY_GAMES, "TRUE"),
            (MEET_GAMES, _VISIBLE_TO_GUEST if guest else "TRUE"),
        ):
            query = (
                f"SELECT {columns} FROM {tables.games} AS games"
                f" WHERE id = :id AND room = coalesce(:room, room) AND {condition}"
            )
            if row := db.execute(query, parameters).fetchone():
                return row
    raise no_such_record(name)


def no_such_record(name: str) -> Refused:
    message = tr("No game that has ended is called {name!r}: history lists them.", name=name[:30])
    return Refused("no_such_record", message)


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
