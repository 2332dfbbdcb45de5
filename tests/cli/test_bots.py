"""Headless bots, the demo and the examples, at a hall on a real socket."""

import asyncio
import os
import re
import shutil
import sys
from contextlib import asynccontextmanager
from pathlib import Path

import pytest

from cardhall.client.bots.headless import START_DELAY_WITH_BOTS_SECONDS, BotSettings
from cardhall.client.net.address import parse_address
from cardhall.client.net.endpoint import Endpoint
from cardhall.launch.bots import BotGroup, play_all, seat_bots
from cardhall.launch.processes import thinker_pool
from support.clients import seat_together
from support.programs import PATIENCE, Program, thinkers

ROOT = Path(__file__).parents[2]
GAMES = ["quick-match", "twenty-four"]


async def skip_thinking(seconds):
    """Keep only the delay before a start, in which the other bots send their salts."""
    await asyncio.sleep(seconds if seconds == START_DELAY_WITH_BOTS_SECONDS else 0)


@asynccontextmanager
async def playing(hall, group=None, sleep=skip_thinking, keys=None, **settings):
    """Seat bots in this process, and yield the task in which they play."""
    endpoint = Endpoint.to(parse_address(hall.address), keys)
    seated = seat_bots(endpoint, group or BotGroup(), BotSettings(**settings), sleep)
    async with asyncio.timeout(PATIENCE), seated as bots:
        task = asyncio.create_task(play_all(bots))
        try:
            yield task
        finally:
            task.cancel()


@pytest.mark.parametrize("seats", [2, 3, 4])
@pytest.mark.parametrize("game", GAMES)
@pytest.mark.long(but=[0, 4])
async def test_bots_and_the_raw_client_finish_a_game(served, programs, capsys, game, seats):
    command = [sys.executable, ROOT / "examples" / "raw_client.py", served.address]
    raw = programs.keep(Program([*command, "Raw", game, seats]))
    async with playing(served, BotGroup(count=seats - 1), game=game, seats=seats, games=1) as bots:
        await bots
    printed = capsys.readouterr()
    assert (printed.out.count("game over"), printed.err) == (seats - 1, "")
    assert raw.finish() == 0
    assert "Winners" in raw.output


@pytest.mark.parametrize(
    ("game", "seats", "level"),
    [
        ("hearts", 4, "normal"),
        ("gin-rummy", 2, "easy"),
        ("go-fish", 3, "easy"),
        ("crazy-eights", 2, "expert"),
    ],
)
@pytest.mark.long(but=[0])
async def test_bots_finish_a_game_of_the_kit(commands, capsys, monkeypatch, game, seats, level):
    monkeypatch.setattr(thinker_pool, "ASKERS_AT_FULL_DEPTH", 0.05)  # for short searches
    options = {"deals": 1} if game in ("hearts", "gin-rummy") else {}
    group, hall = BotGroup(level=level, count=seats), commands.serve(seed="1")
    async with playing(hall, group, game=game, options=options, seats=seats, games=1) as bots:
        await bots
        assert level != "expert" or thinkers()
    printed = capsys.readouterr()
    assert (printed.out.count("game over"), printed.err) == (seats, "")


@pytest.mark.long
def test_a_strategy_plays_a_game_that_only_the_hall_has(programs, commands, tmp_path):
    (games := tmp_path / "elsewhere" / "games").mkdir(parents=True)
    (games / "odd.py").write_text(
        "from cardhall.engine.classics.hearts import Hearts, Phrase\n"
        "class Odd(Hearts):\n    name, title = 'odd', Phrase('Odd')\n"
    )
    hall = programs.serve(env={**os.environ, "CARDHALL_HOME": str(games.parent)})
    (tmp_path / "bad.py").write_text("def choose(view, legal):\n    return legal[1]\n")
    flags = ["--game", "Odd", "--deals", 1, "--count", 4, "--games", 1, "--strategy", "bad.py"]
    bots = commands.run("bot", hall.address, *flags, cwd=tmp_path)
    assert (bots.returncode, bots.stdout.count("game over, won by")) == (0, 4)
    assert "IndexError" in bots.stderr

    room = programs.client(hall, "Ann").ok("create", game="odd")["room"]
    assert "Only the hall has odd" in commands.run("bot", hall.address, "--room", room).stderr
    assert "no such game" in commands.run("bot", hall.address, "--game", "odd").stderr


@pytest.mark.long
def test_the_demo_plays_both_games(programs, home):
    demo = programs.run("demo", "--rounds", 2)
    assert demo.returncode == 0
    assert re.search("(?s)Quick Match.*Game over.*24 Points.*Game over", demo.stdout)
    assert not home.exists()


def test_bots_play_on_through_a_restart_of_the_hall_and_are_rated(commands, served, capsys):
    async def play_two_games():
        thinking, restarted = asyncio.Event(), asyncio.Event()

        async def sleep(seconds):
            if seconds != START_DELAY_WITH_BOTS_SECONDS:
                thinking.set()
                await restarted.wait()
            await skip_thinking(seconds)

        experts = BotGroup(level="expert", count=2)
        table = {"game": "twenty-four", "options": {"rounds": 3}, "games": 2}
        async with playing(served, experts, sleep, **table) as bots:
            await thinking.wait()
            served.close()
            commands.serve(port=served.port)
            restarted.set()
            await bots

    asyncio.run(play_two_games())
    printed = capsys.readouterr()
    assert "Reconnecting" in printed.err
    assert printed.out.count("Deal checked") == 4
    assert re.search(r"Expert 2 \(bot\) +-?[\d.]+ +2 ", commands.run("leaderboard").stdout)


