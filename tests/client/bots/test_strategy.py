"""Loading strategies, and what their authors are told when they fail."""

import shutil
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from pathlib import Path
from textwrap import dedent

import pytest

from cardhall.client.bots import strategies
from cardhall.client.bots.strategies import StrategyError

VIEW = {"game": "quick-match", "hand": ["3H"]}
LEGAL = [{"type": "draw"}, {"type": "take"}]
PROGRAM = f'exec:"{sys.executable}" bot.py'


@pytest.fixture
def load(tmp_path, monkeypatch):
    """Write bot.py in an empty folder, and load it."""
    monkeypatch.chdir(tmp_path)
    with ExitStack() as loaded:

        def load(source, spec="bot.py:choose"):
            Path("bot.py").write_text(dedent(source).lstrip("\n"))
            return loaded.enter_context(closing(strategies.load_strategy(spec)))

        yield load


def failure(call, *arguments):
    with pytest.raises(StrategyError) as error:
        call(*arguments)
    return str(error.value)


@pytest.mark.parametrize(
    ("spec", "name"), [("bot.py:choose", "bot"), ("bot.py", "bot"), ("bot.py:bold", "bold")]
)
def test_a_function_chooses(load, spec, name):
    bot = load("def choose(view, legal): return legal[-1]\nbold = choose", spec)
    assert (bot.name, bot.choose(VIEW, LEGAL)) == (name, {"type": "take"})


def test_a_function_cannot_change_the_callers_view(load):
    bot = load("def choose(view, legal):\n view['hand'].clear()\n return legal.pop()")
    bot.choose(VIEW, LEGAL)
    assert (VIEW["hand"], len(LEGAL)) == (["3H"], 2)


@pytest.mark.parametrize(
    ("source", "spec", "report"),
    [
        ("", "nobot.py:choose", "There is no file nobot.py"),
        ("", "bot.py:choose", "bot.py has no function choose"),
        ("", "bot", "'bot' is no strategy"),
        ("x = 1\ndef choose(", "bot.py", "bot.py, line 2: SyntaxError"),
        ("x = 1\nimport no_such_library", "bot.py", "bot.py, line 2: ModuleNotFoundError"),
        ("import sys\nsys.exit(3)", "bot.py", "bot.py, line 2: it called exit(3)"),
        ("x = 1\ndef choose(view): ...", "bot.py", "bot.py, line 2: choose must take two"),
        ("async def choose(view, legal): ...", "bot.py", "bot.py, line 1: choose must not be"),
        ("", "exec:", "Put a command after exec:"),
        ("", 'exec:node "bot', 'exec:node "bot has a quote'),
        ("", "exec:./no-such-bot", "exec:./no-such-bot: ./no-such-bot cannot be started"),
    ],
)
def test_what_cannot_be_loaded_is_reported(load, source, spec, report):
    assert failure(load, source, spec).startswith(report)


def test_an_exception_is_reported_at_the_innermost_line_of_its_author(load):
    bot = load("""
        import random
        def pick():
            return random.choice([])
        def choose(view, legal):
            return pick()
    """)
    assert failure(bot.choose, VIEW, LEGAL).startswith("bot.py, line 3: IndexError")


@pytest.mark.parametrize("value", ["None", "'draw'", "[legal[0]]", "{'type': object()}"])
def test_what_is_no_action_is_reported_at_the_line_that_returned_it(load, value):
    bot = load(f"def choose(view, legal):\n if legal:\n  return {value}\n return legal[0]")
    assert failure(bot.choose, VIEW, LEGAL).startswith("bot.py, line 3: choose returned ")


def test_a_refused_move_is_reported_at_the_line_that_returned_it_from_any_thread(load):
    bot = load("def choose(view, legal):\n if legal:\n  return {'type': 'fly'}\n return legal[0]")
    with ThreadPoolExecutor() as threads:
        threads.submit(bot.choose, VIEW, LEGAL).result()
    assert bot.with_location("no flying") == "bot.py, line 3: no flying."


def test_each_strategy_imports_the_modules_of_its_own_folder(load):
    bots = []
    for kind in ("draw", "take"):
        Path(kind).mkdir()
        Path(kind, "habit.py").write_text(f"MOVE = {{'type': {kind!r}}}")
        Path(kind, "bot.py").write_text("def choose(v, l):\n import habit\n return habit.MOVE")
        bots.append(load("", f"{kind}/bot.py"))
    assert [bot.choose(VIEW, LEGAL) for bot in bots * 2] == LEGAL * 2


def test_a_failure_in_a_module_beside_it_names_that_module(load):
    Path("sums.py").write_text("def half():\n return 1 / 0")
    bot = load("import sums\ndef choose(view, legal): return sums.half()")
    assert failure(bot.choose, VIEW, LEGAL).startswith("sums.py, line 2: ZeroDivisionError")


def test_a_program_keeps_running_from_move_to_move(load):
    source = """
        import json, sys
        for number, line in enumerate(sys.stdin):
            question = json.loads(line)
            print(json.dumps({**question["legal"][number], "card": question["view"]["hand"][0]}))
    """
    bot = load(source, PROGRAM)
    assert bot.name == "bot"
    assert [bot.choose(VIEW, LEGAL) for _ in LEGAL] == [{**each, "card": "3H"} for each in LEGAL]


def test_a_program_that_crashes_is_reported_with_its_line_and_started_again(load):
    bot = load("import json\nprint(json.dumps(json.loads(input())['legal'][1]))", PROGRAM)
    report = failure(bot.choose, VIEW, LEGAL[:1])
    assert "bot.py, line 2: the program ended with code 1" in report
    assert "IndexError" in report
    assert bot.choose(VIEW, LEGAL) == LEGAL[1]


def test_a_program_that_writes_something_else_is_told_where_notes_go(load):
    report = failure(load("input()\nprint('thinking')", PROGRAM).choose, VIEW, LEGAL)
    assert "it wrote 'thinking' instead of an action" in report
    assert "stderr" in report


def test_closing_ends_a_program_that_never_answers(load):
    bot = load("import time\ntime.sleep(600)", PROGRAM)
    with ThreadPoolExecutor() as threads:
        move = threads.submit(bot.choose, VIEW, LEGAL)
        bot.close()
        assert isinstance(move.exception(), StrategyError)


@pytest.mark.skipif(not shutil.which("node"), reason="Node.js is not installed")
def test_a_crash_in_another_language_names_its_file_and_line(load):
    Path("bot.js").write_text("const a = null;\nconsole.log(a.b);")
    report = failure(load("", "exec:node bot.js").choose, VIEW, LEGAL)
    assert "bot.js, line 2" in report
    assert "TypeError" in report
