"""A class's contest, its files, and debugging what went wrong in it."""

import csv
import json
import re
import shlex
import signal
import socket
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import openpyxl
import pytest

from cardhall.client.bots.arena.pool import WorkerPool
from cardhall.client.bots.arena.saved import parse_saved_game
from support import arena
from support.programs import CARDHALL, PATIENCE


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write(name, late, first="pass"):
    """A bot that runs `late` from the third turn on."""
    Path(name).write_text(
        f"import os, random, time\nseen = []\ndef choose(view, legal):\n    {first}\n"
        f"    if view['turns'] > 1:\n        {late}\n    return legal[0]\n"
    )


def succeeded(result):
    assert result.exit_code == 0, result.output
    return result


def run(*arguments, **how):
    return succeeded(arena.run(*arguments, **how))


def run_with_workers(*arguments):
    return succeeded(arena.run_with_workers(*arguments))


def debug_arguments(result):
    """Return the arguments of the command that a fault's report has printed."""
    return shlex.split(re.search("Run it again: cardhall (.*)", result.stderr)[1])


def test_the_head_to_head_table_has_what_each_pair_alone_would_get():
    contest = run("quick-match easy A=expert normal --seats 2 --games 120")
    pair = json.loads(run("quick-match expert easy --games 40 --json").stdout)["players"]
    rows = {line.split()[-1]: line.split()[1:-1] for line in contest.stdout.splitlines()[-3:]}
    cells = dict(zip(rows, rows["A"], strict=True))
    assert (cells["A"], cells["easy"]) == ("-", f"{pair[0]['win_rate']:.0%}")


def test_equals_share_a_rank_and_a_deal_that_is_cut_short_is_mentioned():
    line = "quick-match easy normal normal --seats 2 --games"
    assert [p["rank"] for p in json.loads(run(f"{line} 120 --json").stdout)["players"]] == [3, 1, 1]
    assert "2 deals, the last cut short: --games 12 would" in run(f"{line} 7").stdout


def test_every_kind_of_output_has_the_same_results():
    line = "quick-match easy +1=expert --games 20 --json --output"
    printed = json.loads(run(f"{line} r.json").stdout)
    run(f"{line} r.csv")
    run(f"{line} games/r.xlsx --save games")
    assert json.loads(Path("r.json").read_text()) == printed
    rate = printed["players"][1]["win_rate"]
    best = next(csv.DictReader(Path("r.csv").read_text().splitlines()))
    assert (best["name"], best["deals"], best["vs easy"]) == ("'+1", "10", str(rate))
    row = [*openpyxl.load_workbook("games/r.xlsx").active.values][1]
    assert (*row[:3], row[-1]) == (1, "+1", "expert", rate)


@pytest.mark.long
def test_dropped_entries_leave_the_results_of_a_contest_without_them():
    write("hangs.py", "time.sleep(600)")
    Path("broken.py").write_text("def choose(")
    flags = "--seats 2 --games 60 --move-time 0.05 --json"
    result = run_with_workers(
        f"quick-match H=hangs.py easy broken.py normal expert --keep-going {flags}"
    )
    report = json.loads(result.stdout)
    assert {**report, "dropped": []} == json.loads(
        run(f"quick-match easy normal expert {flags}").stdout
    )
    assert [entry["name"] for entry in report["dropped"]] == ["broken.py", "H"]
    assert "H is dropped: it ran over the move time in 5 games." in result.stderr


def test_a_named_entrys_prints_are_marked(capfd):
    Path("bot.py").write_text("print('a', 1)\ndef choose(view, legal): return legal[0]")
    run_with_workers("quick-match Ada=bot.py bot.py --games 1")
    assert capfd.readouterr().err == "[Ada] a 1\na 1\n"


def test_it_says_whom_it_is_waiting_for():
    Path("bot.py").write_text("import time\ntime.sleep(0.6)\nchoose = lambda view, legal: legal[0]")
    result = run("quick-match Ada=bot.py easy --games 1", pool=WorkerPool(slow_load_seconds=0.1))
    assert result.stderr.count("Waiting for Ada to") == 1


@pytest.mark.parametrize("game", ["quick-match", "24 --difficulty hard --rounds 2"])
def test_saved_games_were_lost_and_can_be_stepped_through(game, commands):
    run_with_workers(f"{game} A:b=easy expert --games 12 --save games")
    files = list(Path("games").glob("A-b-lost-*.json"))
    assert len(files) == 3
    for saved in (parse_saved_game(file.read_bytes()) for file in files):
        assert saved.after(len(saved.moves)).result["winners"] == [saved.players.index("expert")]
    assert re.search("expert (wins|won)", commands.run("replay", files[0], input="all\n").stdout)


