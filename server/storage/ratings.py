"""Ratings: one for each player and game, by openskill's Plackett-Luce model."""

import sqlite3
from collections import Counter
from collections.abc import Iterator
from functools import cache, lru_cache
from math import lcm
from statistics import fmean
from typing import TYPE_CHECKING, NamedTuple

from ...engine.game import Game
from ...engine.registry import GAMES, rules_for
from ...protocol.messages import Rating
from .shapes import EndedGame

if TYPE_CHECKING:
    from openskill.models import PlackettLuce, PlackettLuceRating

# After this many rated games, a player counts as an opponent for anyone.
ESTABLISHED_GAMES = 10


class _Standing(NamedTuple):
    mu: float = 25
    sigma: float = 25 / 3
    games: int = 0
    wins: int = 0

    def counts_against(self, other: "_Standing") -> bool:
        """Return whether a game against this player may change the rating of `other`.

        Anyone can create new players to beat, so those count only against other new players.
        """
        return self.games >= min(ESTABLISHED_GAMES, other.games / 2)


@cache
def model() -> "PlackettLuce":
    """Return the rating model.

    openskill is slow to import, so a hall calls this before it opens, and `leaderboard` never does.
    """
    from openskill.models import PlackettLuce

    return PlackettLuce()


def update(db: sqlite3.Connection, game: EndedGame) -> bool:
    """Rate the players of a game against each other, and return whether any rating was stored."""
    deal = game.deal
    rules = rules_for(deal.game, deal.rules)
    seats = [seat for seat, entrant in enumerate(deal.players) if entrant.player]
    if rules is None or len(seats) < 2 or deal.seed_source != "random":
        return False
    if "head_starts" in deal.options:
        return False
    before = {seat: _load_standing(db, deal.game, deal.players[seat].player) for seat in seats}
    after = _new_standings(game, rules, before)
    for seat, (mu, sigma, games, wins) in after.items():
        entrant = deal.players[seat]
        rating = mu - 3 * sigma
        row = deal.game, entrant.player, entrant.name, entrant.bot, mu, sigma, rating, games, wins
        db.execute("REPLACE INTO ratings VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", row)
    return bool(after)


def leaderboard(db: sqlite3.Connection, game: str | None, limit: int) -> list[Rating]:
    """Return the best `limit` players of one game, or of each game."""
    query = (
        "SELECT player, name, bot, rating, games, wins FROM ratings WHERE game = ?"
        " ORDER BY rating DESC LIMIT ?"
    )
    return [
        Rating(
            game=game_name,
            player=player,
            name=name,
            bot=bool(bot),
            rating=rating,
            games=games,
            wins=wins,
        )
        for game_name in ([game] if game else GAMES)
        for player, name, bot, rating, games, wins in db.execute(query, (game_name, limit))
    ]


def _new_standings(
    game: EndedGame, rules: type[Game], before: dict[int, _Standing]
) -> dict[int, _Standing]:
    """Return the new standings of the seats for which the game counts."""
    removed = {removal.seat for removal in game.removals}
    # An owner who removes a rated player loses the game.
    forfeited = {removal.by for removal in game.removals if removal.seat in before}
    after: dict[int, _Standing] = {}
    for seat in forfeited:
        table = tuple((other, standing, int(other != seat)) for other, standing in before.items())
        after[seat] = _without_gain(before[seat], _rate_table(table)[seat])

    staying = before.keys() - removed
    if game.result is None or len(staying) < 2:
        return after
    winners = rules.winners(game.result)
    scores = rules.final_scores(game.result) or [
        s in winners for s in range(len(game.deal.players))
    ]
    gaining = staying - _mostly_absent(game, rules) - {removal.by for removal in game.removals}
    for seat in staying - forfeited:
        old = before[seat]
        table = tuple(
            (other, before[other], scores[other])
            for other in sorted(staying)
            if other == seat or before[other].counts_against(old)
        )
        new = _rate_table(table)[seat]._replace(wins=old.wins + (seat in winners))
        after[seat] = new if seat in gaining else _without_gain(old, new)
    return after


@lru_cache(1)  # usually every seat is rated against the same table
def _rate_table(table: tuple[tuple[int, _Standing, int], ...]) -> dict[int, _Standing]:
    """Return each seat's standing after one game, given as (seat, standing, score) tuples."""

    def rate(ranks: list[float]) -> list["PlackettLuceRating"]:
        teams = [[model().rating(standing.mu, standing.sigma)] for _, standing, _ in table]
        return [new for (new,) in (model().rate(teams, ranks=ranks) if len(table) > 1 else teams)]

    by_seat = zip(*map(rate, _rankings([score for *_, score in table])), strict=True)
    return {
        seat: _Standing(
            fmean(r.mu for r in new), fmean(r.sigma for r in new), old.games + 1, old.wins
        )
        for (seat, old, _), new in zip(table, by_seat, strict=True)
    }


def _rankings(scores: list[int]) -> Iterator[list[float]]:
    """Yield the rankings to average over. Seats that tie take each of their places in turn.

    openskill would give two who share a win less than the third. It handles a tie for last well.
    """
    turns = [1 if score == min(scores) else scores.count(score) for score in scores]
    for turn in range(lcm(*turns)):
        yield [
            sum(other > score for other in scores)
            + (scores[:seat].count(score) + turn) % turns[seat]
            for seat, score in enumerate(scores)
        ]


def _without_gain(old: _Standing, new: _Standing) -> _Standing:
    """Count a game without raising the rating. The old sigma stays: a lower one would raise it."""
    return old._replace(mu=min(new.mu, old.mu), games=new.games)


def _load_standing(db: sqlite3.Connection, game: str, player: str | None) -> _Standing:
    query = "SELECT mu, sigma, games, wins FROM ratings WHERE game = ? AND player = ?"
    return _Standing(*db.execute(query, (game, player)).fetchone() or ())


def _mostly_absent(game: EndedGame, rules: type[Game]) -> set[int]:
    """Return the seats for which the clock or a stand-in moved more often than the player did."""
    lead, formal_lead = Counter[int](), Counter[int]()
    for move in game.moves:
        counted = formal_lead if move.action["type"] in rules.formalities else lead
        counted[move.seat] += 1 if move.by in ("clock", "stand_in") else -1
    # Formalities (moves that decide nothing) only break a tie, as for an absent player in a race
    # that others won.
    return {seat for seat in range(len(game.deal.players)) if (lead[seat] or formal_lead[seat]) > 0}
