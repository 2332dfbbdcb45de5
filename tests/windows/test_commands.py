"""The commands that need no guests, on Windows."""

import codecs
import json
import re

import openpyxl
import pytest

from support.programs import eventually

pytestmark = pytest.mark.long

ARENA = ["arena", "quick-match", "--seed=1", "--move-time=60", "--json"]
SOLITAIRE = ["play", "24", "--seed=1", "--rounds=1"]
SCRIPT = "draw\r\n(9*5+3)/2\r\n"


def column(run, key):
    assert run.returncode == 0, run.stderr
    return [player[key] for player in json.loads(run.stdout)["players"]]


def test_the_demo_plays_both_games(windows):
    run = windows.run("demo")
    assert (run.returncode, run.stderr) == (0, "")
    assert run.stdout.count("Game over") == 2


@pytest.mark.parametrize(
    "script",
    [SCRIPT.encode("utf-8-sig"), codecs.BOM_UTF16_LE + SCRIPT.encode("utf-16-le")],
    ids=["as Notepad saves it", "as PowerShell saves it"],
)
def test_a_piped_game_with_a_byte_order_mark_reaches_the_workbook(windows, script):
    run = windows.run(*SOLITAIRE, "--name", "Zoë🙂", input=script)
    assert (run.returncode, run.stderr) == (0, "")
    assert "Game over" in run.stdout
    run = windows.run("history", "--output", "七年级 x.xlsx")
    assert (run.returncode, run.stderr) == (0, "")
    _, row = openpyxl.load_workbook(windows.folder / "七年级 x.xlsx").active.values
    assert "Zoë🙂" in row
    assert 19 in row
    csv = windows.run("history", "--csv", encoding="utf-8-sig").stdout
    assert "Zoë🙂" in csv
    assert "\r" not in csv


@pytest.mark.parametrize(("locale", "encoding"), [("zh_CN.UTF-8", "gbk"), ("en_US.UTF-8", "utf-8")])
def test_chinese_is_piped_in_the_code_page_or_else_in_utf_8(windows, programs, locale, encoding):
    line = [*SOLITAIRE, "--language", "zh", "--name", "李雷"]
    script = "say 你好\r\ndraw\r\n（9×5+3）÷2\r\n"
    how = {"input": script.encode(encoding), "encoding": encoding, **windows.in_locale(locale)}
    run = windows.run(*line, **how)
    assert (run.returncode, run.stderr) == (0, "")
    assert "你好" in run.stdout
    assert run.stdout == programs.run(*line, input=script).stdout


def test_the_record_is_read_on_a_share(windows, programs, home):
    programs.run(*SOLITAIRE, "--name", "Zoë", input=SCRIPT)
    (database,) = home.rglob("cardhall.db")
    run = windows.run("history", "--data", windows.share(database.parent))
    assert (run.returncode, run.stderr) == (0, "")
    assert "Zoë" in run.stdout


def test_a_workbook_that_is_open_is_left_as_it_is(windows):
    (windows.folder / "x.xlsx").write_text("marks")
    windows.start_python("-uc", "file = open('x.xlsx'); print('open'); input()").wait_for("open")
    run = windows.run("history", "--output", "x.xlsx")
    assert run.returncode == 1
    assert "close it if it is open" in run.stderr
    assert (windows.folder / "x.xlsx").read_text() == "marks"
    assert not list(windows.folder.glob("*.partial"))


def test_the_arena_gives_the_results_that_it_gives_on_linux(windows, programs):
    line = [*ARENA, "easy", "normal", "--games=200", "--jobs=2"]
    assert column(windows.run(*line), "wins") == column(programs.run(*line), "wins")
    eventually(lambda: not windows.running())


def test_a_strategy_that_crashes_is_run_again_in_the_debugger(windows):
    source = "def choose(view, legal):\r\n    answer = 6 * 7  # 李\r\n    return answer / 0\r\n"
    (windows.folder / "my bot.py").write_bytes(source.encode("utf-8-sig"))
    run = windows.run(*ARENA, "*.py", "easy", "--games=2", "--save=faults")
    assert column(run, "faults") == [2, 0]
    assert "my bot.py, line 3: ZeroDivisionError" in run.stderr
    file = re.search(r'cardhall replay (faults\\\S+) --debug "my bot.py"', run.stderr)[1]
    run = windows.run("replay", file, "--debug", "my bot.py", input=b"p answer\r\nq\r\n")
    assert "(Pdb) 42" in run.stdout


def test_a_strategy_that_hangs_or_ends_python_loses_only_its_games(windows):
    (windows.folder / "hangs.py").write_text("def choose(view, legal):\n    while True: pass\n")
    (windows.folder / "ends.py").write_text("import os\ndef choose(view, legal): os._exit(7)\n")
    for file in ("hangs.py", "ends.py"):
        run = windows.run(*ARENA, file, "easy", "--games=2", "--move-time=1")
        assert column(run, "faults") == [2, 0]
    eventually(lambda: not windows.running())


def test_a_program_that_hangs_is_ended_with_all_that_it_started(windows):
    (windows.folder / "bot.py").write_text("import time\ntime.sleep(600)\n")
    (windows.folder / "bot.cmd").write_text('@"%PYTHON%" bot.py\r\n')
    line = [*ARENA, "exec:bot.cmd", "easy", "--games=1", "--move-time=1"]
    assert column(windows.run(*line, PYTHON=windows.python), "faults") == [1, 0]
    eventually(lambda: not windows.running())


def test_the_last_words_of_a_program_are_read_in_its_code_page(windows):
    (windows.folder / "bot.py").write_text("raise ValueError('año')\n", "utf-8")
    run = windows.run(*ARENA, f'exec:"{windows.python}" bot.py', "easy", "--games=1")
    assert "bot.py, line 1" in run.stderr
    assert "ValueError: año" in run.stderr


def test_a_reader_that_stops_early_is_no_fault(windows):
    reader = """if True:
        import subprocess, sys
        command = [sys.executable, "-m", "cardhall.cli", *sys.argv[1:]]
        pipe = subprocess.PIPE
        process = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe)
        process.stdout.close()
        process.stdin.close()
        print("said", process.stderr.read(), "in all")
    """
    for command in ("solve 3 3 8 8", "practice", "history --csv", "demo"):
        said = windows.start_python("-c", reader, *command.split()).wait_for("said (.*) in all")
        assert said[1] == "b''", command