@pytest.mark.parametrize(
    ("late", "play"),
    [("1 / 0", run), ("return {'type': 'fly'}", run), ("os._exit(1)", run_with_workers)],
)
def test_a_fault_shows_the_very_view_that_the_strategy_got(late, play):
    write("bot.py", late, first="open('got', 'w').write(repr(view))")
    result = play("quick-match easy bot.py --games 1")
    assert repr(json.loads(re.search("view: (.*)", result.stderr)[1])) == Path("got").read_text()


@pytest.mark.long
def test_the_printed_command_opens_pdb_with_the_same_memory_and_chance(programs, commands):
    remember = "seen.append((random.random(), hash('H'))); open('got', 'w').write(str(seen))"
    write("my bot.py", "random.choice(seen[9:])", first=remember)
    result = programs.run("arena", "quick-match", "Cy=my bot.py", "easy", "--games=1")
    in_the_arena = Path("got").read_text()
    debugged = programs.run(*debug_arguments(result), input="p seen\nq\n")
    assert (debugged.returncode, f"(Pdb) {in_the_arena}" in debugged.stdout) == (1, True)
    replayed = commands.run(*debug_arguments(result)[:2], input="all\n").stdout
    assert "Cy failed here: my bot.py, line 6: IndexError" in replayed
    write("my bot.py", "pass")
    assert programs.run(*debug_arguments(result)).returncode == 0


def test_a_breakpoint_stops_on_the_faults_view_alone(programs):
    write("bot.py", "1 / 0")
    command = debug_arguments(run("quick-match bot.py easy --games 1"))
    write("bot.py", "pass", first="breakpoint()")
    debugged = programs.run(*command, input="p view['turns']\nc\n")
    assert '(Pdb) 2\n(Pdb) It played {"type": "draw"}, which is allowed.' in debugged.stdout
    assert (
        "breakpoint() cannot stop" in run_with_workers("quick-match bot.py easy --games 1").stderr
    )


def test_a_program_is_run_again_with_its_whole_traceback(programs):
    Path("bot.py").write_text("input()\n1 / 0")
    entry = f'exec:"{sys.executable}" bot.py'
    result = run("quick-match --games 1", entry, "easy")
    assert "Traceback (most recent call last)" in programs.run(*debug_arguments(result)).stdout


@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl-C is no signal there")
def test_ctrl_c_opens_pdb_in_a_strategy_that_hangs(programs):
    write("bot.py", "1 / 0")
    command = debug_arguments(run("quick-match bot.py easy --games 1"))
    write("bot.py", "print('stuck', flush=True); time.sleep(600)")
    debugged = programs.start(*command, preexec_fn=lambda: signal.signal(2, signal.SIG_DFL))
    debugged.wait_for("stuck")
    debugged.process.send_signal(signal.SIGINT)
    debugged.type("p view['turns']", "q")
    debugged.wait_for(r"bot\.py\(6\)choose\(\)(?s:.*)\(Pdb\) 2")


def test_a_worker_ends_with_a_killed_arena_though_it_can_no_longer_write():
    """The worker holds the socket, which therefore closes when it ends."""
    with socket.create_server(("127.0.0.1", 0)) as server:
        link = f"__import__('socket').create_connection({server.getsockname()})"
        write("bot.py", f"print(end='unfinished'); link = {link}; time.sleep(90)")
        command = [*CARDHALL, "arena", "quick-match", "A=bot.py", "easy", "--move-time=90"]
        with subprocess.Popen([*command, "--jobs=1"], stderr=subprocess.PIPE) as contest:
            server.settimeout(PATIENCE)
            worker, _ = server.accept()
            contest.stderr.close()
            contest.kill()
    with worker, suppress(ConnectionResetError):
        worker.settimeout(PATIENCE)
        assert worker.recv(1) == b""


def test_debugging_with_a_strategy_that_cannot_load_gives_a_sentence(programs):
    write("bot.py", "1 / 0")
    *command, _ = debug_arguments(run("quick-match bot.py easy --games 1"))
    debugged = programs.run(*command, "none.py")
    assert debugged.returncode == 1
    assert debugged.stderr == "There is no file none.py: check its name.\n"
