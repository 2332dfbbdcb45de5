"""Copying a database that is in use, and writing a file so that it appears whole or not at all."""

import os
import sqlite3
from collections.abc import Callable, Generator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

PAGES_PER_STEP = 4096


@contextmanager
def replacing(file: Path, partial: Path | None = None) -> Generator[Path]:
    """Yield an empty private file, which takes the place of `file` once it is written and synced.

    By default its name is always the same, so that what a kill has left goes the next time.
    """
    partial = partial or file.with_suffix(".partial")
    partial.unlink(missing_ok=True)
    try:
        partial.touch(0o600, exist_ok=False)
        yield partial
        with partial.open("r+b") as written:
            os.fsync(written.fileno())
        partial.replace(file)
    finally:
        partial.unlink(missing_ok=True)
    with suppress(OSError):  # Windows cannot open a folder, and needs no such step
        folder = os.open(file.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def copy_database(
    db: sqlite3.Connection, copy: Path, report: Callable[[float], object] = bool
) -> None:
    """Copy the database as it is now, with its write-ahead log. `report` gets the share done."""
    copy.touch(0o600)
    with db, closing(sqlite3.connect(copy)) as target:
        # Outside a read transaction, each commit of a running hall would restart the copying.
        db.execute("BEGIN")
        db.execute("SELECT count(*) FROM main.sqlite_master").fetchall()
        target.execute("PRAGMA journal_mode = OFF")
        db.backup(
            target, pages=PAGES_PER_STEP, progress=lambda _, left, pages: report(1 - left / pages)
        )
