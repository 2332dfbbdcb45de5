"""Headless bots, the demo and the examples, as separate processes at a real hall."""

import re
import shutil
import sys
from pathlib import Path

import pytest

from support.clients import seat_together
from support.programs import Program

ROOT = Path(__file__).parents[2]
GAMES = ["quick-match", "twenty-four"]


@pytest.mark.parametrize("seats", [2, 3, 4])
@pytest.mark.parametrize("game", GAMES)
@pytest.mark.long(but=[0, 4])
def test_separate_bots_and_the_raw_client_finish_a_game(programs, game, seats):
    hall = programs.serve()
    flags = ["--game", game, "--seats", seats, "--games", 1]
    bots = [programs.start("bot", hall.address, *flags) for _ in range(seats - 1)]
    raw = [sys.executable, ROOT / "examples" / "raw_client.py", hall.address, "Raw", game, seats]
    players = [*bots, programs.keep(Program(raw))]
    assert [player.finish() for player in players] == [0] * seats
    assert all("game over" in bot.output and "WARNING" not in bot.output for bot in bots)
    assert "Winners" in players[-1].output


def test_the_demo_plays_both_games(programs, home):
    demo = programs.run("demo", "--rounds", 2)
    assert demo.returncode == 0
    assert re.search("(?s)Quick Match.*Game over.*24 Points.*Game over", demo.stdout)
    assert not home.exists()


def test_bots_play_on_through_a_restart_of_the_hall_and_are_rated(programs):
    hall = programs.serve()
    flags = ["--game", "24", "--rounds", 3, "--count", 2, "--games", 2, "--level", "expert"]
    bots = programs.start("bot", hall.address, *flags)
    hall.wait_for("started")
    hall.close()
    programs.serve(port=hall.port)
    assert bots.finish() == 0
    assert "Reconnecting" in bots.output
    assert bots.output.count("Deal checked") == 4
    assert re.search(r"Expert 2 \(bot\) +-?[\d.]+ +2 ", programs.run("leaderboard").stdout)


def test_bots_with_a_rooms_password_share_a_locked_table(programs):
    flags = ["--game", "24", "--rounds", 1, "--count", 2, "--games", 1, "--room-password", "owl"]
    assert programs.run("bot", programs.serve().address, *flags).stdout.count("game over") == 2


@pytest.mark.parametrize(
    ("flags", "did"),
    [("24", "back in"), ("24 --rounds 2", "sat down"), ("quick-match", "sat down")],
)
@pytest.mark.long(but=[0])
def test_a_bot_that_is_started_again_keeps_its_seat_only_at_the_right_table(programs, flags, did):
    hall = programs.serve()
    ann = programs.client(hall, "Ann")
    code = seat_together([ann], "24", start=False)
    first = programs.start("bot", hall.address, "--room", code)
    ann.until(lambda: len(ann.room["seats"]) == 2)
    ann.ok("start")
    first.close()
    again = programs.start("bot", hall.address, "--game", *flags.split())
    assert again.wait_for("back in|sat down")[0] == did


def test_a_bot_that_is_left_alone_finds_another_that_is_waiting(programs):
    hall, flags = programs.serve(), ["--game", "24", "--rounds", 1]
    staying = programs.start("bot", hall.address, *flags, "--games", 2)
    staying.wait_for("waiting for 1 more")
    ann = programs.client(hall, "Ann", bot=True)
    ann.ok("sit", game="24")
    ann.until(lambda: ann.state)
    late = programs.start("bot", hall.address, *flags, "--games", 1)
    late.wait_for("waiting for 1 more")
    ann.ok("leave")
    assert [staying.finish(), late.finish()] == [0, 0]


def test_a_strategy_that_never_finishes_loading_can_be_stopped(programs, tmp_path):
    (file := tmp_path / "top.py").write_text("print('loading', flush=True)\nwhile True: pass\n")
    bot = programs.start("bot", programs.serve().address, "--game", "24", "--strategy", file)
    bot.wait_for("loading")
    bot.process.terminate()
    assert bot.finish() == 130


def last_python_block(page):
    return re.findall(r"(?s)```python\n(.*?)```", (ROOT / "docs" / page).read_text("utf-8"))[-1]


def test_the_tutorials_bot_plays_at_a_hall_from_an_empty_folder(programs, tmp_path):
    (folder := tmp_path / "empty").mkdir()
    (folder / "mybot.py").write_text(last_python_block("tutorial.md"), "utf-8")
    hall, flags = programs.serve(), ["--game", "quick-match", "--games", 1]
    programs.start("bot", hall.address, *flags)
    mine = programs.run("bot", hall.address, *flags, "--strategy", "mybot.py:choose", cwd=folder)
    assert (mine.returncode, mine.stderr) == (0, "")
    assert "mybot: game over" in mine.stdout


def test_the_librarys_example_plays_at_a_hall(programs, tmp_path):
    (script := tmp_path / "player.py").write_text(last_python_block("library.md"), "utf-8")
    player = programs.keep(Program([sys.executable, script, programs.serve().address]))
    assert player.finish() == 0, player.output
    assert "Deal checked" in player.output


@pytest.mark.skipif(not shutil.which("node"), reason="node is not installed")
def test_a_strategy_in_another_language_plays_at_a_hall(programs):
    hall, flags = programs.serve(), ["--game", "quick-match", "--games", 1]
    programs.start("bot", hall.address, *flags)
    strategy = ["--strategy", "exec:node examples/strategy.js"]
    mine = programs.run("bot", hall.address, *flags, *strategy, cwd=ROOT)
    assert (mine.returncode, mine.stderr) == (0, "")


@pytest.mark.parametrize(
    ("body", "told"),
    [
        ("1 / 0", "ZeroDivisionError"),
        ("return {'type': 'fold'}", "moves of 24 Points"),
        ("return {'type': 'answer', 'text': '1+1'} if view['cards'] else legal[0]", "use"),
    ],
)
@pytest.mark.long(but=[0])
def test_a_failing_strategy_is_reported_and_the_time_out_move_is_played(
    programs, tmp_path, body, told
):
    (tmp_path / "bad.py").write_text(f"def choose(view, legal):\n    {body}\n")
    flags = ["--game", "24", "--rounds", 1, "--seats", 1, "--games", 1, "--strategy", "bad.py"]
    bad = programs.run("bot", programs.serve().address, *flags, cwd=tmp_path)
    assert bad.returncode == 0
    assert re.search(rf"bad\.py\W+(line )?2\b.*{told}", bad.stderr)
    assert "game over" in bad.stdout


def test_a_strategy_that_never_answers_keeps_its_connection_and_can_be_stopped(programs, tmp_path):
    (tmp_path / "slow.py").write_text(
        "import time\ndef choose(view, legal):\n    time.sleep(999)\n"
    )
    hall = programs.serve()
    ann = programs.client(hall, "Ann")
    code = seat_together([ann], "twenty-four", start=False, seconds=0.1, rounds=1)
    slow = programs.start("bot", hall.address, "--room", code, "--strategy", tmp_path / "slow.py")
    ann.until(lambda: len(ann.room["seats"]) == 2)
    ann.ok("start")
    ann.act("draw")
    slow.wait_for("game over")
    assert "slow.py, line 3: it was still thinking" in slow.output
    slow.process.terminate()
    assert slow.finish() == 130
    assert "Traceback" not in slow.output
