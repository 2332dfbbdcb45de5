"""Opening the journal's file, and refusing one that is not ours to write to."""

import sqlite3
from collections.abc import Generator
from contextlib import closing, contextmanager
from pathlib import Path

import msgspec

from ...language import tr
from . import migrations
from .errors import FolderInUse, StorageError, damaged, is_damage

__all__ = ["FILE", "FolderInUse", "StorageError", "check", "open_for_writing", "reading"]

FILE = "cardhall.db"
# Checking every page of a larger file would hold up the start of a hall with a long record.
CHECKED_WHOLE = 16 * 1024 * 1024


@contextmanager
def reading(folder: Path) -> Generator[sqlite3.Connection | None]:
    """A connection that changes nothing and works beside a hall; None if nothing is stored.

    A file of an older format reads like one of the latest.
    """
    path = folder / FILE
    if not path.exists():
        yield None
        return
    try:
        with closing(sqlite3.connect(f"{path.absolute().as_uri()}?mode=ro", uri=True)) as db:
            if _has_tables(db, path):
                migrations.imitate_latest(db)
                yield db
            else:
                yield None
    except (msgspec.DecodeError, UnicodeDecodeError):
        raise damaged(path) from None
    except sqlite3.Error as problem:
        if is_damage(problem):
            raise damaged(path) from None
        sentence = tr("{path} cannot be read ({why}): check the folder.", path=path, why=problem)
        raise StorageError(sentence) from None


def _has_tables(db: sqlite3.Connection, path: Path) -> bool:
    (application,) = db.execute("PRAGMA application_id").fetchone()
    if application != migrations.APPLICATION:
        if db.execute("SELECT 1 FROM sqlite_master").fetchone():
            raise StorageError(
                tr("{path} belongs to another program: choose another --data folder.", path=path)
            )
        return False
    number = migrations.format_of(db)
    if number > migrations.latest():
        raise StorageError(
            tr(
                "{path} was written by a newer cardhall (format {number}): update.",
                path=path,
                number=number,
            )
        )
    if number < 1:
        raise damaged(path)
    return True


def check(db: sqlite3.Connection, path: Path) -> None:
    """Raise `StorageError` unless the file is sound and has all that its own format has."""
    whole = path.stat().st_size <= CHECKED_WHOLE
    for part in [""] if whole else ["(hall)", "(running)", "(log)"]:
        if db.execute(f"PRAGMA main.quick_check{part}").fetchone() != ("ok",):
            raise damaged(path)
    if [*db.execute("SELECT typeof(id), typeof(beat) FROM hall")] != [("text", "real")]:
        raise damaged(path)
    with closing(sqlite3.connect(":memory:")) as fresh:
        list(migrations.migrate(fresh, migrations.format_of(db)))
        if not _columns(fresh) <= _columns(db):
            raise damaged(path)


def _columns(db: sqlite3.Connection) -> set[tuple[str, str]]:
    query = "SELECT t.name, c.name FROM sqlite_master t, pragma_table_info(t.name, 'main') c"
    return set(db.execute(query))


def open_for_writing(path: Path) -> sqlite3.Connection:
    """Call it only with the folder locked, and after `reading` has passed the file."""
    path.touch(0o600)  # it holds the cards of running games
    # No waiting for a lock: the event loop would stand still.
    db = sqlite3.connect(path, timeout=0)
    db.execute("PRAGMA journal_mode = WAL")
    db.execute("PRAGMA synchronous = NORMAL")
    # A checkpoint waits for the disk on the event loop, so there should be few: one in 32 MB.
    db.execute("PRAGMA wal_autocheckpoint = 8000")
    return db
