"""Bringing a hall's file up to the latest format, after keeping a copy of it."""

import logging
import math
import os
import shutil
import sqlite3
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path

from ...language import tr
from . import migrations
from .database import StorageError, damaged, is_full_disk, name_of

log = logging.getLogger(__name__)

# It is told the percentage that is done, each time that grows.
Progress = Callable[[int], object]
# A smaller file is upgraded before anyone could read of it.
LONG_FROM = 16 * 1024 * 1024
PAGES_AT_ONCE = 4096


def log_progress(percent: int) -> None:
    if percent % 10 == 0:
        log.info("Upgrading the stored games: %d%%", percent)


def copy_path(path: Path, number: int) -> Path:
    return path.with_stem(f"{path.stem}-format-{number}")


def upgrade(db: sqlite3.Connection, path: Path, progress: Progress) -> None:
    """Does nothing to a file that is up to date, and lays out an empty one."""
    old = migrations.format_of(db)
    if old == migrations.latest():
        return
    (size,) = db.execute(
        "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
    ).fetchone()
    done = _each_percent(progress) if size >= LONG_FROM else _unseen
    copy = copy_path(path, old)
    try:
        if old:
            _keep_copy(db, copy, lambda share: done(share / 2))
        with closing(migrations.migrate(db, migrations.latest())) as steps:
            for share in steps:
                done((1 + share) / 2)
    except (OSError, sqlite3.Error) as problem:
        copy.unlink(missing_ok=True)
        if old and is_full_disk(problem):
            raise _no_room(path, size) from None
        if isinstance(problem, sqlite3.Error) and name_of(problem).startswith("SQLITE_CORRUPT"):
            raise damaged(path) from None
        raise
    if old:
        log.info("%s was upgraded from format %d; the old file is kept as %s", path, old, copy.name)


def _keep_copy(db: sqlite3.Connection, copy: Path, done: Callable[[float], object]) -> None:
    """It gets its name only once it is whole and on the disk."""
    partial = copy.with_suffix(".partial")
    # What an upgrade that was killed has left may be out of date by now, and takes room.
    for leftover in (partial, copy):
        leftover.unlink(missing_ok=True)
    try:
        partial.touch(0o600)
        with closing(sqlite3.connect(partial)) as target:
            target.execute("PRAGMA journal_mode = OFF")
            db.backup(
                target, pages=PAGES_AT_ONCE, progress=lambda _, left, pages: done(1 - left / pages)
            )
        with partial.open("r+b") as written:
            os.fsync(written.fileno())
        partial.replace(copy)
    finally:
        partial.unlink(missing_ok=True)
    with suppress(OSError):  # Windows cannot open a folder, and needs no such step
        folder = os.open(copy.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def _each_percent(progress: Progress) -> Callable[[float], None]:
    told = -1

    def done(share: float) -> None:
        nonlocal told
        while told < int(100 * share):
            told += 1
            progress(told)

    return done


def _unseen(share: float) -> None:
    pass


def _no_room(path: Path, size: int) -> StorageError:
    # The copy, and half as much again for what the steps write.
    lacking = 1.5 * size - shutil.disk_usage(path.parent).free
    return StorageError(
        tr(
            "The disk is too full to upgrade {path}, so it is unchanged:"
            " free {megabytes} MB and start again.",
            path=path,
            megabytes=max(1, math.ceil(lacking / 1e6)),
        )
    )
