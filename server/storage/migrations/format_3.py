"""Format 3: rooms, which outlast their games.

A `SavedGame` loses `password`, `barred`, `games_played` and `evening` to its `SavedRoom`, and the
unused `paused_at`. A `Member` gains `banned`, and a `Draw` gains `cut_short` and `missing`, all
with defaults.
"""

import sqlite3
from collections.abc import Iterator
from typing import Any

import msgspec

from .step import Step, run_script

TABLES = """
-- `room` is a SavedRoom, in msgpack. Its game, if one runs, is in `running` under the same code.
CREATE TABLE rooms (code TEXT PRIMARY KEY, room BLOB NOT NULL);
"""
# Whether the player gave an answer on that day. Only then does it count towards the streak.
ANSWERED = "ALTER TABLE days ADD COLUMN answered INTEGER NOT NULL DEFAULT 1"
MOVED_FIELDS = ("password", "barred", "games_played", "evening", "paused_at")


# What this step reads of formats 1 and 2. The structs of shapes.py may change later.
class _Deal(msgspec.Struct):
    game: str
    options: dict[str, Any]
    players: list[dict[str, Any]]
    seed_source: str
    secret: str
    day: str | None = None
    place: Any = None


class _Evening(msgspec.Struct):
    tally: dict[str, Any] = {}
    rotate: bool = False


class _Game(msgspec.Struct):
    room: str
    password: str | None
    deal: _Deal
    first_prompt: int
    given_up: list[int] = []
    barred: dict[str, str] = {}
    games_played: int = 0
    evening: _Evening = msgspec.field(default_factory=_Evening)


def _apply(db: sqlite3.Connection) -> Iterator[float]:
    run_script(db, TABLES + ANSWERED)
    _add_rooms_of_running_games(db)
    for code, stored in db.execute("SELECT room, game FROM running").fetchall():
        game = msgspec.msgpack.decode(stored, type=dict[str, msgspec.Raw])
        kept = {field: value for field, value in game.items() if field not in MOVED_FIELDS}
        query = "UPDATE running SET game = ? WHERE room = ?"
        db.execute(query, (msgspec.msgpack.encode(kept), code))
    yield 1


def _imitate(db: sqlite3.Connection) -> None:
    run_script(db, TABLES.replace("CREATE TABLE", "CREATE TEMP TABLE"))
    with db:
        _add_rooms_of_running_games(db)
    if db.execute("SELECT 1 FROM sqlite_temp_master WHERE name = 'days'").fetchone():
        db.execute(ANSWERED)  # the file has format 1, so `days` is itself an imitation
    else:
        db.execute("CREATE TEMP VIEW days AS SELECT *, 1 AS answered FROM main.days")


def _add_rooms_of_running_games(db: sqlite3.Connection) -> None:
    for (stored,) in db.execute("SELECT game FROM running").fetchall():
        game = msgspec.msgpack.decode(stored, type=_Game)
        if game.deal.place is None:
            room = msgspec.msgpack.encode(_room_of(game))
            db.execute("INSERT INTO rooms VALUES (?, ?)", (game.room, room))


def _room_of(game: _Game) -> dict[str, Any]:
    deal = game.deal
    return {
        "code": game.room,
        "game": deal.game,
        "options": deal.options,
        "seats": [
            entrant | {"player": None, "level": None} if number in game.given_up else entrant
            for number, entrant in enumerate(deal.players)
        ],
        "seed_source": deal.seed_source,
        "secret": deal.secret,
        "password": game.password,
        "day": deal.day,
        "rotate": game.evening.rotate,
        "barred": game.barred,
        "progress": {
            "games_played": game.games_played,
            "tally": game.evening.tally,
            "next_prompt": game.first_prompt,
        },
    }


STEP = Step(_apply, _imitate)
