"""Reading reports from a hall's folder, and forgetting pupils in it, without a running hall.

Each function raises `StorageError`, or `Refused` if there is no such meet, class or pupil.
"""

import sqlite3
from contextlib import closing
from pathlib import Path

from ...protocol.meets import Lesson, MeetInfo, Report
from ..storage import database, forgetting, records
from ..storage import meets as stored
from ..storage.forgetting import Forgotten
from ..storage.journal import Journal, running_games
from ..storage.shapes import SavedMeet
from .scorebook import LessonScorebook, TournamentScorebook

__all__ = ["Forgotten", "forget", "meets", "progress", "report"]


def meets(folder: Path, class_: str | None = None) -> list[MeetInfo]:
    """The latest first."""
    with database.open_read_only(folder) as db:
        return [info for _, info in stored.list_meets(db, class_)] if db else []


def report(folder: Path, meet: str | None = None) -> Report:
    """By its id or its code, or else the latest. One that is not over is given as it stands."""
    with database.open_read_only(folder) as db:
        if db is None:
            raise stored.no_such_meet(meet)
        db.execute("BEGIN")  # or a game that ends meanwhile might be found in neither place
        number = stored.find(db, meet)
        if saved := next((each for each in stored.open_meets(db) if each.number == number), None):
            return _as_it_stands(db, saved)
        return {**stored.report_head(db, number), "rows": [*stored.report_rows(db, number)]}


def progress(folder: Path, class_: str) -> list[Lesson]:
    """That class's lessons that are over, the latest first."""
    with database.open_read_only(folder) as db:
        if db is None:
            raise stored.no_such_class(class_)
        return [*stored.lessons(db, class_)]


def forget(
    folder: Path, name: str | None = None, class_: str | None = None, dry_run: bool = False
) -> Forgotten:
    """A pupil in every class or in one, or a whole class. Raises `FolderInUse` beside a hall."""
    if database.existing_file(folder) is None:
        raise forgetting.no_match(name, class_)
    with closing(Journal(folder)) as journal:
        return forgetting.forget(journal, name, class_, dry_run)


def _as_it_stands(db: sqlite3.Connection, saved: SavedMeet) -> Report:
    book = (LessonScorebook if saved.format == "lesson" else TournamentScorebook)(saved)
    for game in (*records.games_of_meet(db, saved.number), *running_games(db)):
        if game.deal.place and game.deal.place.meet == saved.number:
            book.add_stored(game)
    list(book.refresh())
    return book.report()
