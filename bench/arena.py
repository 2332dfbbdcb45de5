"""How many two-player games of `normal` Quick Match the arena plays a second on one core."""

from time import perf_counter

from cardhall.client.bots.arena.entries import Entry
from cardhall.client.bots.arena.pool import outcomes
from cardhall.client.bots.arena.schedule import Schedule
from cardhall.client.bots.arena.standings import Standings
from cardhall.engine.quick_match.rules import QuickMatch

GAMES = 50_000


def measure() -> dict[str, float]:
    """By the wall clock, with one worker, whose start is included."""
    players = ("normal", "normal")
    entries = tuple(map(Entry, players))
    schedule = Schedule(QuickMatch, QuickMatch.fill_options({}), entries, 2, GAMES, "bench", 1)
    standings = Standings(players)
    start = perf_counter()
    for outcome in outcomes(schedule, jobs=1):
        standings.add(outcome)
    return {"games a second": standings.games / (perf_counter() - start)}
