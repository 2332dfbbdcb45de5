"""The running games on disk: writing their moves, and reading them back after a restart."""

import sqlite3
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import NamedTuple

import msgspec
from filelock import FileLock, Timeout

from ...engine.registry import rules_for
from ...language import tr
from . import database, ratings, records, solo
from .database import FolderInUse, StorageError, cannot_store
from .shapes import Ended, Move, Running, encode
from .upgrade import Progress, log_progress, upgrade
from .wal import WriteAheadLog

# A room whose oldest move in the log is this far back is saved whole, so the log can be trimmed.
LOG_ROWS = 200_000
SAVED_AT_ONCE = 100


class Identity(NamedTuple):
    certificate_pem: str
    key_pem: str


class Journal:
    def __init__(self, folder: Path, progress: Progress = log_progress) -> None:
        """Raises `StorageError`. `progress` follows the upgrade of a large, older file."""
        self.path = folder / database.FILE
        self.found: list[Running] = []
        with ExitStack() as opened:
            try:
                folder.mkdir(parents=True, exist_ok=True)
                opened.enter_context(FileLock(folder / "hall.lock", timeout=0))
                with database.open_read_only(folder) as db:
                    if db:
                        database.check(db, self.path)
                        self.found = running_games(db)
                self._check_rules()
                self.db = opened.enter_context(closing(database.open_for_writing(self.path)))
                self._wal = opened.enter_context(closing(WriteAheadLog(self.db, self.path)))
                self._wal.give_back_room()
                upgrade(self.db, self.path, progress)
                self._wal.give_back_room()
            except Timeout:
                raise FolderInUse(
                    tr(
                        "Another hall is using {folder}: close it, or choose another --data.",
                        folder=folder,
                    )
                ) from None
            except (OSError, sqlite3.Error) as problem:
                raise cannot_store(folder, problem) from None
            self.close = opened.pop_all().close
        self.hall_id: str = self.db.execute("SELECT id FROM hall").fetchone()[0]
        self._last: int = self.db.execute(
            "SELECT max(n) FROM (SELECT max(id) n FROM log UNION SELECT saved FROM running"
            " UNION SELECT 0)"
        ).fetchone()[0]
        self._last_when_trimmed = self._last
        # For each room with moves that are only in the log, a row before them. Oldest first.
        self._unsaved = {game.room: 0 for game in self.found}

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
        add = "INSERT INTO players VALUES (?, ?)"
        self._wal.commit(lambda: self.db.execute(add, (player, token_hash)))

    def commit(self, change: Callable[[sqlite3.Connection], object]) -> None:
        """All of it or, raising `sqlite3.Error`, none. It may be called twice."""
        self._wal.commit(lambda: change(self.db))

    def empty_wal(self) -> bool:
        return self._wal.give_back_room()

    def identity(self) -> Identity | None:
        row = self.db.execute("SELECT certificate, key FROM identity").fetchone()
        return row and Identity(*row)

    def keep_identity(self, certificate_pem: str, key_pem: str) -> None:
        """Clients will pin it, so it is on the disk when this returns. Raises `StorageError`."""
        # A file that was put back from a backup may be open to everyone.
        for file in (self.path, Path(f"{self.path}-wal")):
            with suppress(OSError):
                file.chmod(0o600)
        keep = "REPLACE INTO identity (rowid, certificate, key) VALUES (1, ?, ?)"
        try:
            self._wal.commit(lambda: self.db.execute(keep, (certificate_pem, key_pem)))
        except sqlite3.Error as problem:
            raise cannot_store(self.path.parent, problem) from None
        self._wal.force_to_disk()

    def write(
        self,
        moves: list[tuple[str, bytes]],
        ended: Sequence[Ended] = (),
        saved: Sequence[Running] = (),
        beat: float | None = None,
    ) -> None:
        """Commit all of it or, raising `sqlite3.Error`, none."""
        db, last = self.db, self._last + len(moves)

        def write_all() -> None:
            rows = [(row, *move) for row, move in enumerate(moves, self._last + 1)]
            db.executemany("INSERT INTO log VALUES (?, ?, ?)", rows)
            for game in ended:
                db.execute("DELETE FROM running WHERE room = ?", (game.room,))
                solo.add(db, game, records.add(db, game, rated=ratings.update(db, game)))
            for game in saved:
                db.execute("REPLACE INTO running VALUES (?, ?, ?)", (game.room, last, encode(game)))
            if beat is not None:
                db.execute("UPDATE hall SET beat = ?", (beat,))

        self._wal.commit(write_all)
        for room, _ in moves:
            self._unsaved.setdefault(room, self._last)
        for game in (*ended, *saved):
            self._unsaved.pop(game.room, None)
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
            up_to = min(needless, first + most)
            self._wal.commit(lambda: self.db.execute("DELETE FROM log WHERE id <= ?", (up_to,)))

    def sync(self) -> None:
        self._wal.sync()


def running_games(db: sqlite3.Connection) -> list[Running]:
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
