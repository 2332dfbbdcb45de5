"""Changing a player's name in what is stored."""

import sqlite3
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

import msgspec

from ...protocol.text import search_key
from . import meets, records
from .shapes import Deal

GAMES_A_STEP = 20
Change = Callable[[sqlite3.Connection], object]


class Rename(NamedTuple):
    """A player id stands for a device, so only what was played on it under the old name changes."""

    player: str
    old_keys: set[str]
    new_name: str

    def applies_to(self, player: str | None, name: str) -> bool:
        return player == self.player and search_key(name) in self.old_keys


def changes(db: sqlite3.Connection, rename: Rename) -> Iterator[Change]:
    """Small ones, to be committed one by one. Making them all again does no harm."""
    player = rename.player
    yield partial(_in_ratings, rename=rename)
    query = "SELECT DISTINCT meet FROM marks WHERE player = ?"
    for (number,) in db.execute(query, (player,)).fetchall():
        yield partial(_in_report, number=number, rename=rename)
    for shelf in records.SHELVES:
        query = (
            f"SELECT ended, game FROM {shelf.played} WHERE who = ? AND (ended, game) > (?, ?)"
            " ORDER BY ended, game LIMIT ?"
        )
        last = -1, 0
        while found := db.execute(query, (player, *last, GAMES_A_STEP)).fetchall():
            yield partial(_in_games, shelf=shelf, games=found, rename=rename)
            last = found[-1]


def _in_ratings(db: sqlite3.Connection, rename: Rename) -> None:
    query = "SELECT game, name FROM ratings WHERE player = ?"
    for game, name in db.execute(query, (rename.player,)).fetchall():
        if rename.applies_to(rename.player, name):
            query = "UPDATE ratings SET name = ? WHERE game = ? AND player = ?"
            db.execute(query, (rename.new_name, game, rename.player))


def _in_games(
    db: sqlite3.Connection,
    shelf: records.Shelf,
    games: list[tuple[float, int]],
    rename: Rename,
) -> None:
    for ended, number in games:
        (stored,) = db.execute(f"SELECT deal FROM {shelf.games} WHERE id = ?", (number,)).fetchone()
        deal = msgspec.json.decode(stored, type=Deal)
        for who in deal.players:
            if rename.applies_to(who.player, who.name):
                who.name = rename.new_name
        records.replace_deal(db, shelf, number, ended, deal)


def _in_report(db: sqlite3.Connection, number: int, rename: Rename) -> None:
    """A name of a roster is the teacher's own, and may be another child's on the same device."""
    if meets.report_head(db, number)["info"]["roster"]:
        return
    rows = [*meets.report_rows(db, number)]
    own = next((row for row in rows if rename.applies_to(row["player"], row["name"])), None)
    if own is None:
        return
    name = rename.new_name
    old, own["name"], own["pupil"] = own["name"], name, search_key(name)
    for game in (game for row in rows for game in row["games"]):
        game["opponents"] = [name if each == old else each for each in game["opponents"]]
    meets.put_rows(db, number, [*map(meets.packed, rows)])
