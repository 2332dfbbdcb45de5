"""The running games on disk: writing their moves, and reading them back after a restart."""

import os
import sqlite3
from collections.abc import Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from pathlib import Path

import msgspec
from filelock import FileLock, Timeout

from ...engine.registry import rules_for
from ...language import tr
from . import database, ratings, records
from .errors import FolderInUse, StorageError
from .shapes import Ended, Move, Running, encode
from .upgrade import Progress, log_progress, upgrade

# A room whose oldest move in the log is this far back is saved whole, so the log can be trimmed.
LOG_ROWS = 200_000
SAVED_AT_ONCE = 100


class Journal:
    def __init__(self, folder: Path, progress: Progress = log_progress) -> None:
        """Raises `StorageError`. `progress` follows the upgrade of a large, older file."""
        self.path = folder / database.FILE
        self.found: list[Running] = []
        with ExitStack() as opened:
            try:
                folder.mkdir(parents=True, exist_ok=True)
                opened.enter_context(FileLock(folder / "hall.lock", timeout=0))
                with database.reading(folder) as db:
                    if db:
                        database.check(db, self.path)
                        self.found = _running_games(db)
                self._check_rules()
                self.db = opened.enter_context(closing(database.open_for_writing(self.path)))
                upgrade(self.db, self.path, progress)
            except Timeout:
                raise FolderInUse(
                    tr(
                        "Another hall is using {folder}: close it, or choose another --data.",
                        folder=folder,
                    )
                ) from None
            except (OSError, sqlite3.Error) as problem:
                why = problem.strerror if isinstance(problem, OSError) else problem
                sentence = tr("Nothing can be stored in {folder}: {why}.", folder=folder, why=why)
                raise StorageError(sentence) from None
            self._syncer = opened.enter_context(ThreadPoolExecutor(1))
            self.close = opened.pop_all().close
        self.hall_id: str = self.db.execute("SELECT id FROM hall").fetchone()[0]
        self._last: int = self.db.execute(
            "SELECT max(n) FROM (SELECT max(id) n FROM log UNION SELECT saved FROM running"
            " UNION SELECT 0)"
        ).fetchone()[0]
        self._last_when_trimmed = self._last
        # For each room with moves that are only in the log, a row before them. Oldest first.
        self._unsaved = {game.room: 0 for game in self.found}
        self._changes_synced = self.db.total_changes
        self._syncing: Future[None] | None = None

    def _check_rules(self) -> None:
        """A game that only a later version can play must not be lost by trying."""
        for deal in (game.deal for game in self.found):
            if not rules_for(deal.game, deal.rules):
                raise StorageError(
                    tr(
                        "{path} was written by a newer cardhall (rules {rules} of {game!r}):"
                        " update.",
                        path=self.path,
                        rules=deal.rules,
                        game=deal.game,
                    )
                )

    def token_hash(self, player: str) -> str | None:
        row = self.db.execute("SELECT token_hash FROM players WHERE id = ?", (player,)).fetchone()
        return row and row[0]

    def add_player(self, player: str, token_hash: str) -> None:
        with self.db:
            self.db.execute("INSERT INTO players VALUES (?, ?)", (player, token_hash))

    def write(
        self,
        moves: list[tuple[str, bytes]],
        ended: Iterable[Ended] = (),
        saved: Iterable[Running] = (),
        beat: float | None = None,
    ) -> None:
        """Commit all of it or, raising `sqlite3.Error`, none."""
        db, last = self.db, self._last + len(moves)
        whole: list[str] = []
        with db:
            rows = [(row, *move) for row, move in enumerate(moves, self._last + 1)]
            db.executemany("INSERT INTO log VALUES (?, ?, ?)", rows)
            for game in ended:
                db.execute("DELETE FROM running WHERE room = ?", (game.room,))
                records.add(db, game, rated=ratings.update(db, game))
                whole.append(game.room)
            for game in saved:
                db.execute("REPLACE INTO running VALUES (?, ?, ?)", (game.room, last, encode(game)))
                whole.append(game.room)
            if beat is not None:
                db.execute("UPDATE hall SET beat = ?", (beat,))
        for room, _ in moves:
            self._unsaved.setdefault(room, self._last)
        for room in whole:
            self._unsaved.pop(room, None)
        self._last = last

    def overdue(self) -> list[str]:
        """The rooms that keep the log from being trimmed."""
        oldest = zip(self._unsaved.items(), range(SAVED_AT_ONCE), strict=False)
        return [room for (room, row), _ in oldest if row < self._last - LOG_ROWS]

    def trim(self) -> None:
        """Drop rows of the log that no game needs: faster than they come, but never all at once."""
        most = 5000 + 2 * (self._last - self._last_when_trimmed)
        self._last_when_trimmed = self._last
        needless = next(iter(self._unsaved.values()), self._last)
        (first,) = self.db.execute("SELECT min(id) FROM log").fetchone()
        if first is not None and first <= needless:
            with self.db:
                self.db.execute("DELETE FROM log WHERE id <= ?", (min(needless, first + most),))

    def sync(self) -> None:
        """Have what was committed forced to the disk, in a thread, to outlast a power cut."""
        idle = self._syncing is None or self._syncing.done()
        if idle and self._changes_synced != self.db.total_changes:
            self._changes_synced = self.db.total_changes
            self._syncing = self._syncer.submit(self._force_to_disk)

    def _force_to_disk(self) -> None:
        # Not a checkpoint, which forces nothing while a reader holds it up. SQLite keeps no lock
        # on this file, so closing it takes none away. A bad disk shows in the hall's own commits.
        with suppress(OSError), open(f"{self.path}-wal", "r+b", buffering=0) as wal:
            os.fsync(wal.fileno())


def _running_games(db: sqlite3.Connection) -> list[Running]:
    """Each with all its moves, and with its time stopped at the hall's last sign of life."""
    (beat,) = db.execute("SELECT beat FROM hall").fetchone()
    rows = db.execute("SELECT room, game FROM running")
    games = {room: msgspec.msgpack.decode(game, type=Running) for room, game in rows}
    newer = "SELECT room, move FROM log JOIN running USING (room) WHERE id > saved ORDER BY id"
    for room, move in db.execute(newer):
        games[room].moves.append(msgspec.msgpack.decode(move, type=Move))
    for game in games.values():
        if game.origin is not None:
            moved = game.moves[-1].at / 1000 if game.moves else 0
            game.elapsed, game.origin = max(game.elapsed, moved, beat - game.origin), None
    return list(games.values())
