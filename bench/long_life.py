"""Starting a hall, `history` and `leaderboard`, with a thousand games stored and with a million."""

import subprocess
from contextlib import closing
from pathlib import Path
from random import Random
from statistics import median
from time import perf_counter, time

from processes import CARDHALL, environment, expect, running, scratch, serve_command

from cardhall.engine.registry import GAMES
from cardhall.server.storage import ratings, records
from cardhall.server.storage.journal import Journal
from cardhall.server.storage.shapes import Deal, Ended, Entrant, Move

SIZES = {"thousand": 1000, "million": 1_000_000}
GAMES_A_PLAYER = 20
COMMANDS = {
    "history": ["history"],
    "history --player": ["history", "--player", "Player 7", "--limit", "20"],
    "leaderboard": ["leaderboard"],
}
RUNS = 9


def played_game(number: int) -> Ended:
    rules = list(GAMES.values())[number % len(GAMES)]
    deal = Deal(
        rules.name,
        rules.rules_version,
        rules.fill_options({}),
        [],
        "random",
        f"{number:064}",
        ["", ""],
        0,
    )
    game, moves, chance = rules(deal.seed, 2, deal.options), [], Random(number)
    while not game.result:
        seat = next(iter(game.decisions()))
        action = game.plan("normal", game.view(seat), game.legal(seat), chance).action
        game.play(seat, action)
        moves.append(Move(seat, action, "person", 2000 * len(moves), None))
    return Ended("KQZT", deal, moves, [], game.result, 0)


def fill(folder: Path, size: int) -> None:
    """A hundred real games, stored again and again by the hall's own code, under many names."""
    games, chance, start = [*map(played_game, range(100))], Random(0), time() - size
    with closing(Journal(folder)) as journal, journal.db as db:
        db.execute("PRAGMA cache_size = -1000000")
        for number in range(size):
            game = games[number % len(games)]
            pair = chance.sample(range(size // GAMES_A_PLAYER), 2)
            game.deal.players = [Entrant(f"{n:016}", f"Player {n}", False, None) for n in pair]
            game.ended = start + number
            records.add(db, game, rated=ratings.update(db, game))


def seconds_for(name: str, home: Path) -> float:
    start = perf_counter()
    if name == "start":
        with running(serve_command(0), env=environment(home), stdout=subprocess.PIPE) as hall:
            expect(hall, "The hall is open")
            return perf_counter() - start
    run = subprocess.run([*CARDHALL, *COMMANDS[name]], env=environment(home), capture_output=True)
    assert run.stdout.count(b"Player") >= 20, run
    return perf_counter() - start


def measure() -> dict[str, dict[str, float]]:
    with scratch() as folder:
        for label, size in SIZES.items():
            fill(Path(folder, label, "hall"), size)
        figures: dict[str, dict[str, float]] = {}
        for name in ("start", *COMMANDS):
            runs = [
                {size: seconds_for(name, Path(folder, size)) for size in SIZES} for _ in range(RUNS)
            ]
            figures[name] = {size: median(run[size] for run in runs) for size in SIZES}
        figures["MiB"] = {
            size: Path(folder, size, "hall", "cardhall.db").stat().st_size / 2**20 for size in SIZES
        }
        return figures
