"""Format 2: the hall's certificate, hints, playing alone, and names as people search for them.

A `Running` also has `hints`, `removals`, `barred`, `games_played`, `waited` and `evening`, and a
`Deal` has `day`, all with defaults.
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
# `played` also has a row for a name's `search_key`, where that differs. In ASCII it never does.
SEARCH_ROWS = """
SELECT search_key(who) AS who, ended, game FROM main.played
WHERE who GLOB '*[^ -~]*' AND search_key(who) != who
"""
GAMES_AT_ONCE = 10_000


def _apply(db: sqlite3.Connection) -> Iterator[float]:
    run_script(db, CHANGES)
    _teach_search_key(db)
    (last,) = db.execute("SELECT coalesce(max(id), 0) FROM games").fetchone()
    add = f"INSERT OR IGNORE INTO played {SEARCH_ROWS} AND game > ?1 AND game <= ?1 + ?2"
    for done in range(0, last, GAMES_AT_ONCE):
        db.execute(add, (done, GAMES_AT_ONCE))
        yield done / last
    yield 1


def _imitate(db: sqlite3.Connection) -> None:
    _teach_search_key(db)
    db.execute("CREATE TEMP TABLE identity (certificate, key)")
    db.execute("CREATE TEMP TABLE bests (record, player, game, category, score, seconds)")
    db.execute("CREATE TEMP TABLE days (player, game, day, record)")
    db.execute("CREATE TEMP VIEW games AS SELECT *, '[]' AS hints FROM main.games")
    db.execute(f"CREATE TEMP VIEW played AS SELECT * FROM main.played UNION ALL {SEARCH_ROWS}")


def _teach_search_key(db: sqlite3.Connection) -> None:
    db.create_function("search_key", 1, lru_cache(100_000)(search_key), deterministic=True)


STEP = Step(_apply, _imitate)
