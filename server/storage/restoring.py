"""Replacing a hall's record by a backup, at once or at the hall's next start."""

import os
import shutil
import sqlite3
from collections.abc import Generator
from contextlib import closing, contextmanager
from itertools import count
from pathlib import Path

from ...language import tr
from . import backups, database
from .copying import replacing
from .database import FILE, StorageError, cannot_store

# A backup that the host has uploaded to the running hall.
WAITING = "cardhall-waiting.backup"


@contextmanager
def locked(folder: Path) -> Generator[None]:
    """Lock the folder for `restore`. A failure to write there becomes a `StorageError`."""
    try:
        with database.lock(folder):
            yield
    except (OSError, sqlite3.Error) as error:
        raise cannot_store(folder, error) from None


def restore(unpacked: Path, folder: Path) -> Path | None:
    """Put an unpacked backup into a locked folder. Return the copy of the record that it replaces.

    One rename changes the record, so a kill leaves the old one or the new one.
    """
    path = folder / FILE
    taken = " ".join(file.name for file in folder.iterdir() if file.suffix != ".partial")
    number = next(n for n in count(1) if f"-replaced-{n}." not in taken)
    kept = folder / f"cardhall-replaced-{number}.db"
    with replacing(path, folder / "cardhall-restored.partial") as partial:
        shutil.copyfile(unpacked / FILE, partial)
        if describe_current(folder):
            _merge_log(path)
        # Byte for byte, because SQLite cannot copy a damaged file.
        for suffix in ("-wal", ""):
            _copy(Path(f"{path}{suffix}"), Path(f"{kept}{suffix}"))
        # SQLite would apply these to the new file.
        for suffix in ("-wal", "-shm", "-journal"):
            Path(f"{path}{suffix}").unlink(missing_ok=True)
    for key in backups.SSH_KEYS:
        old, new = folder / key, unpacked / key
        if new.exists() and not (old.exists() and old.read_bytes() == new.read_bytes()):
            _copy(old, folder / f"{key}-replaced-{number}.key")
            _copy(new, old)
    (folder / WAITING).unlink(missing_ok=True)
    return kept if kept.exists() else None


def describe_current(folder: Path) -> str | None:
    """Return what `restore` would replace: "" for nothing, and None for an unreadable file."""
    path = database.existing_file(folder)
    # Opening an empty file would make SQLite delete its log.
    if not (path and path.stat().st_size):
        return ""
    try:
        return backups.describe(folder)
    except StorageError:
        return None


def restore_waiting(folder: Path) -> list[str]:
    """Restore the backup that waits in the folder, if there is one. Return what to tell the host.

    After a failure the hall can still start with its old record, and the backup goes on waiting.
    """
    if not os.path.isfile(folder / WAITING):
        return []
    try:
        with backups.unpack(folder / WAITING) as unpacked, locked(folder):
            return report(restore(unpacked, folder))
    except StorageError as error:
        return [tr("The uploaded backup was not restored. {why}", why=error)]


def report(kept: Path | None) -> list[str]:
    """Return the sentences that follow a restore."""
    done = [tr("The backup is restored.")]
    return [*done, tr("What it replaced is kept as {file}", file=kept)] if kept else done


def _merge_log(path: Path) -> None:
    """Move the write-ahead log into the database, so that it is whole without its log."""
    with closing(sqlite3.connect(path)) as db:
        (busy, _, _) = db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
    if busy:
        raise StorageError(tr("Another program is reading {path}: close it first.", path=path))


def _copy(source: Path, target: Path) -> None:
    """Copy a file, unless it is missing or empty."""
    if source.exists() and source.stat().st_size:
        with replacing(target) as partial:
            shutil.copyfile(source, partial)
