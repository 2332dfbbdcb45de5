"""Starting a hall and looking things up, with a thousand games stored and with a million."""

import asyncio
import os
import shutil
import sqlite3
import subprocess
from contextlib import AsyncExitStack, closing
from functools import partial
from pathlib import Path
from random import Random
from statistics import median
from time import perf_counter, time

from processes import CARDHALL, environment, expect, running, scratch, serve_command

from cardhall.client import Connection, connect
from cardhall.engine.cards import card_values
from cardhall.engine.registry import GAMES
from cardhall.engine.twenty_four.solver import solve
from cardhall.server.players import host_key
from cardhall.server.serve import open_hall
from cardhall.server.settings import Settings
from cardhall.server.storage import migrations, ratings, records
from cardhall.server.storage.journal import Journal
from cardhall.server.storage.shapes import Deal, EndedGame, Entrant, Move

SIZES = {"thousand": 1000, "million": 1_000_000}
GAMES_A_PLAYER = 20
COMMANDS = {
    "history": ["history"],
    "history --player": ["history", "--player", "Player 7", "--limit", "20"],
    "leaderboard": ["leaderboard"],
    "report": ["report"],
}
RUNS = 9
DRAW = {"type": "draw"}
COPY_THE_LESSON = """
INSERT INTO meets SELECT id + {copy}, code, class, format, info, hands, NULL
    FROM meets WHERE id = 1;
INSERT INTO marks SELECT meet + {copy}, line, player, pupil, marks, work FROM marks WHERE meet = 1;
INSERT INTO meet_games SELECT id + 30 * {copy}, room, ended - {copy}, meet + {copy}, audience, deal,
    result, rated, wrong_answers, hints, moves FROM meet_games WHERE meet = 1;
INSERT INTO meet_played SELECT who, ended - {copy}, game + 30 * {copy} FROM meet_played
    WHERE game IN (SELECT id FROM meet_games WHERE meet = 1);
"""


def played_game(number: int) -> EndedGame:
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
    return EndedGame("KQZT", deal, moves, [], game.result, 0)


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
            # One game in five is enough to put nearly every player on the leaderboard.
            records.add(db, game, rated=number % 5 == 0 and ratings.update(db, game))


async def hold_a_lesson(folder: Path) -> None:
    """A real one, of 30 pupils who solve all 13 hands."""

    async def work(pupil: Connection) -> None:
        async for push in pupil:
            if push["type"] == "proof":
                return
            if push["type"] == "state" and push["prompt"]:
                cards = push["view"]["cards"]
                action = {"type": "answer", "text": solve(card_values(cards))} if cards else DRAW
                await pupil.act(push["prompt"], action)

    async with AsyncExitStack() as stack:
        opened = await stack.enter_async_context(open_hall(Settings(), folder, "127.0.0.1", 0))
        enter = partial(connect, f"127.0.0.1:{opened.port}")
        host = await stack.enter_async_context(enter("Teacher", host_key=host_key.read(folder)))
        meet = (await host.request("open_meet", format="lesson", game="twenty-four"))["meet"]
        pupils = [await stack.enter_async_context(enter(f"Player {n}")) for n in range(30)]
        await asyncio.gather(*(pupil.join(meet) for pupil in pupils))
        await host.request("steer", meet=meet, do="start")
        await asyncio.gather(*map(work, pupils))
        await host.request("steer", meet=meet, do="end")


def add_lessons(folder: Path, count: int) -> None:
    """That lesson, and copies of it with all their games."""
    asyncio.run(hold_a_lesson(folder))
    with closing(sqlite3.connect(folder / "cardhall.db")) as db, db:
        for copy in range(1, count):
            db.executescript(COPY_THE_LESSON.format(copy=copy))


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
            add_lessons(Path(folder, label, "hall"), size // 1000)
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


def fill_first_format(folder: Path, size: int) -> None:
    """A thousand games, copied to `size`. One name in four needs a second row to be found by."""
    fill(folder / "few", 1000)
    with closing(sqlite3.connect(folder / "cardhall.db")) as db:
        list(migrations.migrate(db, 1))
        db.execute("ATTACH ? AS few", (str(folder / "few/cardhall.db"),))
        for start in range(0, size, 1000):
            db.execute(
                "INSERT INTO games SELECT id + ?1, room, ended + ?1, deal, result, rated,"
                " wrong_answers, moves FROM few.games",
                (start,),
            )
            name = "ışık" if start % 4000 == 0 else "player"
            db.execute(
                "INSERT INTO played SELECT replace(who, 'player', ?2) || ?1, ended + ?1, game + ?1"
                " FROM few.played",
                (start, name),
            )
        db.commit()
        db.execute("PRAGMA main.journal_mode = WAL")


def measure_upgrade() -> dict[str, float]:
    """Seconds to upgrade a million games of format 1, and to copy their file."""
    with scratch() as name:
        folder = Path(name)
        fill_first_format(folder, SIZES["million"])
        start = perf_counter()
        with (folder / "cardhall.db").open("rb") as file, (folder / "copy").open("wb") as copy:
            shutil.copyfileobj(file, copy)
            copy.flush()
            os.fsync(copy.fileno())
        copied = perf_counter()
        Journal(folder).close()
        return {"copy": copied - start, "upgrade": perf_counter() - copied}
