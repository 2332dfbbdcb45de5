"""`cardhall arena`: its results, the faults of strategies, and mistakes in its flags."""

import json
import subprocess
import sys
from pathlib import Path
from textwrap import dedent

import pytest

from cardhall.client.bots.arena.pool import WorkerPool
from support.arena import run, run_with_workers


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write(source):
    Path("bot.py").write_text(dedent(source).lstrip("\n"))


def column(result, key):
    assert result.exit_code == 0, result.output
    return [player[key] for player in json.loads(result.stdout)["players"]]


def test_the_json_has_the_players_in_the_order_given():
    report = json.loads(
        run_with_workers("quick-match easy normal --jobs 2 --games 201 --json").stdout
    )
    easy, normal = report["players"]
    assert list(report) == ["games", "players", "deals", "seed", "dropped"]
    assert list(easy) == [
        *("name", "wins", "win_rate", "low", "high", "faults"),
        *("strategy", "games", "rank", "against"),
    ]
    assert (easy["name"], normal["name"], easy["faults"]) == ("easy", "normal", 0)
    assert report["games"] == easy["wins"] + normal["wins"] == 201
    assert easy["low"] < easy["win_rate"] == easy["wins"] / 201 < easy["high"] < normal["low"]


def test_equal_players_win_equally_often_because_the_seats_rotate():
    assert column(run("quick-match normal normal normal --games 90 --json"), "wins") == [30] * 3


@pytest.mark.long
def test_a_seed_gives_the_same_results_on_any_number_of_cores():
    write("""
        import random
        own = random.Random(7)
        def choose(view, legal):
            if legal[0]["type"] != "discard":
                return random.choice(legal)
            suits = [card[-1] for card in view["hand"]]
            fewest = min(set(suits), key=suits.count)
            return own.choice([move for move in legal if move["card"][-1] == fewest])
    """)
    line = "quick-match bot.py:choose easy --games 300 --json"
    one, three = run_with_workers(f"{line} --jobs 1"), run_with_workers(f"{line} --jobs 3")
    assert column(one, "faults") == [0, 0]
    assert one.stdout == three.stdout != run_with_workers(f"{line} --seed 2").stdout


@pytest.mark.parametrize(
    "game", ["hearts --deals 1", "gin-rummy --deals 1", "crazy-eights", "go-fish"]
)
@pytest.mark.long(but=[0])
def test_a_strategy_plays_a_game_of_the_kit_at_a_table_that_is_filled_for_it(game):
    write("def choose(view, legal):\n    return legal[-1]\n")
    result = run_with_workers(f"{game} bot.py --games 4 --json")
    assert column(result, "name") == ["bot.py", *["normal"] * (3 if "hearts" in game else 1)]
    assert {*column(result, "faults")} == {0} and {*column(result, "games")} == {4}


def test_where_low_wins_the_best_player_has_the_fewest_points():
    result = run("hearts easy easy easy normal --deals 1 --games 16 --json --output all.csv")
    scores = column(result, "mean_score")
    assert column(result, "rank")[3] == 1 and 0 < scores[3] == min(scores) and sum(scores) >= 26
    headings, best, *_ = Path("all.csv").read_text().splitlines()
    assert headings.endswith(",mean_score") and best.startswith("1,normal,")


@pytest.mark.parametrize("game", ["24 --rounds 1", "crazy-eights"])
@pytest.mark.long(but=[0])
def test_without_seats_more_than_four_players_play_a_contest_in_pairs(game):
    assert column(run(f"{game} --games 20 --json", *["normal"] * 5), "games") == [8] * 5


def test_a_contest_ranks_the_best_player_first():
    lines = run("quick-match easy expert normal --seats 2 --games 600").stdout.splitlines()
    assert lines[0] == "Quick Match: 600 games, --seed 1"
    assert lines[1] == "100 deals, the same for everyone"
    rows = [(*line.split()[:2], line.split()[-1]) for line in lines[4:7]]
    assert rows == [("1", "400", "expert"), ("2", "400", "normal"), ("3", "400", "easy")]


def test_24_points_is_played_in_simulated_time_with_its_options():
    assert column(run("24 expert easy --games 4 --difficulty medium --json"), "wins") == [4, 0]


@pytest.mark.parametrize(
    ("body", "report", "play"),
    [
        ("return 1 / 0", "bot.py, line 3: ZeroDivisionError", run),
        ("return {'type': 'fly'}", 'bot.py, line 3: {"type": "fly"} was refused', run),
        ("os._exit(7)", "bot.py:choose: it ended Python with code 7", run_with_workers),
    ],
)
def test_a_fault_loses_that_game_and_is_reported_once(body, report, play):
    write(f"import os\ndef choose(view, legal):\n    {body}")
    result = play("quick-match bot.py:choose easy --games 2 --json")
    assert (column(result, "wins"), column(result, "faults")) == ([0, 2], [2, 0])
    assert result.stderr.count(report) == 1


