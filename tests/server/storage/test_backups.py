"""A backup holds the whole record, a bad one is refused, and a restore loses nothing."""

import os
import random
import shutil
import sqlite3
import sys
import tempfile
from contextlib import closing
from itertools import count
from pathlib import Path
from zipfile import ZipFile

import pytest

from cardhall.server.meets import archive
from cardhall.server.storage import backups, copying, database, migrations, restoring
from cardhall.server.storage.database import StorageError
from support.local_hall import LocalHall
from support.meets import Meeting, solve
from support.programs import Program

FORMATS = Path(__file__).parents[1] / "formats"


def teach(hall, class_):
    lesson = Meeting(hall, f"Ann{class_} Bob{class_}", options={"rounds": 2}, **{"class": class_})
    lesson.steer("start")
    solve(lesson.guests[0], 2)
    lesson.steer("end")
    hall.wait(2)
    return lesson


def contents(file):
    with closing(database.open_for_reading(file)) as db:
        return list(db.iterdump())


def restore(file, folder):
    with backups.unpack(file) as unpacked, restoring.locked(folder):
        return restoring.restore(unpacked, folder)


def refusal(file):
    with pytest.raises(StorageError) as raised, backups.unpack(file):
        pass
    return str(raised.value)


@pytest.fixture
def backup(hall, tmp_path):
    """A backup with class 5b. The hall has since taught 6a, which is only in its log."""
    teach(hall, "5b")
    backups.save(hall.folder, tmp_path / "backup.zip")
    teach(hall, "6a")
    return tmp_path / "backup.zip"


@pytest.fixture
def crashed(hall, backup, tmp_path):
    folder = shutil.copytree(hall.folder, tmp_path / "crashed")
    assert (folder / "cardhall.db-wal").stat().st_size
    return folder


def test_another_folder_gets_the_same_marks_and_tokens_but_its_own_host_key(
    hall, commands, tmp_path
):
    lesson = teach(hall, "5b")
    (hall.folder / "ssh_host_key").write_text("what SSH guests' tokens come from")
    file, other = tmp_path / "backup.zip", tmp_path / "other"
    saved = commands.run("backup", file, "--data", hall.folder)
    assert "Classes: 1. Lessons and tournaments: 1. Games: 2," in saved.stdout
    restored = commands.run("restore", file, "--data", other, "--yes")
    assert "Nothing is stored in" in restored.stdout and "is restored" in restored.stdout
    assert contents(other / "cardhall.db") == contents(hall.folder / "cardhall.db")
    assert (other / "ssh_host_key").read_text() == (hall.folder / "ssh_host_key").read_text()
    assert not (other / "host_key").exists()
    if os.name == "posix":
        private = (file, other / "cardhall.db", other / "ssh_host_key")
        assert {each.stat().st_mode & 0o777 for each in private} == {0o600}
    with closing(LocalHall(other)) as moved:
        assert moved.back(lesson.guests[0]).id == lesson.guests[0].id
        assert archive.progress(other, "5b") == archive.progress(hall.folder, "5b")


def test_a_hall_that_commits_between_all_steps_is_copied_once_as_it_was(
    hall, tmp_path, monkeypatch
):
    monkeypatch.setattr(copying, "PAGES_PER_STEP", 1)
    before, shares = contents(hall.folder / "cardhall.db"), []

    def let_someone_in(share):
        assert share > max(shares, default=0), "the copying began again"
        shares.append(share)
        hall.player(f"Guest {len(shares)}")

    with database.open_read_only(hall.folder) as db:
        copying.copy_database(db, tmp_path / "copy.db", let_someone_in)
    assert len(shares) > 20
    assert contents(tmp_path / "copy.db") == before != contents(hall.folder / "cardhall.db")


def test_a_backup_replaces_only_an_earlier_one_of_the_same_hall(
    hall, backup, old_folder, commands, tmp_path
):
    (essay := tmp_path / "essay.txt").write_text("My holidays")
    for file, folder in [
        (essay, hall.folder),
        (backup, old_folder),
        (old_folder / "cardhall.db", old_folder),
    ]:
        before, result = file.read_bytes(), commands.run("backup", file, "--data", folder)
        assert "is not a backup of this hall" in result.stderr
        assert (result.returncode, file.read_bytes()) == (1, before)
    assert "Classes: 2." in commands.run("backup", backup, "--data", hall.folder).stdout
    assert "No hall has kept" in commands.run("backup", tmp_path / "new.zip").stderr
    assert not [*tmp_path.glob("*.partial"), *tmp_path.glob("new.zip")]


