"""Small, full and read-only disks, and folders elsewhere."""

import os
import shutil
import sqlite3
import subprocess
import threading
from contextlib import closing
from pathlib import PurePosixPath, PureWindowsPath

import pytest

from cardhall.server.storage import records, wal
from cardhall.server.storage.database import StorageError, open_read_only, uri_of
from cardhall.server.storage.journal import Journal
from support.clients import play_out
from support.local_hall import LocalHall

MOVE = [("KQZT", bytes(60))]


def moves_in(db):
    return db.execute("SELECT count(*) FROM log").fetchone()[0]


def fill(folder, leaving=0):
    (folder / "films").write_bytes(bytes(shutil.disk_usage(folder).free - leaving))


def games_in(folder):
    with open_read_only(folder) as db:
        return len(records.history(db, None, None, None, 20))


def test_a_small_disk_is_full_only_when_the_data_fill_it(small_disk):
    folder, written = small_disk(2000), 0
    with closing(Journal(folder)) as journal:
        with pytest.raises(sqlite3.OperationalError, match="full"):
            while True:
                journal.write(MOVE * 10)
                written += 10
        assert moves_in(journal.db) == written > 0.8 * 2000 * 1024 / 75


def test_a_hall_plays_on_a_small_disk_through_restarts(small_disk):
    with closing(LocalHall(small_disk(600))) as hall:
        for _ in range(10):
            play_out(hall.table("Ann Bob", "24"))
            hall.restart()
        assert len(hall.player("Eye").ok("history")["games"]) == 10


def test_a_log_that_has_filled_the_disk_is_emptied_at_the_start(small_disk, old_folder):
    """As the first release left it, and after one megabyte has been freed."""
    with closing(sqlite3.connect(old_folder / "cardhall.db")) as db:
        db.executescript("PRAGMA journal_mode = WAL; PRAGMA wal_autocheckpoint = 0")
        for beat in range(1000):
            with db:
                db.execute("UPDATE hall SET beat = ?", (beat,))
        folder = shutil.copytree(old_folder, small_disk(6000), dirs_exist_ok=True)
    fill(folder, leaving=1024 * 1024)
    with closing(Journal(folder)):
        assert shutil.disk_usage(folder).free > 4_000_000
    assert games_in(folder) == 5


def test_the_log_stays_short_where_the_disk_says_it_has_little_room(tmp_path, monkeypatch):
    usage = shutil.disk_usage(tmp_path)._replace(free=200_000)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage)
    with closing(Journal(tmp_path)) as journal:
        for _ in range(1000):
            journal.write(MOVE)
            assert (tmp_path / "cardhall.db-wal").stat().st_size < 250_000


def test_moves_go_on_while_a_slow_disk_takes_a_checkpoint(tmp_path, monkeypatch):
    begun, may_end, checkpoint = threading.Event(), threading.Event(), wal._checkpoint

    def slow(db, mode):
        if threading.current_thread() is not threading.main_thread():
            begun.set()
            may_end.wait(60)
        return checkpoint(db, mode)

    monkeypatch.setattr(wal, "MAX_WAL_BYTES", 100_000)
    monkeypatch.setattr(wal, "_checkpoint", slow)
    with closing(Journal(tmp_path)) as journal:
        for _ in range(200):
            journal.write(MOVE)
        assert begun.wait(60)
        assert (tmp_path / "cardhall.db-wal").stat().st_size > 200 * 4096
        may_end.set()
        journal._wal._checkpointing.result()
        journal.write(MOVE)
        assert (tmp_path / "cardhall.db-wal").stat().st_size <= 100_000
        assert moves_in(journal.db) == 201


def test_on_a_disk_without_a_free_byte_the_record_is_read_and_a_hall_says_why_not(
    small_disk, old_folder
):
    Journal(old_folder).close()
    folder = shutil.copytree(old_folder, small_disk(1000), dirs_exist_ok=True)
    fill(folder)
    assert games_in(folder) == 5
    with pytest.raises(StorageError, match=r"The disk of .* is full"):
        Journal(folder)


@pytest.mark.parametrize("left_out", ["*-shm", "nothing", "closed"])
def test_a_read_only_backup_is_read_with_its_latest_games(small_disk, hall, left_out):
    play_out(hall.table())
    if left_out == "closed":
        hall.close()
    ignore = shutil.ignore_patterns(left_out)
    backup = shutil.copytree(hall.folder, small_disk(9000), ignore=ignore, dirs_exist_ok=True)
    subprocess.run(["mount", "-o", "remount,ro", backup], check=True)
    assert games_in(backup) == 1


@pytest.mark.skipif(os.name != "posix" or os.geteuid() == 0, reason="nothing is closed to root")
def test_so_is_a_folder_that_only_another_user_may_write_to(hall):
    play_out(hall.table())
    hall.close()
    hall.folder.chmod(0o500)
    assert games_in(hall.folder) == 1


def test_a_folder_is_read_whatever_its_name_holds(old_folder):
    assert games_in(old_folder.rename(old_folder.with_name("5a #1 100% é"))) == 5


@pytest.mark.parametrize(
    ("path", "uri"),
    [
        (PureWindowsPath(r"\\school\class 5\cardhall.db"), "file:////school/class%205/cardhall.db"),
        (PureWindowsPath(r"C:\hall\cardhall.db"), "file:///C:/hall/cardhall.db"),
        (PurePosixPath("/why?/cardhall.db"), "file:///why%3F/cardhall.db"),
    ],
)
def test_a_windows_share_is_no_host_to_sqlite(path, uri):
    assert uri_of(path) == uri
