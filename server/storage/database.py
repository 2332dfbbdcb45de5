"""Opening the hall's SQLite file, and the errors that say why it cannot be used."""

import errno
import os
import sqlite3
from collections.abc import Generator
from contextlib import closing, contextmanager
from pathlib import Path, PurePath
from urllib.parse import quote

import msgspec

from ...language import tr
from . import migrations

# JOINED


class StorageError(Exception):
    pass


class FolderInUse(StorageError):
    pass


def damaged(path: Path) -> StorageError:
    sentence = tr("{path} is damaged: put back a copy, or move it away to start afresh.", path=path)
    return StorageError(sentence)


def cannot_store(folder: Path, problem: OSError | sqlite3.Error) -> StorageError:
    if is_full_disk(problem):
        sentence = tr("The disk of {folder} is full: free some room and try again.", folder=folder)
    else:
        why = problem.strerror if isinstance(problem, OSError) else problem
        sentence = tr("Nothing can be stored in {folder}: {why}.", folder=folder, why=why)
    return StorageError(sentence)


def name_of(problem: sqlite3.Error) -> str:
    # Text that is not UTF-8 is Python's complaint, which has no name.
    return getattr(problem, "sqlite_errorname", None) or "SQLITE_CORRUPT"


def is_damage(problem: sqlite3.Error) -> bool:
    return name_of(problem).startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB", "SQLITE_ERROR"))


def is_full_disk(problem: OSError | sqlite3.Error) -> bool:
    if isinstance(problem, OSError):
        return problem.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
    # SQLite reports a quota, or a limit on the size of files, as a write that failed.
    return name_of(problem) in ("SQLITE_FULL", "SQLITE_IOERR_WRITE", "SQLITE_IOERR_SHMSIZE")


# JOINED

FILE = "cardhall.db"
# Checking every page of a larger file would hold up the start of a hall with a long record.
CHECKED_WHOLE = 16 * 1024 * 1024
# How SQLite fails to make its own files beside the database, on a read-only or a full disk.
NO_FILE_BESIDE = ("SQLITE_READONLY", "SQLITE_CANTOPEN", "SQLITE_IOERR_SHM")


def existing_file(folder: Path) -> Path | None:
    path = folder / FILE
    try:
        return path if path.exists() else None
    except OSError as problem:
        raise _unreadable(path, problem.strerror) from None


@contextmanager
def open_read_only(folder: Path) -> Generator[sqlite3.Connection | None]:
    """A connection that changes nothing and works beside a hall; None if nothing is stored.

    An older format reads like the latest.
    """
    path = existing_file(folder)
    if path is None:
        yield None
        return
    try:
        with closing(_open_for_reading(path)) as db:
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
        raise _unreadable(path, problem) from None


def _unreadable(path: Path, why: object) -> StorageError:
    return StorageError(tr("{path} cannot be read ({why}): check the folder.", path=path, why=why))


def uri_of(path: PurePath) -> str:
    """SQLite takes no host in a URI, so a Windows share's goes into the path: file:////school/…"""
    text = path.as_posix()
    return f"file://{'' if text.startswith('/') else '/'}{quote(os.fsencode(text), safe='/:')}"


def _open_for_reading(path: Path) -> sqlite3.Connection:
    uri = f"{uri_of(path.absolute())}?mode=ro"
    db = sqlite3.connect(uri, uri=True)
    try:
        db.execute("PRAGMA application_id")
    except sqlite3.Error as problem:
        db.close()
        if not name_of(problem).startswith(NO_FILE_BESIDE):
            raise
    else:
        return db
    # No hall can be writing where a reader cannot make the index of the log, so no lock is needed.
    if not Path(f"{path}-wal").exists():
        return sqlite3.connect(f"{uri}&immutable=1", uri=True)
    db = sqlite3.connect(f"{uri}&vfs={'win32' if os.name == 'nt' else 'unix'}-none", uri=True)
    db.execute("PRAGMA locking_mode = EXCLUSIVE")  # which keeps that index in memory
    return db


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
    """Call it only with the folder locked, and after `open_read_only` has passed the file."""
    path.touch(0o600)  # it holds the cards of running games, and the hall's key
    # No waiting for a lock: the event loop would stand still.
    db = sqlite3.connect(path, timeout=0)
    db.execute("PRAGMA journal_mode = WAL")
    db.execute("PRAGMA synchronous = NORMAL")
    return db
