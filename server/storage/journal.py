"""The hall's writable database: storing rooms, games and moves, and loading them at a restart."""

import logging
import sqlite3
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import NamedTuple

import msgspec

from ...engine.registry import BUILT_IN, GAMES, rules_for
from ...language import tr
from . import database, ratings, records, solo
from . import meets as stored_meets
from . import rooms as stored_rooms
from .database import StorageError, cannot_store
from .shapes import EndedGame, Move, SavedGame, SavedMeet, SavedRoom, encode
from .upgrade import Progress, log_progress, upgrade
from .wal import WriteAheadLog

log = logging.getLogger(__name__)

# A room is saved whole once its oldest move is this many rows back, so that the log can be trimmed.
MAX_LOG_ROWS = 200_000
MAX_SAVES_PER_TICK = 100


class Identity(NamedTuple):
    certificate_pem: str
    key_pem: str


class Journal:
    """The open database of a hall, whose folder it locks.

    A running game is stored as a snapshot in the table `running`, plus its later moves in the table
    `log`.
    """

    def __init__(self, folder: Path, progress: Progress = log_progress) -> None:
        """Open the folder, or raise `StorageError`. `progress` reports a long upgrade."""
        self.path = folder / database.FILE
        # The rooms and running games that the hall had when it last stopped.
        self.rooms_to_restore: list[SavedRoom] = []
        self.games_to_restore: list[SavedGame] = []
        with ExitStack() as opened:
            try:
                opened.enter_context(database.lock(folder))
                with database.open_read_only(folder) as db:
                    if db:
                        database.check(db, self.path)
                        self.rooms_to_restore = stored_rooms.load_all(db)
                        self.games_to_restore = running_games(db)
                check_rules(self.games_to_restore, self.path)
                self.db = opened.enter_context(closing(database.open_for_writing(self.path)))
                self._wal = opened.enter_context(closing(WriteAheadLog(self.db, self.path)))
                self._wal.truncate()
                upgrade(self.db, self.path, progress)
                self._wal.truncate()
                open_meets = [*stored_meets.open_meets(self.db)]
            except (OSError, sqlite3.Error) as error:
                raise cannot_store(folder, error) from None
            self.close = opened.pop_all().close
        self.hall_id: str = self.db.execute("SELECT id FROM hall").fetchone()[0]
        self._last_row: int = self.db.execute(
            "SELECT max(n) FROM (SELECT max(id) n FROM log UNION SELECT saved FROM running"
            " UNION SELECT 0)"
        ).fetchone()[0]
        self._last_row_at_trim = self._last_row
        self.room_codes = {room.code for room in self.rooms_to_restore}
        # By room, oldest first: a row id before the moves of that room that are only in the log.
        self._unsaved = {game.room: 0 for game in self.games_to_restore}
        # The codes of the rooms and meets that stay stored, but closed, until a plug-in is back.
        self.shelved = self._shelve(open_meets)

    def _shelve(self, meets: list[SavedMeet]) -> set[str]:
        """Leave out of the restart whatever needs rules that are missing, and return its codes."""
        rooms, games = self.rooms_to_restore, self.games_to_restore
        meet_codes = {meet.number: meet.code for meet in meets}

        def owner(game: SavedGame) -> str:
            return meet_codes.get(game.deal.place.meet, game.room) if game.deal.place else game.room

        codes = {each.code for each in (*rooms, *meets) if each.game not in GAMES}
        codes |= {owner(game) for game in games if not rules_for(game.deal.game, game.deal.rules)}
        for code in sorted(codes):
            log.warning("%s: left closed until its game, or that version, is installed", code)
        self.rooms_to_restore = [room for room in rooms if room.code not in codes]
        self.games_to_restore = [game for game in games if owner(game) not in codes]
        if shelved := [game for game in games if owner(game) in codes]:
            # Once they are saved whole, their clocks stand still and the log can be trimmed.
            with suppress(sqlite3.Error):
                self.write([], saved=shelved)
        return codes | {game.room for game in shelved}

    def token_hash(self, player: str) -> str | None:
        row = self.db.execute("SELECT token_hash FROM players WHERE id = ?", (player,)).fetchone()
        return row and row[0]

    def commit(self, change: Callable[[sqlite3.Connection], object]) -> None:
        """Run `change` in a transaction, or raise `sqlite3.Error`. It may be run twice."""
        self._wal.commit(lambda: change(self.db))

    def truncate_wal(self) -> bool:
        return self._wal.truncate()

    def identity(self) -> Identity | None:
        row = self.db.execute("SELECT certificate, key FROM identity").fetchone()
        return row and Identity(*row)

    def store_identity(self, certificate_pem: str, key_pem: str) -> None:
        """Store the certificate, or raise `StorageError`. It is synced at once: clients pin it."""
        # A file that was restored from a backup may be readable by everyone.
        for file in (self.path, Path(f"{self.path}-wal")):
            with suppress(OSError):
                file.chmod(0o600)
        query = "REPLACE INTO identity (rowid, certificate, key) VALUES (1, ?, ?)"
        try:
            self._wal.commit(lambda: self.db.execute(query, (certificate_pem, key_pem)))
        except sqlite3.Error as error:
            raise cannot_store(self.path.parent, error) from None
        self._wal.fsync()

    def write(
        self,
        moves: list[tuple[str, bytes]],
        ended: Sequence[EndedGame] = (),
        saved: Sequence[SavedGame] = (),
        beat: float | None = None,
        rooms: Mapping[str, SavedRoom | None] = {},
    ) -> None:
        """Write all of this in one transaction, or raise `sqlite3.Error`.

        `rooms` are by their codes. One that is None is deleted.
        """
        db, last = self.db, self._last_row + len(moves)

        def write_all() -> None:
            rows = [(row, *move) for row, move in enumerate(moves, self._last_row + 1)]
            db.executemany("INSERT INTO log VALUES (?, ?, ?)", rows)
            for game in ended:
                db.execute("DELETE FROM running WHERE room = ?", (game.room,))
                rated = ratings.update(db, game)
                record_number = records.add(db, game, rated)
                solo.add(db, game, record_number)
            for game in saved:
                db.execute("REPLACE INTO running VALUES (?, ?, ?)", (game.room, last, encode(game)))
            for code, room in rooms.items():
                stored_rooms.save(db, code, room)
            if beat is not None:
                db.execute("UPDATE hall SET beat = ?", (beat,))

        self._wal.commit(write_all)
        for room, _ in moves:
            self._unsaved.setdefault(room, self._last_row)
        for game in (*ended, *saved):
            self._unsaved.pop(game.room, None)
        for code, room in rooms.items():
            if room:
                self.room_codes.add(code)
            else:
                self.room_codes.discard(code)
        self._last_row = last

    def rooms_to_save(self) -> list[str]:
        """Return the rooms that must be saved whole before the log can be trimmed further."""
        oldest = zip(self._unsaved.items(), range(MAX_SAVES_PER_TICK), strict=False)
        return [room for (room, row), _ in oldest if row < self._last_row - MAX_LOG_ROWS]

    def trim(self) -> None:
        """Delete log rows that no game needs: faster than they are added, but never all at once."""
        max_rows = 5000 + 2 * (self._last_row - self._last_row_at_trim)
        self._last_row_at_trim = self._last_row
        last_unneeded = next(iter(self._unsaved.values()), self._last_row)
        (first,) = self.db.execute("SELECT min(id) FROM log").fetchone()
        if first is not None and first <= last_unneeded:
            up_to = min(last_unneeded, first + max_rows)
            self._wal.commit(lambda: self.db.execute("DELETE FROM log WHERE id <= ?", (up_to,)))

    def sync(self) -> None:
        self._wal.sync()


