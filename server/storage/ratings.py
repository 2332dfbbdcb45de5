"""Ratings: one for each player and game, by openskill's Plackett-Luce model."""

import sqlite3
from collections import Counter
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from ...engine.game import Game
from ...engine.registry import GAMES, rules_for
from ...protocol.messages import Rating
from .shapes import Ended

if TYPE_CHECKING:
    from openskill.models import PlackettLuce


class _Standing(NamedTuple):
    mu: float = 25
    sigma: float = 25 / 3
    games: int = 0
    wins: int = 0


@cache
def model() -> "PlackettLuce":
    """Slow to import, so a hall asks for it before it opens, and `leaderboard` never does."""
    from openskill.models import PlackettLuce

    return PlackettLuce()


def update(db: sqlite3.Connection, game: Ended) -> bool:
    """Rate the players of a game against each other, and say whether the game counted."""
    deal, result = game.deal, game.result
    seats = [seat for seat, entrant in enumerate(deal.players) if entrant.player]
    rules = rules_for(deal.game, deal.rules)
    if rules is None or result is None or len(seats) < 2 or deal.seed_source != "random":
        return False
    before = [_standing(db, deal.game, deal.players[seat].player) for seat in seats]
    points = rules.scores_of(result)
    scores = [points[seat] if points else seat in result["winners"] for seat in seats]
    teams = [[model().rating(old.mu, old.sigma)] for old in before]
    after = model().rate(teams, ranks=[sum(other > own for other in scores) for own in scores])
    absent = _mostly_absent(game, rules)
    for seat, old, (new,) in zip(seats, before, after, strict=True):
        # Less doubt would raise the rating too, so an absent seat keeps its own.
        mu, sigma = (min(new.mu, old.mu), old.sigma) if seat in absent else (new.mu, new.sigma)
        won = seat in result["winners"] and seat not in absent
        who = deal.players[seat]
        row = (who.player, who.name, who.bot, mu, sigma, mu - 3 * sigma, old.games + 1)
        db.execute(
            "REPLACE INTO ratings VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (deal.game, *row, old.wins + won),
        )
    return True


def leaderboard(db: sqlite3.Connection, game: str | None, limit: int) -> list[Rating]:
    """The best `limit` players of one game, or of each."""
    query = (
        "SELECT player, name, bot, rating, games, wins FROM ratings WHERE game = ?"
        " ORDER BY rating DESC LIMIT ?"
    )
    return [
        Rating(game=each, player=player, name=name, bot=bool(bot), rating=rating, games=n, wins=won)
        for each in ([game] if game else GAMES)
        for player, name, bot, rating, n, won in db.execute(query, (each, limit))
    ]


def _standing(db: sqlite3.Connection, game: str, player: str | None) -> _Standing:
    query = "SELECT mu, sigma, games, wins FROM ratings WHERE game = ? AND player = ?"
    return _Standing(*db.execute(query, (game, player)).fetchone() or ())


def _mostly_absent(game: Ended, rules: type[Game]) -> set[int]:
    """The seats for which the clock or a stand-in made more moves than their players did."""
    lead, formal_lead = Counter[int](), Counter[int]()
    for move in game.moves:
        counted = formal_lead if move.action["type"] in rules.formalities else lead
        counted[move.seat] += 1 if move.by in ("clock", "stand_in") else -1
    # Formalities only break a tie, as for a seat that slept through a race that others won.
    return {seat for seat in range(len(game.deal.players)) if (lead[seat] or formal_lead[seat]) > 0}
