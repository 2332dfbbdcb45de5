"""The stored formats, in order. A new file is made by the steps that upgrade an old one.

To change what is stored, add a module with the next `Step`. One that was released never changes.
"""

import sqlite3
from collections.abc import Generator

from . import format_1, format_2, format_3

APPLICATION = int.from_bytes(b"CARD")
STEPS = [format_1.STEP, format_2.STEP, format_3.STEP]


def latest() -> int:
    return len(STEPS)


def format_of(db: sqlite3.Connection) -> int:
    """Return the number of the file's format, or 0 for an empty file."""
    return db.execute("PRAGMA user_version").fetchone()[0]


def migrate(db: sqlite3.Connection, to: int) -> Generator[float]:
    """Apply the steps up to format `to` in one transaction, yielding the share that is done."""
    steps = STEPS[format_of(db) : to]
    with db:
        db.execute("BEGIN IMMEDIATE")
        for taken, step in enumerate(steps):
            for share in step.apply(db):
                yield (taken + share) / len(steps)
        db.execute(f"PRAGMA application_id = {APPLICATION}")
        db.execute(f"PRAGMA user_version = {to}")


def imitate_latest(db: sqlite3.Connection) -> None:
    """Let this connection read an older file as if it had been migrated."""
    db.execute("PRAGMA temp_store = MEMORY")
    for step in STEPS[format_of(db) :]:
        step.imitate(db)
