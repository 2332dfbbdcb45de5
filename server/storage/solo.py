"""What playing alone leaves behind: personal bests, and the first try of each day's game."""

import sqlite3
from collections.abc import Iterable
from datetime import date, timedelta
from typing import Literal, NamedTuple

from ...engine.registry import rules_for
from .shapes import Ended, Move


class Best(NamedTuple):
    score: int | None
    # Of thinking, in a game without a miss.
    seconds: float | None


class Beaten(NamedTuple):
    what: Literal["score", "seconds"]
    value: float
    before: float | None


def add(db: sqlite3.Connection, game: Ended, record: int) -> None:
    deal, player = game.deal, game.deal.players[0].player
    if deal.day and game.moves:
        row = (player, deal.game, deal.day, record)
        db.execute("INSERT OR IGNORE INTO days VALUES (?, ?, ?, ?)", row)
    # Only a game that beats something gets a row, so a player has few however many they play.
    if (category := _category(game)) and beaten_by(db, game, record):
        row = (record, player, deal.game, category, *_achieved(game))
        db.execute("INSERT INTO bests VALUES (?, ?, ?, ?, ?, ?)", row)


def beaten_by(db: sqlite3.Connection, game: Ended, record: int) -> list[Beaten]:
    if not (category := _category(game)):
        return []
    query = (
        "SELECT max(score), min(seconds) FROM bests"
        " WHERE player = ? AND game = ? AND category = ? AND record < ?"
    )
    whose = (game.deal.players[0].player, game.deal.game, category, record)
    before, now = Best(*db.execute(query, whose).fetchone()), _achieved(game)
    beaten: list[Beaten] = []
    if now.score and now.score > (before.score or 0):
        beaten.append(Beaten("score", now.score, before.score))
    if now.seconds is not None and (before.seconds is None or now.seconds < before.seconds):
        beaten.append(Beaten("seconds", now.seconds, before.seconds))
    return beaten


def bests(db: sqlite3.Connection, player: str, game: str) -> dict[str, Best]:
    """By category."""
    query = (
        "SELECT category, max(score), min(seconds) FROM bests"
        " WHERE player = ? AND game = ? GROUP BY category"
    )
    return {category: Best(*best) for category, *best in db.execute(query, (player, game))}


def first_try(db: sqlite3.Connection, player: str, game: str, day: date) -> int | None:
    """The number of its record."""
    query = "SELECT record FROM days WHERE player = ? AND game = ? AND day = ?"
    row = db.execute(query, (player, game, day.isoformat())).fetchone()
    return row and row[0]


def streak(db: sqlite3.Connection, player: str, game: str, today: date) -> int:
    """It is not broken until today has gone by."""
    last = today if first_try(db, player, game, today) else today - timedelta(1)
    query = "SELECT day FROM days WHERE player = ? AND game = ? AND day <= ? ORDER BY day DESC"
    length = 0
    for (day,) in db.execute(query, (player, game, last.isoformat())).fetchall():
        if day != (last - timedelta(length)).isoformat():
            break
        length += 1
    return length


def _category(game: Ended) -> str | None:
    """None for a game that can set no best."""
    deal = game.deal
    if len(deal.players) > 1 or deal.seed_source != "random" or game.hints or not game.result:
        return None
    rules = rules_for(deal.game, deal.rules)
    return rules and rules.category_of(deal.options)


def _achieved(game: Ended) -> Best:
    rules = rules_for(game.deal.game, game.deal.rules)
    assert rules
    scores = rules.scores_of(game.result)
    seconds = _thinking(game.moves, rules.formalities) if rules.is_flawless(game.result) else None
    return Best(scores[0] if scores else None, seconds)


def _thinking(moves: Iterable[Move], formalities: tuple[str, ...]) -> float:
    """The seconds before each real decision, so that a rest between rounds costs nothing."""
    total = since = 0
    for move in moves:
        if move.action["type"] not in formalities:
            total += move.at - since
        since = move.at
    return total / 1000
