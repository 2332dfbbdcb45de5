"""Upgrading to the third format, in which a running game's room is stored apart from it."""

import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from itertools import count
from pathlib import Path

import msgpack
import pytest

from cardhall.server.storage import database, migrations
from cardhall.server.storage import rooms as stored_rooms
from cardhall.server.storage.database import StorageError, open_read_only
from cardhall.server.storage.journal import Journal

KILLED_AT_STATEMENT = """
import os, sys
from pathlib import Path
from cardhall.server.storage import database, journal

def open_for_writing(path, open=database.open_for_writing):
    db = open(path)
    db.set_trace_callback(lambda sql: sys.argv[2] in sql and os._exit(9))
    return db

database.open_for_writing = open_for_writing
journal.Journal(Path(sys.argv[1]))
"""


@pytest.fixture(params=[1, 2])
def folder(request, tmp_path):
    shutil.copy(Path(__file__).parents[1] / f"formats/{request.param}.db", tmp_path / "cardhall.db")
    return tmp_path


def contents(folder):
    with closing(sqlite3.connect(folder / "cardhall.db")) as db:
        return migrations.format_of(db), list(db.iterdump())


def running(folder):
    with closing(sqlite3.connect(folder / "cardhall.db")) as db:
        rows = db.execute("SELECT room, game FROM running")
        return {code: msgpack.unpackb(game) for code, game in rows}


def test_each_running_game_gets_its_room_with_the_tally_and_keeps_the_rest(folder):
    before = running(folder)
    with open_read_only(folder) as db:
        imitated = stored_rooms.load_all(db)
        days = db.execute("SELECT * FROM days").fetchall()
    with closing(Journal(folder)) as journal:
        rooms = stored_rooms.load_all(journal.db)
        assert journal.db.execute("SELECT * FROM days WHERE answered").fetchall() == days
    assert rooms == imitated
    assert {room.code for room in rooms} == {
        code for code, game in before.items() if "place" not in game["deal"]
    }
    for room in rooms:
        game = before[room.code]
        tally = game.get("evening", {}).get("tally", {})
        assert {key: row.wins for key, row in room.progress.tally.items()} == {
            key: row["wins"] for key, row in tally.items()
        }
        assert (room.password, room.barred) == (game["password"], game.get("barred", {}))
        assert room.progress.games_played == game.get("games_played", 0)
    assert any(room.progress.tally for room in rooms) == (folder / "cardhall-format-2.db").exists()
    for code, game in running(folder).items():
        assert "password" not in game
        assert game == {field: before[code][field] for field in game}


def test_a_failure_at_any_statement_leaves_the_old_file_as_it_was(folder, monkeypatch):
    class Failing(sqlite3.Connection):
        left = 0

        def execute(self, *arguments):
            Failing.left -= self.in_transaction
            if Failing.left < 0:
                raise sqlite3.OperationalError("disk I/O error")
            return super().execute(*arguments)

    before = contents(folder)
    monkeypatch.setattr(
        database, "open_for_writing", lambda path: sqlite3.connect(path, factory=Failing)
    )
    for Failing.left in count():
        try:
            Journal(folder).close()
            break
        except StorageError:
            assert contents(folder) == before
    assert contents(folder)[0] == migrations.latest() > before[0]


@pytest.mark.parametrize(
    "statement",
    ["UPDATE running", pytest.param("INSERT INTO rooms", marks=pytest.mark.long), "COMMIT"],
)
def test_after_a_kill_the_old_file_is_whole_and_is_upgraded(folder, statement):
    before = contents(folder)
    with open_read_only(folder) as db:
        rooms = stored_rooms.load_all(db)
    command = [sys.executable, "-P", "-c", KILLED_AT_STATEMENT, folder, statement]
    assert subprocess.run(command, check=False).returncode == 9
    assert contents(folder) == before
    with closing(Journal(folder)) as journal:
        assert stored_rooms.load_all(journal.db) == rooms
