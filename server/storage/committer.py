"""Commits the moves of a pass, then lets the outbox go; takes them back if the commit fails."""

import logging
import shutil
import sqlite3
import sys
from collections.abc import Callable
from typing import Protocol

from ...engine.game import Refused
from ...language import Phrase
from ..clock import Clock
from ..outbox import Outbox
from . import records
from .journal import Journal
from .shapes import Ended, Running

log = logging.getLogger(__name__)
NOT_STORED = Phrase("The hall could not store that (is its disk full?): try again.")


def unavailable() -> Refused:
    return Refused("unavailable", str(NOT_STORED))


class Kept(Protocol):
    """A running game, as the committer needs it."""

    code: str

    def saved(self) -> Running: ...

    def roll_back(self, moves: int) -> None:
        """Forget the last so many moves, and stand still until `go_on`."""
        ...

    def go_on(self) -> None: ...


class Committer:
    """Only moves are ever taken back. So the gate commits before any other change."""

    def __init__(self, journal: Journal, outbox: Outbox, clock: Clock) -> None:
        self.journal = journal
        self.outbox = outbox
        self.clock = clock
        self.games: dict[str, Kept] = {}
        # Made, and not yet committed.
        self.moves: list[tuple[str, bytes]] = []
        self.failing = False
        # These wait through failures, until they can be written.
        self._changed: set[str] = set()
        self._abandoned: list[Ended] = []
        self._stalled: set[str] = set()

    def moved(self, code: str, move: bytes) -> None:
        """Call it before telling anyone of the move."""
        if not self.moves:
            self.outbox.hold()
        self.moves.append((code, move))

    def changed(self, code: str) -> None:
        """Save a game whole with the next commit: its seats or its pause have changed."""
        self._changed.add(code)

    def begin(self, game: Kept) -> None:
        """Store a new game now, or raise `Refused`."""
        if not self._write(begun=game):
            raise unavailable()
        self.games[game.code] = game

    def finish(self, game: Ended) -> int:
        """Store a game's last move and its record now, and return the record's number.

        Or take the move back, and raise `Refused`.
        """
        if not self._write(finished=game):
            raise unavailable()
        return records.last_number(self.journal.db)

    def abandon(self, game: Ended) -> None:
        """It goes on record without a result, so unrated, even if a fault came after its end."""
        self.games.pop(game.room, None)
        game.result = None
        self._abandoned.append(game)

    def keep(self, change: Callable[[sqlite3.Connection], object]) -> None:
        """Store something that is no game now, after all that waits, or raise `Refused`."""
        self.commit()
        if self.failing:
            raise unavailable()
        try:
            self.journal.commit(change)
        except sqlite3.Error as problem:
            self._fail(problem)
            raise unavailable() from None

    def commit(self) -> None:
        if self.moves or (not self.failing and (self._changed or self._abandoned)):
            self._write()

    def flush(self) -> None:
        self.commit()
        self.outbox.deliver()

    def free_bytes(self) -> int:
        try:
            return shutil.disk_usage(self.journal.path.parent).free
        except OSError:
            return sys.maxsize

    def tick(self, playing: bool) -> None:
        """Each second: note how far the clocks have run, try again after a failure, tidy up."""
        self._changed.update(self.journal.overdue())
        if playing or self.failing or self._changed:
            self._write(beat=self.clock.now())
        try:
            self.journal.trim()
        except sqlite3.Error as problem:
            self._fail(problem)
        self.journal.sync()

    def _write(
        self, begun: Kept | None = None, finished: Ended | None = None, beat: float | None = None
    ) -> bool:
        ended = [*self._abandoned, finished] if finished else self._abandoned
        over = finished and finished.room
        games = [self.games[code] for code in self._changed if code in self.games and code != over]
        saved = [game.saved() for game in ([*games, begun] if begun else games)]
        # A saved `origin` means nothing beside a beat from an earlier run of the hall.
        beat = self.clock.now() if saved else beat
        try:
            self.journal.write(self.moves, ended, saved, beat)
        except sqlite3.Error as problem:
            self._fail(problem)
            return False
        self.moves.clear()
        self._changed.clear()
        self._abandoned.clear()
        if finished:
            del self.games[finished.room]
        if self.failing:
            self._recover()
        return True

    def _fail(self, problem: sqlite3.Error) -> None:
        if not self.failing:
            log.error("Moves are refused: %s cannot be written (%s)", self.journal.path, problem)
        self.failing = True
        rooms = [code for code, _ in self.moves]
        self.moves.clear()
        if rooms:
            self.outbox.take_back("unavailable", NOT_STORED)
        for code in dict.fromkeys(rooms):
            self._stalled.add(code)
            self.games[code].roll_back(rooms.count(code))

    def _recover(self) -> None:
        log.info("The journal can be written again")
        self.failing = False
        while self._stalled:
            if game := self.games.get(self._stalled.pop()):
                game.go_on()