def test_restore_needs_a_closed_hall_and_a_yes(hall, backup, crashed, commands):
    before = contents(hall.folder / "cardhall.db")
    running = commands.run("restore", backup, "--data", hall.folder, "--yes")
    assert "close the hall first" in running.stderr
    unasked = commands.run("restore", backup, "--data", crashed, input="yes\n")
    assert "The backup: Classes: 1." in unasked.stdout
    assert f"in {crashed}: Classes: 2." in unasked.stdout
    assert "add --yes" in unasked.stderr
    for folder in (hall.folder, crashed):
        assert (contents(folder / "cardhall.db"), database.copies(folder)) == (before, [])


def test_each_restore_keeps_what_it_replaces_with_its_log(hall, backup, crashed):
    first = restore(backup, crashed)
    restored = contents(crashed / "cardhall.db")
    second = restore(first, crashed)
    assert database.copies(crashed) == [first, second]
    assert contents(first) == contents(crashed / "cardhall.db")
    assert contents(first) == contents(hall.folder / "cardhall.db") != restored == contents(second)


def test_a_bare_database_is_restored_with_the_log_beside_it(hall, crashed, tmp_path):
    restore(crashed / "cardhall.db", tmp_path / "other")
    assert contents(tmp_path / "other/cardhall.db") == contents(hall.folder / "cardhall.db")


@pytest.mark.parametrize("left", [b"", b"not a database" * 999])
def test_a_damaged_record_is_kept_byte_for_byte(backup, crashed, left):
    (crashed / "cardhall.db").write_bytes(left)
    (crashed / "cardhall.db-wal").write_bytes(log := b"\0\0\0\0" + os.urandom(9999))
    restore(backup, crashed)
    kept = {file.name: file.read_bytes() for file in database.copies(crashed)}
    assert kept.pop("cardhall-replaced-1.db-wal") == log
    assert list(kept.values()) == [left] * bool(left)
    assert [meet["class"] for meet in archive.meets(crashed)] == ["5b"]


@pytest.mark.parametrize("number", [1, 2])
def test_an_older_format_is_migrated_as_a_hall_would(number, tmp_path):
    file = shutil.copyfile(FORMATS / f"{number}.db", tmp_path / "old.db")
    restore(file, tmp_path / "restored")
    assert file.read_bytes() == (FORMATS / f"{number}.db").read_bytes()
    with closing(sqlite3.connect(file)) as db:
        list(migrations.migrate(db, migrations.latest()))
    assert contents(tmp_path / "restored/cardhall.db") == contents(file)


@pytest.mark.parametrize("step", [499, pytest.param(1, marks=pytest.mark.long)])
def test_a_file_cut_at_any_length_is_refused(backup, tmp_path, step):
    bare = shutil.copyfile(FORMATS / "2.db", tmp_path / "bare.db")
    for file, stride in [(backup, step), (bare, 16 * step + 1)]:
        size = file.stat().st_size
        lengths = {*range(0, size, stride), *range(size - 30, size), *range(0, 110, 5), 4096}
        for length in sorted(lengths, reverse=True):
            os.truncate(file, length)
            assert "cut short" in refusal(file), length


@pytest.mark.parametrize("places", [40, pytest.param(1000, marks=pytest.mark.long)])
def test_a_changed_byte_is_refused_unless_it_changes_nothing(backup, places):
    whole, choose = backup.read_bytes(), random.Random(1)
    with backups.unpack(backup) as unpacked:
        record = (unpacked / "cardhall.db").read_bytes()
    for _ in range(places):
        # As often in the zip's own header and directory as in the data between them.
        place = choose.choice([choose.randrange(-100, 45), choose.randrange(len(whole))])
        changed = bytearray(whole)
        changed[place] ^= 1 << choose.randrange(8)
        backup.write_bytes(changed)
        try:
            with backups.unpack(backup) as unpacked:
                assert (unpacked / "cardhall.db").read_bytes() == record
        except StorageError as error:
            assert "backup" in str(error), place


