"""Upgrading the first format's file to a made-up next one, whatever gets in the way."""

import os
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from cardhall.server.storage import migrations, records, upgrade
from cardhall.server.storage.database import StorageError, open_read_only
from cardhall.server.storage.journal import Journal
from cardhall.server.storage.migrations.step import Step
from support.local_hall import LocalHall

# Source, so that another process can run it too. It writes more than SQLite keeps in memory.
NEXT_FORMAT = """
from cardhall.server.storage.migrations.step import Step

def apply(db):
    db.execute("CREATE TABLE notes (game INTEGER, note BLOB)")
    db.execute("INSERT INTO notes SELECT id, zeroblob(800000) FROM games")
    yield 0.5
    db.execute("ALTER TABLE games ADD COLUMN stars INTEGER NOT NULL DEFAULT 3")
    yield 1

def imitate(db):
    db.execute("CREATE TEMP VIEW notes AS SELECT id AS game, x'' AS note FROM games")

step = Step(apply, imitate)
"""
STOPPING_AT = """
import sys
from pathlib import Path
from cardhall.server.storage import journal, migrations, upgrade

def stop(percent):
    if percent == int(sys.argv[2]):
        print("stopped", flush=True)
        sys.stdin.read()

migrations.STEPS.append(step)
upgrade.MIN_BYTES_FOR_PROGRESS, upgrade.PAGES_AT_ONCE = 0, 2
journal.Journal(Path(sys.argv[1]), stop)
"""


@pytest.fixture(autouse=True)
def next_format(monkeypatch):
    made = {}
    exec(NEXT_FORMAT, made)
    monkeypatch.setattr(migrations, "STEPS", [*migrations.STEPS, made["step"]])


def contents(file):
    with closing(sqlite3.connect(file)) as db:
        return migrations.format_of(db), list(db.iterdump())


def copies(folder):
    return sorted(file.name for file in folder.glob("cardhall-*"))


def assert_upgrades(folder, before):
    with closing(LocalHall(folder)) as hall:
        assert migrations.format_of(hall.journal.db) == migrations.latest()
        assert hall.journal.db.execute("SELECT sum(stars) FROM games").fetchone() == (15,)
        assert len(hall.player("Eye").ok("history", player="ann")["games"]) == 3
    assert copies(folder) == ["cardhall-format-1.db"]
    assert contents(folder / "cardhall-format-1.db") == before


def test_an_old_file_is_upgraded_once_and_a_private_copy_is_kept(old_folder):
    before = contents(old_folder / "cardhall.db")
    assert_upgrades(old_folder, before)
    assert_upgrades(old_folder, before)
    if os.name == "posix":
        assert (old_folder / "cardhall-format-1.db").stat().st_mode & 0o777 == 0o600


def test_a_new_file_is_laid_out_like_an_upgraded_one(old_folder, tmp_path):
    def layout(folder):
        with closing(Journal(folder)) as journal:
            return set(journal.db.execute("SELECT type, name, sql FROM sqlite_master"))

    assert layout(tmp_path / "new") == layout(old_folder)
    assert copies(tmp_path / "new") == []


def test_a_reader_sees_the_latest_format_and_changes_nothing(old_folder):
    before = (old_folder / "cardhall.db").read_bytes()
    with open_read_only(old_folder) as db:
        assert db.execute("SELECT count(*) FROM notes").fetchone() == (5,)
        assert len(records.history(db, None, None, None, 20)) == 5
    assert ((old_folder / "cardhall.db").read_bytes(), copies(old_folder)) == (before, [])


def test_an_old_file_that_lacks_a_table_of_its_own_format_is_still_damaged(old_folder):
    with closing(sqlite3.connect(old_folder / "cardhall.db")) as db:
        db.execute("DROP TABLE ratings")
    with pytest.raises(StorageError, match="is damaged"):
        Journal(old_folder)
    assert copies(old_folder) == []


def test_only_a_long_upgrade_tells_of_its_progress(old_folder, monkeypatch):
    told = []
    Journal(old_folder, told.append).close()
    assert told == []
    (old_folder / "cardhall-format-1.db").replace(old_folder / "cardhall.db")
    monkeypatch.setattr(upgrade, "MIN_BYTES_FOR_PROGRESS", 1000)
    Journal(old_folder, told.append).close()
    assert told == list(range(101))


@pytest.mark.parametrize(
    ("percent", "left"),
    [
        (20, "cardhall-format-1.partial"),
        (70, "cardhall-format-1.db"),
        (100, "cardhall-format-1.db"),
    ],
)
def test_after_a_kill_half_way_the_old_file_is_whole_and_is_upgraded(old_folder, percent, left):
    before = contents(old_folder / "cardhall.db")
    command = [sys.executable, "-P", "-c", NEXT_FORMAT + STOPPING_AT, old_folder, str(percent)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        said = process.stdout.readline()
        process.kill()
    assert (said.strip(), copies(old_folder)) == (b"stopped", [left])
    assert contents(old_folder / "cardhall.db") == before
    assert_upgrades(old_folder, before)


def assert_refused_for_room(folder):
    before = (folder / "cardhall.db").read_bytes()
    with pytest.raises(StorageError, match=r"^The disk is too full .* free \d+ MB[^.]*\.$"):
        Journal(folder)
    assert ((folder / "cardhall.db").read_bytes(), copies(folder)) == (before, [])


@pytest.mark.parametrize("kib_free", [40, 1000], ids=["for the copy", "for the steps"])
def test_a_disk_without_room_is_refused_and_nothing_changes(old_folder, small_disk, kib_free):
    folder, before = small_disk(12_000), contents(old_folder / "cardhall.db")
    (folder / "cardhall.db").write_bytes((old_folder / "cardhall.db").read_bytes())
    disk = os.statvfs(folder)
    (folder / "films").write_bytes(bytes(disk.f_bavail * disk.f_frsize - kib_free * 1024))
    assert_refused_for_room(folder)
    (folder / "films").unlink()
    assert_upgrades(folder, before)


def test_so_is_a_file_that_may_not_grow(old_folder):
    def hem_in(db):
        db.execute("PRAGMA max_page_count = 100")
        yield 1

    migrations.STEPS.insert(-1, Step(hem_in))
    assert_refused_for_room(old_folder)
