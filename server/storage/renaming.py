"""Changing a player's name in what is stored."""

import sqlite3
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

import msgspec

from ...protocol.meets import ReportRow
from ...protocol.text import search_key
from . import meets, records
from .shapes import Deal

GAMES_PER_STEP = 20
Change = Callable[[sqlite3.Connection], object]


class Rename(NamedTuple):
    """A change of name. A player id stands for a device, so it applies only under the old name."""

    player: str
    old_keys: set[str]
    new_name: str

    def applies_to(self, player: str | None, name: str) -> bool:
        return player == self.player and search_key(name) in self.old_keys


def changes(db: sqlite3.Connection, rename: Rename) -> Iterator[Change]:
    """Yield small changes to commit one at a time. Applying them all again does no harm."""
    player = rename.player
    yield partial(_rename_in_ratings, rename=rename)
    query = "SELECT DISTINCT meet FROM marks WHERE player = ?"
    for (number,) in db.execute(query, (player,)).fetchall():
        yield partial(_rename_in_report, number=number, rename=rename)
    for tables in records.ALL_GAME_TABLES:
        query = (
            f"SELECT ended, game FROM {tables.played} WHERE who = ? AND (ended, game) > (?, ?)"
            " ORDER BY ended, game LIMIT ?"
        )
        last = -1, 0
        while found := db.execute(query, (player, *last, GAMES_PER_STEP)).fetchall():
            yield partial(_rename_in_games, tables=tables, games=found, rename=rename)
            last = found[-1]


def pupils_renamed(db: sqlite3.Connection, rename: Rename) -> list[tuple[int, int]]:
    """Return the meet and the pupil of each row that the player has under a name they typed."""
    query = (
        "SELECT meet, pupil, json_extract(marks, '$.pupil_id') AS pupil_id"
        " FROM marks JOIN meets ON id = meet"
        " WHERE player = ? AND pupil_id AND NOT json_extract(info, '$.roster')"
    )
    rows = db.execute(query, (rename.player,))
    return [(number, pupil_id) for number, key, pupil_id in rows if key in rename.old_keys]


def _rename_in_ratings(db: sqlite3.Connection, rename: Rename) -> None:
    query = "SELECT game, name FROM ratings WHERE player = ?"
    for game, name in db.execute(query, (rename.player,)).fetchall():
        if rename.applies_to(rename.player, name):
            query = "UPDATE ratings SET name = ? WHERE game = ? AND player = ?"
            db.execute(query, (rename.new_name, game, rename.player))


def _rename_in_games(
    db: sqlite3.Connection,
    tables: records.GameTables,
    games: list[tuple[float, int]],
    rename: Rename,
) -> None:
    for ended, number in games:
        (stored,) = db.execute(
            f"SELECT deal FROM {tables.games} WHERE id = ?", (number,)
        ).fetchone()
        deal = msgspec.json.decode(stored, type=Deal)
        for entrant in deal.players:
            if rename.applies_to(entrant.player, entrant.name):
                entrant.name = rename.new_name
        records.replace_deal(db, tables, number, ended, deal)


def _rename_in_report(db: sqlite3.Connection, number: int, rename: Rename) -> None:
    """Rename a player in a meet's report, unless the meet had a roster or a class.

    A roster's names are the teacher's own, and a class's follow its stored pupils.
    """

    def change(rows: list[ReportRow]) -> list[ReportRow]:
        for row in rows:
            if rename.applies_to(row["player"], row["name"]):
                row["name"] = rename.new_name
        return rows

    info = meets.info_of(db, number)
    if not (info["roster"] or info["class"]):
        meets.change_rows(db, number, change)
