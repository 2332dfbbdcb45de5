"""Results of playing alone: personal bests, and the first try at each game of the day."""

import sqlite3
from collections.abc import Iterable
from datetime import date, timedelta
from typing import Literal, NamedTuple

from ...engine.game import Refused
from ...engine.registry import rules_for
from ...language import tr
from ...protocol.messages import Summary
from .shapes import EndedGame, Move

# A date's game can be played this long before and after the hall's own date, for other time zones.
DAY_MARGIN = timedelta(days=1)


class Best(NamedTuple):
    score: int | None
    # The thinking time, for a game without a miss.
    seconds: float | None


class NewBest(NamedTuple):
    """A personal best that a game has set, with the previous one."""

    what: Literal["score", "seconds"]
    value: float
    before: float | None


def add(db: sqlite3.Connection, game: EndedGame, record: int) -> None:
    """Store what an ended game means for its player's bests and days."""
    deal, player = game.deal, game.deal.players[0].player
    if deal.day and game.moves:
        # The first look at the cards is the first try, but any try of the day can keep the streak.
        query = (
            "INSERT INTO days VALUES (?, ?, ?, ?, ?) ON CONFLICT (player, game, day)"
            " DO UPDATE SET answered = max(answered, excluded.answered)"
        )
        db.execute(query, (player, deal.game, deal.day, record, _has_answer(game)))
    # Only a game that sets a best gets a row, so a player has few rows however much they play.
    if (category := _category(game)) and new_bests(db, game, record):
        row = (record, player, deal.game, category, *_result_of(game))
        db.execute("INSERT INTO bests VALUES (?, ?, ?, ?, ?, ?)", row)


def new_bests(db: sqlite3.Connection, game: EndedGame, record: int) -> list[NewBest]:
    """Return the personal bests that this game has set."""
    if not (category := _category(game)):
        return []
    query = (
        "SELECT max(score), min(seconds) FROM bests"
        " WHERE player = ? AND game = ? AND category = ? AND record < ?"
    )
    parameters = (game.deal.players[0].player, game.deal.game, category, record)
    before, result = Best(*db.execute(query, parameters).fetchone()), _result_of(game)
    found: list[NewBest] = []
    if result.score and result.score > (before.score or 0):
        found.append(NewBest("score", result.score, before.score))
    if result.seconds is not None and (before.seconds is None or result.seconds < before.seconds):
        found.append(NewBest("seconds", result.seconds, before.seconds))
    return found


def bests(db: sqlite3.Connection, player: str, game: str) -> dict[str, Best]:
    """Return a player's bests in one game, by category."""
    query = (
        "SELECT category, max(score), min(seconds) FROM bests"
        " WHERE player = ? AND game = ? GROUP BY category"
    )
    return {category: Best(*best) for category, *best in db.execute(query, (player, game))}


def first_try(db: sqlite3.Connection, player: str, game: str, day: date) -> int | None:
    """Return the record number of a player's first try at that day's game."""
    query = "SELECT record FROM days WHERE player = ? AND game = ? AND day = ?"
    row = db.execute(query, (player, game, day.isoformat())).fetchone()
    return row and row[0]


def open_day(game: Summary, today: date) -> date | None:
    """Return the date of a daily game, if someone may yet play its hands."""
    day = date.fromisoformat(game["day"]) if "day" in game else None
    return day if day and day + DAY_MARGIN >= today else None


def not_tried_yet(day: date) -> Refused:
    message = tr(
        "Those are the hands of {date}: play them first, or ask again on {later}.",
        date=day,
        later=day + DAY_MARGIN + timedelta(1),
    )
    return Refused("in_play", message)


def streak(db: sqlite3.Connection, player: str, game: str, today: date) -> int:
    """Return the days in a row with an answer. A streak is not broken until today has ended."""
    query = "SELECT day FROM days WHERE player = ? AND game = ? AND answered"
    days = {day for (day,) in db.execute(query, (player, game))}
    last = today if today.isoformat() in days else today - timedelta(1)
    length = 0
    while (last - timedelta(length)).isoformat() in days:
        length += 1
    return length


def _has_answer(game: EndedGame) -> bool:
    rules = rules_for(game.deal.game, game.deal.rules)
    assert rules
    return bool(game.wrong_answers) or any(
        move.action["type"] in rules.answers for move in game.moves
    )


def _category(game: EndedGame) -> str | None:
    """Return the category in which a game competes, or None if it cannot set a best."""
    deal = game.deal
    if len(deal.players) > 1 or deal.seed_source != "random" or game.hints or not game.result:
        return None
    rules = rules_for(deal.game, deal.rules)
    return rules and rules.best_category(deal.options)


def _result_of(game: EndedGame) -> Best:
    rules = rules_for(game.deal.game, game.deal.rules)
    assert rules
    scores = rules.final_scores(game.result)
    flawless = rules.is_flawless(game.result)
    seconds = _thinking_seconds(game.moves, rules.formalities) if flawless else None
    return Best(scores[0] if scores else None, seconds)


def _thinking_seconds(moves: Iterable[Move], formalities: tuple[str, ...]) -> float:
    """Sum the seconds before each real decision, so that a rest between rounds does not count."""
    total = since = 0
    for move in moves:
        if move.action["type"] not in formalities:
            total += move.at - since
        since = move.at
    return total / 1000
