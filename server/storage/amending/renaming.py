"""Changing a player's name in what is stored."""

import sqlite3
from collections.abc import Callable, Iterator
from functools import partial

import msgspec

from ....protocol.text import search_key
from .. import meets, records
from ..shapes import Deal

GAMES_A_STEP = 20
Change = Callable[[sqlite3.Connection], object]


def changes(db: sqlite3.Connection, player: str, name: str) -> Iterator[Change]:
    """Small ones, to be committed one by one. Making them all again does no harm."""
    yield lambda db: db.execute("UPDATE ratings SET name = ? WHERE player = ?", (name, player))
    query = "SELECT DISTINCT meet FROM marks WHERE player = ?"
    for (number,) in db.execute(query, (player,)).fetchall():
        yield partial(_in_report, number=number, player=player, name=name)
    for shelf in records.SHELVES:
        query = (
            f"SELECT ended, game FROM {shelf.played} WHERE who = ? AND (ended, game) > (?, ?)"
            " ORDER BY ended, game LIMIT ?"
        )
        last = -1, 0
        while found := db.execute(query, (player, *last, GAMES_A_STEP)).fetchall():
            yield partial(_in_games, shelf=shelf, games=found, player=player, name=name)
            last = found[-1]


def _in_games(
    db: sqlite3.Connection,
    shelf: records.Shelf,
    games: list[tuple[float, int]],
    player: str,
    name: str,
) -> None:
    for ended, number in games:
        (stored,) = db.execute(f"SELECT deal FROM {shelf.games} WHERE id = ?", (number,)).fetchone()
        deal = msgspec.json.decode(stored, type=Deal)
        for who in deal.players:
            if who.player == player:
                who.name = name
        records.replace_deal(db, shelf, number, ended, deal)


def _in_report(db: sqlite3.Connection, number: int, player: str, name: str) -> None:
    """A name of a roster is the teacher's own, and may be another child's on the same device."""
    if meets.report_head(db, number)["info"]["roster"]:
        return
    rows = [*meets.report_rows(db, number)]
    own = next(row for row in rows if row["player"] == player)
    old, own["name"], own["pupil"] = own["name"], name, search_key(name)
    for game in (game for row in rows for game in row["games"]):
        game["opponents"] = [name if each == old else each for each in game["opponents"]]
    meets.put_rows(db, number, [*map(meets.packed, rows)])