def running_games(db: sqlite3.Connection) -> list[SavedGame]:
    """Load the running games with all their moves. Their clocks stop at the last stored beat."""
    (beat,) = db.execute("SELECT beat FROM hall").fetchone()
    rows = db.execute("SELECT room, game FROM running")
    games = {room: msgspec.msgpack.decode(game, type=SavedGame) for room, game in rows}
    query = "SELECT room, move FROM log JOIN running USING (room) WHERE id > saved ORDER BY id"
    for room, move in db.execute(query):
        games[room].moves.append(msgspec.msgpack.decode(move, type=Move))
    for game in games.values():
        if game.origin is not None:
            last_move_at = game.moves[-1].at / 1000 if game.moves else 0
            game.elapsed, game.origin = max(game.elapsed, last_move_at, beat - game.origin), None
    return list(games.values())


def check_rules(games: list[SavedGame], path: Path) -> None:
    """Raise `StorageError` if a game needs a later cardhall. One of a plug-in can wait."""
    for deal in (game.deal for game in games):
        if deal.game in BUILT_IN and not rules_for(deal.game, deal.rules):
            raise StorageError(
                tr(
                    "{path} was written by a newer cardhall (rules {rules} of {game!r}): update.",
                    path=path,
                    rules=deal.rules,
                    game=deal.game,
                )
            )
