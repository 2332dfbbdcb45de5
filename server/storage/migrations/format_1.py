"""Format 1: the first tables.

The SQL comments name the structs of shapes.py, with `Running` for `SavedGame`.
"""

import secrets
import sqlite3
from collections.abc import Iterator

from .step import Step, run_script

TABLES = """
-- One row. `beat` is the hall's own time, written every second while a game runs.
CREATE TABLE hall (id TEXT NOT NULL, beat REAL NOT NULL);

CREATE TABLE players (id TEXT PRIMARY KEY, token_hash TEXT NOT NULL) WITHOUT ROWID;

-- `game` is a Running, in msgpack. It holds the room's moves up to the log's row `saved`.
CREATE TABLE running (room TEXT PRIMARY KEY, saved INTEGER NOT NULL, game BLOB NOT NULL);

-- The latest moves of all rooms, each a Move in msgpack. It has no index and grows only at its
-- end, so a commit writes one page however many tables have moved.
CREATE TABLE log (id INTEGER PRIMARY KEY, room TEXT NOT NULL, move BLOB NOT NULL);

CREATE TABLE games (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    room TEXT NOT NULL,
    ended REAL NOT NULL,
    deal TEXT NOT NULL,           -- a Deal, in JSON
    result TEXT,                  -- JSON; NULL if the game was abandoned
    rated INTEGER NOT NULL,
    wrong_answers TEXT NOT NULL,  -- a list of WrongAnswer, in JSON
    moves BLOB NOT NULL           -- a list of Move, in msgpack
);
CREATE INDEX games_by_end ON games (ended);

-- Finds the games of a player. `who` is an id, or a name as protocol.text.name_key gives it.
CREATE TABLE played (
    who TEXT NOT NULL,
    ended REAL NOT NULL,
    game INTEGER NOT NULL,
    PRIMARY KEY (who, ended, game)
) WITHOUT ROWID;
CREATE INDEX played_by_game ON played (game);
CREATE TRIGGER forget_game AFTER DELETE ON games BEGIN
    DELETE FROM played WHERE game = old.id;
END;

CREATE TABLE ratings (
    game TEXT NOT NULL,
    player TEXT NOT NULL,
    name TEXT NOT NULL,
    bot INTEGER NOT NULL,
    mu REAL NOT NULL,
    sigma REAL NOT NULL,
    rating REAL NOT NULL,
    games INTEGER NOT NULL,
    wins INTEGER NOT NULL,
    PRIMARY KEY (game, player)
) WITHOUT ROWID;
CREATE INDEX ratings_by_rank ON ratings (game, rating);
"""


def _apply(db: sqlite3.Connection) -> Iterator[float]:
    run_script(db, TABLES)
    db.execute("INSERT INTO hall VALUES (?, 0)", (secrets.token_hex(8),))
    yield 1


STEP = Step(_apply)
