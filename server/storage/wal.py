"""Committing to SQLite's write-ahead log, and checkpointing and syncing it in a thread."""

import os
import shutil
import sqlite3
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

from .database import is_full_disk

# The log is checkpointed when it is this long, or takes a quarter of the available space.
MAX_WAL_BYTES = 16 * 1024 * 1024
# More than most commits write. It decides after how many commits the log's size is checked.
ESTIMATED_COMMIT_BYTES = 512 * 1024
# The thread's checkpoints never catch up with a busy hall, but each leaves less to copy. After this
# many, the event loop does the rest.
MAX_THREAD_CHECKPOINTS = 3


class WriteAheadLog:
    """Every write goes through `commit`. Only this class takes checkpoints."""

    def __init__(self, db: sqlite3.Connection, path: Path) -> None:
        self._db = db
        self._file = Path(f"{path}-wal")
        db.execute("PRAGMA wal_autocheckpoint = 0")
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="wal")
        self._thread_db = sqlite3.connect(path, timeout=0, check_same_thread=False)
        self._checkpointing: Future[object] | None = None
        self._syncing: Future[None] | None = None
        self._unsynced = False
        self._bytes_since_check = 0
        self._thread_checkpoints = 0
        # The space available to the log: its own size plus the free space of the disk.
        self._available_bytes = 0
        self._measure_space()

    def commit(self, write: Callable[[], object]) -> None:
        """Run `write` in a transaction, or raise `sqlite3.Error`. A full disk gets one retry."""
        if self._checkpointing and self._checkpointing.done():
            self._finish_checkpoint(last=self._thread_checkpoints >= MAX_THREAD_CHECKPOINTS)
        changes = self._db.total_changes
        try:
            with self._db:
                write()
        except sqlite3.Error as error:
            if not (is_full_disk(error) and self.truncate()):
                raise
            with self._db:
                write()
        if changes != self._db.total_changes:
            self._unsynced = True
            self._bytes_since_check += ESTIMATED_COMMIT_BYTES
            if self._bytes_since_check >= self._max_bytes():
                self._checkpoint_if_long()

    def truncate(self) -> bool:
        """Checkpoint the log and truncate it, and return whether that succeeded."""
        self._wait_for_thread()
        emptied = _checkpoint(self._db, "TRUNCATE")
        self._measure_space()
        return emptied

    def sync(self) -> None:
        """Start an fsync in the thread, so that what is committed survives a power cut."""
        if self._unsynced and (self._syncing is None or self._syncing.done()):
            self._unsynced = False
            self._syncing = self._thread.submit(self.fsync)

    def fsync(self) -> None:
        # A checkpoint would sync nothing while a reader blocks it. SQLite holds no lock on this
        # file, so closing it here releases none. A failing disk shows up in the hall's own commits.
        with suppress(OSError), self._file.open("r+b", buffering=0) as file:
            os.fsync(file.fileno())
        self._measure_space()

    def close(self) -> None:
        self._thread.shutdown()
        self._thread_db.close()

    def _checkpoint_if_long(self) -> None:
        self._bytes_since_check, length = 0, self._length()
        if length <= self._max_bytes():
            self._thread_checkpoints = 0
            return
        if self._checkpointing is None:
            self._thread_checkpoints += 1
            # Start it only straight after a commit, when the log cannot restart before the
            # checkpoint ends. Some versions of SQLite lose pages if the two overlap.
            self._checkpointing = self._thread.submit(_checkpoint, self._thread_db, "PASSIVE")
        if length > self._available_bytes / 2:
            # Finish at once: a log that had filled the disk could not be checkpointed.
            self._finish_checkpoint(last=True)

    def _finish_checkpoint(self, last: bool) -> None:
        """Wait for the thread's checkpoint and, if it was the `last`, copy the remaining pages.

        Once all of the log's pages are copied, the next commit restarts the log.
        """
        self._wait_for_thread()
        if last:
            _checkpoint(self._db, "PASSIVE")
            self._thread_checkpoints = 0
        self._measure_space()
        # With this, the file exceeds the limit only while its content does.
        self._db.execute(f"PRAGMA journal_size_limit = {self._max_bytes() // 8 * 7}")
        self._bytes_since_check = MAX_WAL_BYTES

    def _wait_for_thread(self) -> None:
        if checkpointing := self._checkpointing:
            self._checkpointing = None
            checkpointing.result()

    def _max_bytes(self) -> int:
        return min(MAX_WAL_BYTES, self._available_bytes // 4)

    def _length(self) -> int:
        try:
            return self._file.stat().st_size
        except OSError:
            return 0

    def _measure_space(self) -> None:
        try:
            self._available_bytes = shutil.disk_usage(self._file.parent).free + self._length()
        except OSError:
            self._available_bytes = 4 * MAX_WAL_BYTES


def _checkpoint(db: sqlite3.Connection, mode: str) -> bool:
    """Checkpoint the log, and return whether that succeeded.

    After a failure the log is intact, and the next commit reports the cause.
    """
    try:
        (busy, _, _) = db.execute(f"PRAGMA wal_checkpoint({mode})").fetchone()
    except sqlite3.Error:
        return False
    return not busy
