"""Changing a player's name in what is stored."""

import sqlite3
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

import msgspec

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
    """Rename a pupil in a meet's report, unless the meet had a roster.

    A roster's names are the teacher's own, and one may belong to another child on the same device.
    """
    if meets.report_head(db, number)["info"]["roster"]:
        return
    rows = [*meets.report_rows(db, number)]
    own = next((row for row in rows if rename.applies_to(row["player"], row["name"])), None)
    if own is None:
        return
    name = rename.new_name
    old, own["name"], own["pupil"] = own["name"], name, search_key(name)
    for game in (game for row in rows for game in row["games"]):
        game["opponents"] = [
            name if opponent == old else opponent for opponent in game["opponents"]
        ]
    meets.replace_rows(db, number, [*map(meets.pack_row, rows)])