def test_a_foreign_newer_or_damaged_file_is_refused_with_the_cause(tmp_path):
    file = tmp_path / "file"
    assert "cannot be read (No such file" in refusal(file)
    file.write_text("Ann\nBob\n")
    assert "not a backup" in refusal(file)
    with ZipFile(file, "w") as workbook:
        workbook.writestr("[Content_Types].xml", "<Types/>")
    assert "not a backup" in refusal(file)
    for change, cause in [
        ("PRAGMA application_id = 7", "not a backup"),
        ("PRAGMA user_version = 99", "newer cardhall"),
        ("PRAGMA user_version = 0", "is damaged"),
        ("DROP TABLE ratings", "is damaged"),
        ("UPDATE running SET game = x'c1'", "is damaged"),
    ]:
        shutil.copyfile(FORMATS / "2.db", file)
        with closing(sqlite3.connect(file)) as db:
            db.executescript(change)
        assert cause in refusal(file), change


def test_a_damaged_hall_gives_no_backup(old_folder, tmp_path):
    with (old_folder / "cardhall.db").open("r+b") as file:
        file.seek(-4096, 2)
        file.write(bytes(4096))
    with pytest.raises(StorageError, match=r"old.cardhall\.db is damaged"):
        backups.save(old_folder, tmp_path / "backup.zip")
    assert not (tmp_path / "backup.zip").exists()


def test_a_disk_that_fills_at_any_point_leaves_the_old_record(hall, backup, crashed, small_disk):
    disk, before = small_disk(4096), contents(hall.folder / "cardhall.db")
    for free_kib in count(0, 40):
        folder = shutil.copytree(crashed, disk / "hall")
        (disk / "films").write_bytes(bytes(shutil.disk_usage(disk).free - 1024 * free_kib))
        try:
            kept = restore(backup, folder)
            break
        except StorageError as error:
            assert "is full" in str(error)
        (disk / "films").unlink()
        assert contents(folder / "cardhall.db") == before
        assert not list(folder.glob("*.partial"))
        shutil.rmtree(folder)
    assert 1024 * free_kib >= (folder / "cardhall.db").stat().st_size
    assert contents(kept) == before


def test_a_full_disk_leaves_the_earlier_backup(hall, backup, small_disk, monkeypatch):
    disk = small_disk(64)
    file = shutil.copyfile(backup, disk / "backup.zip")
    (disk / "films").write_bytes(bytes(shutil.disk_usage(disk).free - 4096))
    for scratch in (None, str(disk)):
        monkeypatch.setattr(tempfile, "tempdir", scratch)
        with pytest.raises(StorageError, match=f"The disk of {disk} is full"):
            backups.save(hall.folder, file)
        assert file.read_bytes() == backup.read_bytes()
        assert sorted(os.listdir(disk)) == ["backup.zip", "films"]


# Runs a command line, and waits to be killed before its nth operation on a file in `place`.
STOPPING = """
import itertools, sys
from cardhall.cli.main import run
nth, place, *arguments = sys.argv[1:]
operations = itertools.count()
def stop(event, details):
    if details and place in str(details[0]) and next(operations) == int(nth):
        print("stopped", flush=True)
        sys.stdin.read()
sys.addaudithook(stop)
run(arguments)
print("finished")
"""


def killed_at(nth, place, *arguments):
    """Return whether the command was killed, which it is unless it has finished first."""
    environment = os.environ | {"TMPDIR": str(place.parent)}
    command = [sys.executable, "-P", "-c", STOPPING, nth, place, *arguments]
    with closing(Program(command, env=environment)) as program:
        return program.wait_for("stopped|finished")[0] == "stopped"


@pytest.mark.long
def test_a_kill_at_any_point_of_a_restore_leaves_one_record_whole(hall, backup, crashed, tmp_path):
    restore(backup, tmp_path / "new")
    old, new = contents(hall.folder / "cardhall.db"), contents(tmp_path / "new/cardhall.db")
    outcomes = []
    for nth in count():
        folder = shutil.copytree(crashed, tmp_path / f"try {nth}")
        if not killed_at(nth, folder, "restore", backup, "--yes", "--data", folder):
            break
        outcomes.append([old, new].index(contents(folder / "cardhall.db")))
        restore(backup, folder)
        assert contents(folder / "cardhall.db") == new
        assert contents(folder / "cardhall-replaced-1.db") == old
    assert outcomes == sorted(outcomes) and set(outcomes) == {0, 1}


@pytest.mark.long
def test_a_kill_at_any_point_of_a_backup_leaves_one_backup_whole(hall, backup, tmp_path):
    (stick := tmp_path / "stick").mkdir()
    outcomes = set()
    for nth in count():
        file = shutil.copyfile(backup, stick / "backup.zip")
        if not killed_at(nth, stick, "backup", file, "--data", hall.folder):
            break
        with backups.unpack(file) as unpacked:
            outcomes.add(len(archive.meets(unpacked)))
    assert outcomes == {1, 2}