def test_a_wrong_answer_is_a_fault():
    write("""
        def choose(view, legal):
            if view["cards"]:
                return {"type": "answer", "text": "24"}
            return legal[0]
    """)
    result = run("24 bot.py --games 2 --json")
    assert (column(result, "wins"), column(result, "faults")) == ([0], [2])
    assert result.stderr.startswith('bot.py, line 3: {"type": "answer", "text": "24"} was refused')


@pytest.mark.parametrize(("fault", "play"), [("1 / 0", run), ("os._exit(1)", run_with_workers)])
def test_a_fault_costs_only_its_own_game_and_the_others_play_that_on(fault, play):
    write(f"""
        import os
        from cardhall.engine.registry import GAMES
        def choose(view, legal):
            if view["seat"] == 1:
                {fault}
            return GAMES[view["game"]].fallback(view, legal)
    """)
    result = play("quick-match bot.py normal normal --games 9 --json")
    assert column(result, "faults") == [3, 0, 0]
    assert column(result, "wins")[1:] == [3, 3]


@pytest.mark.parametrize(
    ("source", "player", "place"),
    [
        ("def choose(view, legal):\n while True: pass", "bot.py", "bot.py"),
        ("import time\ndef choose(view, legal):\n time.sleep(600)", "bot.py", "bot.py, line 3"),
        # One operation that never lets another thread run.
        ("def choose(view, legal):\n return sum(range(10**15))", "bot.py", "bot.py"),
        (
            'input()\nprint(\'{"type": "draw"}\')\nwhile True: pass',
            f'exec:"{sys.executable}" bot.py',
            "exec:",
        ),
    ],
)
@pytest.mark.long(but=[0, 2])
def test_a_move_that_never_ends_loses_that_game(source, player, place):
    write(source)
    pool = WorkerPool(grace_seconds=0.1) if "sum(" in source else WorkerPool()
    result = run("quick-match normal --games 1 --move-time 0.1 --json", player, pool=pool)
    assert (column(result, "wins"), column(result, "faults")) == ([1, 0], [0, 1])
    assert result.stderr.startswith(place)
    assert "longer than the move time of 0.1 s" in result.stderr


def test_what_a_strategy_prints_stays_out_of_the_results(capfd):
    write("print('hello')\ndef choose(view, legal): return legal[0]")
    assert column(run_with_workers("quick-match bot.py easy --games 2 --json"), "faults") == [0, 0]
    assert capfd.readouterr() == ("", "hello\n")


@pytest.mark.parametrize(
    ("line", "sentence"),
    [
        ("quick-match bot.py normal", "bot.py, line 1: SyntaxError"),
        ("quick-match normal hard", "'hard' is no player"),
        ("quick-match easy normal --move-time nan", "--move-time must be more than 0"),
        ("quick-match normal", "Name 2 players for 2 seats"),
        ("hearts easy normal --seats 2", "Hearts has 4 seats: leave out --seats."),
        ("quick-match easy normal --seats 5", "Quick Match has 2 to 4 seats, not 5."),
        ("quick-match easy normal expert --seats 2 --games 5", "needs --games 6 or more"),
        ("quick-match Ada=easy Ada=normal", "Two entries are called Ada"),
        ("quick-match Ada= normal", "'Ada=' is no player"),
        ("quick-match Ada=bot.py normal", "[Ada] bot.py, line 1: SyntaxError"),
        ("quick-match bot.py normal --keep-going", "Too few entries are left for 2 seats."),
        ("quick-match easy normal --output a.txt", "in .xlsx, .csv or .json"),
        ("quick-match easy normal --output no/a.csv", "There is no folder no"),
        ("quick-match easy normal --save bot.py/games", "No game can be saved in bot.py"),
    ],
)
def test_a_mistake_gets_a_sentence(line, sentence):
    write("def choose(")
    result = run_with_workers(line)
    assert result.exit_code != 0
    assert sentence in result.stderr


def test_listing_the_command_imports_no_network_library():
    code = "import sys, cardhall.cli.bots; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert {"asyncio", "socket", "multiprocessing", "prompt_toolkit"}.isdisjoint(modules)


@pytest.mark.parametrize("module", ["launch.arena", "client.bots.arena.worker"])
def test_the_arena_and_its_workers_import_no_hall_and_no_screen(module):
    code = f"import sys, cardhall.{module}; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert {"asyncio", "cardhall.server", "cardhall.client.app"}.isdisjoint(modules)
