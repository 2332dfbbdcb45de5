"""Ratings: one for each player and game, by openskill's Plackett-Luce model."""

import sqlite3
from collections import Counter
from functools import cache, lru_cache
from typing import TYPE_CHECKING, NamedTuple

from ...engine.game import Game
from ...engine.registry import GAMES, rules_for
from ...protocol.messages import Rating
from .shapes import Ended

if TYPE_CHECKING:
    from openskill.models import PlackettLuce

# With so many rated games, a player counts as an opponent for anyone.
ESTABLISHED = 10


class _Standing(NamedTuple):
    mu: float = 25
    sigma: float = 25 / 3
    games: int = 0
    wins: int = 0

    def is_a_measure_of(self, other: "_Standing") -> bool:
        """Anyone can make newcomers to beat, so they tell only about other newcomers."""
        return self.games >= min(ESTABLISHED, other.games / 2)


@cache
def model() -> "PlackettLuce":
    """Slow to import, so a hall asks for it before it opens, and `leaderboard` never does."""
    from openskill.models import PlackettLuce

    return PlackettLuce()


def update(db: sqlite3.Connection, game: Ended) -> bool:
    """Rate the players of a game against each other, and say whether it counted for anyone."""
    deal = game.deal
    rules = rules_for(deal.game, deal.rules)
    seats = [seat for seat, entrant in enumerate(deal.players) if entrant.player]
    if rules is None or len(seats) < 2 or deal.seed_source != "random":
        return False
    before = {seat: _standing(db, deal.game, deal.players[seat].player) for seat in seats}
    after = _after(game, rules, before)
    for seat, (mu, sigma, games, wins) in after.items():
        who = deal.players[seat]
        db.execute(
            "REPLACE INTO ratings VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (deal.game, who.player, who.name, who.bot, mu, sigma, mu - 3 * sigma, games, wins),
        )
    return bool(after)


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


def _after(game: Ended, rules: type[Game], before: dict[int, _Standing]) -> dict[int, _Standing]:
    """The new standings of the seats for which the game counts."""
    removed = {removal.seat for removal in game.removals}
    forfeited = {removal.by for removal in game.removals if removal.seat in before}
    after: dict[int, _Standing] = {}
    for seat in forfeited:
        table = tuple((other, standing, int(other != seat)) for other, standing in before.items())
        after[seat] = _without_gain(before[seat], _rated(table)[seat])

    staying = before.keys() - removed
    if game.result is None or len(staying) < 2:
        return after
    winners = game.result["winners"]
    scores = rules.scores_of(game.result) or [s in winners for s in range(len(game.deal.players))]
    gaining = staying - _mostly_absent(game, rules) - {removal.by for removal in game.removals}
    for seat in staying - forfeited:
        old = before[seat]
        table = tuple(
            (other, before[other], scores[other])
            for other in sorted(staying)
            if other == seat or before[other].is_a_measure_of(old)
        )
        new = _rated(table)[seat]._replace(wins=old.wins + (seat in winners))
        after[seat] = new if seat in gaining else _without_gain(old, new)
    return after


@lru_cache(1)  # as a rule, every seat asks about the same table
def _rated(table: tuple[tuple[int, _Standing, int], ...]) -> dict[int, _Standing]:
    """The standings after one more game, of seats that each come with a standing and a score."""
    teams = [[model().rating(standing.mu, standing.sigma)] for _, standing, _ in table]
    ranks: list[float] = [sum(other > score for *_, other in table) for *_, score in table]
    rated = model().rate(teams, ranks=ranks) if len(table) > 1 else teams
    return {
        seat: _Standing(new.mu, new.sigma, old.games + 1, old.wins)
        for (seat, old, _), (new,) in zip(table, rated, strict=True)
    }


def _without_gain(old: _Standing, new: _Standing) -> _Standing:
    """Less doubt would raise the rating too, so the old sigma stays."""
    return old._replace(mu=min(new.mu, old.mu), games=new.games)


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