def test_bots_with_a_rooms_password_share_a_locked_table(commands, served):
    flags = ["--game", "24", "--rounds", 1, "--count", 2, "--games", 1, "--room-password", "owl"]
    bots = commands.run("bot", served.address, *flags, "--level", "expert")
    assert sorted(re.findall("(.*): game over", bots.stdout)) == ["Expert", "Expert 2"]


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ({"game": "twenty-four"}, "back in"),
        ({"game": "twenty-four", "options": {"rounds": 2}}, "sat down"),
        ({"game": "quick-match"}, "sat down"),
    ],
)
async def test_a_bot_that_is_started_again_keeps_its_seat_only_at_the_right_table(
    commands, served, home, capsys, table, message
):
    ann = commands.client(served, "Ann")
    code = seat_together([ann], "24", start=False)
    async with playing(served, keys=home / "keys", room=code):
        ann.ok("start")
    capsys.readouterr()
    async with playing(served, keys=home / "keys", **table):
        assert capsys.readouterr().out.startswith(f"Normal: {message}")


async def test_a_bot_that_is_left_alone_finds_another_that_is_waiting(commands, served, capsys):
    table = {"game": "twenty-four", "options": {"rounds": 1}}
    async with playing(served, **table, games=2) as staying:
        ann = commands.client(served, "Ann", bot=True)
        ann.ok("sit", game="24")
        await asyncio.to_thread(ann.until, lambda: ann.state)
        async with playing(served, **table, games=1) as late:
            ann.ok("leave")
            await asyncio.gather(staying, late)
    assert "Normal 2: waiting for 1 more" in capsys.readouterr().out


def test_a_strategy_that_never_finishes_loading_can_be_stopped(served, programs, tmp_path):
    (file := tmp_path / "top.py").write_text("print('loading', flush=True)\nwhile True: pass\n")
    bot = programs.start("bot", served.address, "--game", "24", "--strategy", file)
    bot.wait_for("loading")
    bot.process.terminate()
    assert bot.finish() == 130


def last_python_block(page):
    return re.findall(r"(?s)```python\n(.*?)```", (ROOT / "docs" / page).read_text("utf-8"))[-1]


async def test_the_tutorials_bot_plays_at_a_hall_from_an_empty_folder(served, programs, tmp_path):
    (folder := tmp_path / "empty").mkdir()
    (folder / "mybot.py").write_text(last_python_block("tutorial.md"), "utf-8")
    flags = ["--game", "quick-match", "--games", 1, "--strategy", "mybot.py:choose"]
    async with playing(served, game="quick-match", games=1):
        mine = await asyncio.to_thread(programs.run, "bot", served.address, *flags, cwd=folder)
    assert (mine.returncode, mine.stderr) == (0, "")
    assert "mybot: game over" in mine.stdout


def test_the_librarys_example_plays_at_a_hall(served, programs, tmp_path):
    (script := tmp_path / "player.py").write_text(last_python_block("library.md"), "utf-8")
    player = programs.keep(Program([sys.executable, script, served.address]))
    assert player.finish() == 0, player.output
    assert "Deal checked" in player.output


@pytest.mark.skipif(not shutil.which("node"), reason="node is not installed")
async def test_a_strategy_in_another_language_plays_at_a_hall(served, capsys, monkeypatch):
    monkeypatch.chdir(ROOT)
    javascript = BotGroup(strategy="exec:node examples/strategy.js")
    table = {"game": "quick-match", "games": 1}
    async with playing(served, **table), playing(served, javascript, **table) as mine:
        await mine
    printed = capsys.readouterr()
    assert "strategy: game over" in printed.out
    assert printed.err == ""


@pytest.mark.parametrize(
    ("body", "report"),
    [
        ("1 / 0", "ZeroDivisionError"),
        ("return {'type': 'fold'}", "moves of 24 Points"),
        ("return {'type': 'answer', 'text': '1+1'} if view['cards'] else legal[0]", "use"),
    ],
)
def test_a_failing_strategy_is_reported_and_the_time_out_move_is_played(
    commands, served, tmp_path, body, report
):
    (tmp_path / "bad.py").write_text(f"def choose(view, legal):\n    {body}\n")
    flags = ["--game", "24", "--rounds", 1, "--seats", 1, "--games", 1, "--strategy", "bad.py"]
    bad = commands.run("bot", served.address, *flags, cwd=tmp_path)
    assert bad.returncode == 0
    assert re.search(rf"bad\.py\W+(line )?2\b.*{report}", bad.stderr)
    assert "game over" in bad.stdout


def test_a_strategy_that_never_answers_keeps_its_connection_and_can_be_stopped(
    commands, served, programs, tmp_path
):
    (file := tmp_path / "slow.py").write_text(
        "import time\ndef choose(view, legal):\n"
        "    if view['cards']: print('thinking', flush=True); time.sleep(999)\n"
        "    return legal[0]\n"
    )
    ann = commands.client(served, "Ann")
    code = seat_together([ann], "twenty-four", start=False, rounds=1)
    slow = programs.start("bot", served.address, "--room", code, "--strategy", file)
    ann.until(lambda: len(ann.room["seats"]) == 2)
    ann.ok("start")
    ann.act("draw")
    slow.wait_for("thinking")
    ann.until(lambda: ann.view["cards"])
    ann.answer()
    slow.wait_for("game over")
    ann.ok("start")
    slow.wait_for("slow.py, line 3: it was still thinking")
    slow.process.terminate()
    assert slow.finish() == 130
    assert "Traceback" not in slow.output
