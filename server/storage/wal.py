"""Committing to SQLite's write-ahead log, and looking after that file away from the event loop."""

import os
import shutil
import sqlite3
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

from .database import is_full_disk

# The log is emptied into the database when it is this long, or has a quarter of the disk's room.
LONGEST = 16 * 1024 * 1024
# More than most commits write. It tells how many can pass before the log is measured again.
COMMIT_BYTES = 512 * 1024
# The thread never catches up with a busy hall, but each pass leaves less for the event loop to do.
PASSES = 3


class WriteAheadLog:
    """Every write goes through `commit`. Only this class takes checkpoints."""

    def __init__(self, db: sqlite3.Connection, path: Path) -> None:
        self._db = db
        self._file = Path(f"{path}-wal")
        db.execute("PRAGMA wal_autocheckpoint = 0")
        self._thread = ThreadPoolExecutor(1)
        self._threads_db = sqlite3.connect(path, timeout=0, check_same_thread=False)
        self._emptying: Future[object] | None = None
        self._syncing: Future[None] | None = None
        self._unsynced = False
        self._unmeasured = 0
        self._passes = 0
        # What the log could take of the disk: its own length and all that is free.
        self._room = 0
        self._measure_room()

    def commit(self, write: Callable[[], object]) -> None:
        """Do all of `write` or, raising `sqlite3.Error`, none. It may be called twice."""
        if self._emptying and self._emptying.done():
            self._end_pass(last=self._passes >= PASSES)
        changes = self._db.total_changes
        try:
            with self._db:
                write()
        except sqlite3.Error as problem:
            if not (is_full_disk(problem) and self.give_back_room()):
                raise
            with self._db:
                write()
        if changes != self._db.total_changes:
            self._unsynced = True
            self._unmeasured += COMMIT_BYTES
            if self._unmeasured >= self._limit():
                self._empty_if_long()

    def give_back_room(self) -> bool:
        """Empty the log now and cut it to nothing, and say whether that could be done."""
        self._wait_for_thread()
        emptied = _checkpoint(self._db, "TRUNCATE")
        self._measure_room()
        return emptied

    def sync(self) -> None:
        """Have what was committed forced to the disk, in the thread, to outlast a power cut."""
        if self._unsynced and (self._syncing is None or self._syncing.done()):
            self._unsynced = False
            self._syncing = self._thread.submit(self.force_to_disk)

    def force_to_disk(self) -> None:
        # Not a checkpoint, which forces nothing while a reader holds it up. SQLite keeps no lock
        # on this file, so closing it takes none away. A bad disk shows in the hall's own commits.
        with suppress(OSError), self._file.open("r+b", buffering=0) as file:
            os.fsync(file.fileno())
        self._measure_room()

    def close(self) -> None:
        self._thread.shutdown()
        self._threads_db.close()

    def _empty_if_long(self) -> None:
        self._unmeasured, length = 0, self._length()
        if length <= self._limit():
            self._passes = 0
            return
        if self._emptying is None:
            self._passes += 1
            # Only ever straight after a commit, when the log cannot start again before this
            # checkpoint is over. Some versions of SQLite lose pages if the two happen at once.
            self._emptying = self._thread.submit(_checkpoint, self._threads_db, "PASSIVE")
        if length > self._room / 2:
            self._end_pass(last=True)  # a log that had filled the disk could not be emptied

    def _end_pass(self, last: bool) -> None:
        """Once all its pages are copied, the next commit starts the log again."""
        self._wait_for_thread()
        if last:
            _checkpoint(self._db, "PASSIVE")
            self._passes = 0
        self._measure_room()
        # So the file is longer than the limit only while it really holds more.
        self._db.execute(f"PRAGMA journal_size_limit = {self._limit() // 8 * 7}")
        self._unmeasured = LONGEST

    def _wait_for_thread(self) -> None:
        if emptying := self._emptying:
            self._emptying = None
            emptying.result()

    def _limit(self) -> int:
        return min(LONGEST, self._room // 4)

    def _length(self) -> int:
        try:
            return self._file.stat().st_size
        except OSError:
            return 0

    def _measure_room(self) -> None:
        try:
            self._room = shutil.disk_usage(self._file.parent).free + self._length()
        except OSError:
            self._room = 4 * LONGEST


def _checkpoint(db: sqlite3.Connection, mode: str) -> bool:
    """If it fails, the log keeps all that it had, and the next commit finds out why."""
    try:
        (busy, _, _) = db.execute(f"PRAGMA wal_checkpoint({mode})").fetchone()
    except sqlite3.Error:
        return False
    return not busy
