"""Opening the journal's file, and refusing one that is not ours to write to."""

import secrets
import sqlite3
from collections.abc import Generator
from contextlib import closing, contextmanager
from pathlib import Path

import msgspec

FILE = "cardhall.db"
FORMAT = 1
APPLICATION = int.from_bytes(b"CARD")
# Checking every page of a larger file would hold up the start of a hall with a long record.
CHECKED_WHOLE = 16 * 1024 * 1024


class StorageError(Exception):
    """The journal cannot be used. Its text is one sentence that says what to do."""


class FolderInUse(StorageError):
    pass


def damaged(path: Path) -> StorageError:
    return StorageError(f"{path} is damaged: put back a copy, or move it away to start afresh.")


def too_new(path: Path, what: str) -> StorageError:
    return StorageError(f"{path} was written by a newer cardhall ({what}): update.")


@contextmanager
def reading(folder: Path) -> Generator[sqlite3.Connection | None]:
    """A connection that changes nothing and works beside a hall; None if nothing is stored."""
    path = folder / FILE
    if not path.exists():
        yield None
        return
    try:
        with closing(sqlite3.connect(f"{path.absolute().as_uri()}?mode=ro", uri=True)) as db:
            yield db if _has_tables(db, path) else None
    except (msgspec.DecodeError, UnicodeDecodeError):
        raise damaged(path) from None
    except sqlite3.Error as problem:
        # Text that is not UTF-8 is Python's complaint, which has no name.
        name = getattr(problem, "sqlite_errorname", None) or "SQLITE_CORRUPT"
        if name.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB", "SQLITE_ERROR")):
            raise damaged(path) from None
        raise StorageError(f"{path} cannot be read ({problem}): check the folder.") from None


def _has_tables(db: sqlite3.Connection, path: Path) -> bool:
    (application,) = db.execute("PRAGMA application_id").fetchone()
    (version,) = db.execute("PRAGMA user_version").fetchone()
    if application != APPLICATION:
        if db.execute("SELECT 1 FROM sqlite_master").fetchone():
            raise StorageError(f"{path} belongs to another program: choose another --data folder.")
        return False
    if version > FORMAT:
        raise too_new(path, f"format {version}")
    if version < 1:
        raise damaged(path)
    return True


def check(db: sqlite3.Connection, path: Path) -> None:
    whole = path.stat().st_size <= CHECKED_WHOLE
    for part in [""] if whole else ["(hall)", "(running)", "(log)"]:
        if db.execute(f"PRAGMA quick_check{part}").fetchone() != ("ok",):
            raise damaged(path)
    if [*db.execute("SELECT typeof(id), typeof(beat) FROM hall")] != [("text", "real")]:
        raise damaged(path)
    with closing(sqlite3.connect(":memory:")) as fresh:
        fresh.executescript(_schema())
        if not _columns(fresh) <= _columns(db):
            raise damaged(path)


def _columns(db: sqlite3.Connection) -> set[tuple[str, str]]:
    query = "SELECT t.name, c.name FROM sqlite_master t, pragma_table_info(t.name) c"
    return set(db.execute(query))


def _schema() -> str:
    return Path(__file__).with_name("schema.sql").read_text("utf-8")


def open_for_writing(folder: Path) -> sqlite3.Connection:
    """Call it only with the folder locked, and after `reading` has passed the file."""
    path = folder / FILE
    path.touch(0o600)  # it holds the cards of running games
    # No waiting for a lock: the event loop would stand still.
    db = sqlite3.connect(path, timeout=0)
    db.execute("PRAGMA journal_mode = WAL")
    db.execute("PRAGMA synchronous = NORMAL")
    # A checkpoint waits for the disk on the event loop, so there should be few: one in 32 MB.
    db.execute("PRAGMA wal_autocheckpoint = 8000")
    if db.execute("PRAGMA user_version").fetchone() == (0,):
        db.executescript(f"""
            BEGIN;
            {_schema()}
            INSERT INTO hall VALUES ('{secrets.token_hex(8)}', 0);
            PRAGMA application_id = {APPLICATION};
            PRAGMA user_version = {FORMAT};
            COMMIT;
        """)
    return db
