"""Upgrading a hall's file to the latest format, after making a backup of it."""

import logging
import math
import shutil
import sqlite3
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from ...language import tr
from . import migrations
from .copying import copy_database, replacing
from .database import StorageError, damaged, is_full_disk, sqlite_error_name

log = logging.getLogger(__name__)

# A callback that gets the percentage done, each time that it grows.
Progress = Callable[[int], object]
# A smaller file is upgraded too quickly for progress to be worth showing.
MIN_BYTES_FOR_PROGRESS = 16 * 1024 * 1024


def log_progress(percent: int) -> None:
    if percent % 10 == 0:
        log.info("Upgrading the stored games: %d%%", percent)


def _backup_path(path: Path, number: int) -> Path:
    return path.with_stem(f"{path.stem}-format-{number}")


def upgrade(db: sqlite3.Connection, path: Path, progress: Progress) -> None:
    """Upgrade the file unless it is up to date. An empty file gets all the tables."""
    old_format = migrations.format_of(db)
    if old_format == migrations.latest():
        return
    (size,) = db.execute(
        "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
    ).fetchone()
    report = _report_in_percent(progress) if size >= MIN_BYTES_FOR_PROGRESS else _ignore_progress
    copy = _backup_path(path, old_format)
    try:
        if old_format:
            # The copy of an interrupted upgrade may be out of date, and takes up space.
            copy.unlink(missing_ok=True)
            with replacing(copy) as partial:
                copy_database(db, partial, lambda share: report(share / 2))
        with closing(migrations.migrate(db, migrations.latest())) as steps:
            for share in steps:
                report((1 + share) / 2)
    except (OSError, sqlite3.Error) as error:
        copy.unlink(missing_ok=True)
        if old_format and is_full_disk(error):
            raise _disk_too_full(path, size) from None
        name = sqlite_error_name(error) if isinstance(error, sqlite3.Error) else ""
        if name.startswith("SQLITE_CORRUPT"):
            raise damaged(path) from None
        raise
    if old_format:
        log.info(
            "%s was upgraded from format %d; the old file is kept as %s",
            path,
            old_format,
            copy.name,
        )


def _report_in_percent(progress: Progress) -> Callable[[float], None]:
    """Return a callback that takes the share done, and calls `progress` once for each percent."""
    reported = -1

    def report(share: float) -> None:
        nonlocal reported
        while reported < int(100 * share):
            reported += 1
            progress(reported)

    return report


def _ignore_progress(share: float) -> None:
    """Report nothing."""


def _disk_too_full(path: Path, size: int) -> StorageError:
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
