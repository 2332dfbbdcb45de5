"""Format 2: the hall's certificate, hints, playing alone, and searching by name.

A `SavedGame` gains `hints`, `removals`, `barred`, `games_played`, `waited` and `evening`, and a
`Deal` gains `day` and `place`, all with defaults. Meets and bans get tables of their own.
"""

import sqlite3
from collections.abc import Iterator
from functools import lru_cache

from ....protocol.text import search_key
from .step import Step, run_script

CHANGES = """
-- At most one row, both in PEM.
CREATE TABLE identity (certificate TEXT NOT NULL, key TEXT NOT NULL);

-- A list of Hint, in JSON. SQLite adds a column without rewriting a row.
ALTER TABLE games ADD COLUMN hints TEXT NOT NULL DEFAULT '[]';

-- The games alone that beat a personal best. `seconds` is NULL unless nothing was missed.
CREATE TABLE bests (
    record INTEGER PRIMARY KEY,
    player TEXT NOT NULL,
    game TEXT NOT NULL,
    category TEXT NOT NULL,
    score INTEGER,
    seconds REAL
);
CREATE INDEX bests_by_player ON bests (player, game, category);

-- Each player's first try at the game of a date.
CREATE TABLE days (
    player TEXT NOT NULL,
    game TEXT NOT NULL,
    day TEXT NOT NULL,
    record INTEGER NOT NULL UNIQUE,
    PRIMARY KEY (player, game, day)
) WITHOUT ROWID;

CREATE TRIGGER forget_solo AFTER DELETE ON games BEGIN
    DELETE FROM bests WHERE record = old.id;
    DELETE FROM days WHERE record = old.id;
END;
"""
MEETS = """
-- What the host has decided. `token` is the id that a readmitted player's new token would give.
CREATE TABLE bans (player TEXT PRIMARY KEY, name TEXT NOT NULL, address TEXT, at REAL NOT NULL);
CREATE TABLE renamed (player TEXT PRIMARY KEY, name TEXT NOT NULL);
CREATE TABLE readmitted (token TEXT PRIMARY KEY, player TEXT NOT NULL UNIQUE);

CREATE TABLE meets (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    code TEXT NOT NULL,
    class TEXT,            -- as storage.meets.class_key gives it
    format TEXT NOT NULL,
    info TEXT NOT NULL,    -- a MeetInfo, in JSON
    hands TEXT,            -- once it is over: a list of HandMarks, in JSON
    state BLOB             -- until then: a SavedMeet, in msgpack
);
CREATE INDEX meets_by_code ON meets (code);
CREATE INDEX meets_by_class ON meets (class);
CREATE INDEX open_meets ON meets (id) WHERE state IS NOT NULL;

-- The rows of the reports. `marks` and `work` together are a ReportRow, in JSON.
CREATE TABLE marks (
    meet INTEGER NOT NULL,
    line INTEGER NOT NULL,
    player TEXT,
    pupil TEXT NOT NULL,
    marks TEXT NOT NULL,
    work TEXT NOT NULL,
    PRIMARY KEY (meet, line)
);
CREATE INDEX marks_by_player ON marks (player);

-- As `games` and `played`, with ids from the same count. They are apart so that nothing shows
-- them by mistake, and so that a guest's history need not pass over a thousand lessons.
CREATE TABLE meet_games (
    id INTEGER PRIMARY KEY,
    room TEXT NOT NULL,
    ended REAL NOT NULL,
    meet INTEGER NOT NULL,
    audience INTEGER NOT NULL,  -- 0: the host; 1: its players too; 2: everyone
    deal TEXT NOT NULL,
    result TEXT,
    rated INTEGER NOT NULL,
    wrong_answers TEXT NOT NULL,
    hints TEXT NOT NULL,
    moves BLOB NOT NULL
);
CREATE INDEX meet_games_by_end ON meet_games (ended);
CREATE INDEX meet_games_for_everyone ON meet_games (ended) WHERE audience = 2;
CREATE INDEX meet_games_by_meet ON meet_games (meet, audience);
CREATE TABLE meet_played (
    who TEXT NOT NULL,
    ended REAL NOT NULL,
    game INTEGER NOT NULL,
    PRIMARY KEY (who, ended, game)
) WITHOUT ROWID;
CREATE INDEX meet_played_by_game ON meet_played (game);
CREATE TRIGGER forget_meet_game AFTER DELETE ON meet_games BEGIN
    DELETE FROM meet_played WHERE game = old.id;
END;
"""
# `played` also has a row for a name's `search_key`, where that differs. In ASCII it never does.
SEARCH_ROWS = """
SELECT search_key(who) AS who, ended, game FROM main.played
WHERE who GLOB '*[^ -~]*' AND search_key(who) != who
"""
GAMES_PER_STEP = 10_000


def _apply(db: sqlite3.Connection) -> Iterator[float]:
    run_script(db, CHANGES + MEETS)
    _register_search_key(db)
    (last,) = db.execute("SELECT coalesce(max(id), 0) FROM games").fetchone()
    query = f"INSERT OR IGNORE INTO played {SEARCH_ROWS} AND game > ?1 AND game <= ?1 + ?2"
    for done in range(0, last, GAMES_PER_STEP):
        db.execute(query, (done, GAMES_PER_STEP))
        yield done / last
    yield 1


def _imitate(db: sqlite3.Connection) -> None:
    _register_search_key(db)
    db.execute("CREATE TEMP TABLE identity (certificate, key)")
    run_script(db, MEETS.replace("CREATE TABLE", "CREATE TEMP TABLE"))
    db.execute("CREATE TEMP TABLE bests (record, player, game, category, score, seconds)")
    db.execute("CREATE TEMP TABLE days (player, game, day, record)")
    db.execute("CREATE TEMP VIEW games AS SELECT *, '[]' AS hints FROM main.games")
    db.execute(f"CREATE TEMP VIEW played AS SELECT * FROM main.played UNION ALL {SEARCH_ROWS}")


def _register_search_key(db: sqlite3.Connection) -> None:
    db.create_function("search_key", 1, lru_cache(100_000)(search_key), deterministic=True)


STEP = Step(_apply, _imitate)
