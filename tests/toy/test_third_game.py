"""A game needs only its own files and two registrations to be played everywhere."""

import json
import re
import runpy
import sys
from contextlib import ExitStack
from pathlib import Path
from unittest.mock import patch

import pytest

from cardhall.client.games import registry as presenters
from cardhall.engine import registry as games
from support import programs as real


@pytest.fixture(autouse=True)
def with_pebbles(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parent))
    monkeypatch.setattr(real, "CARDHALL", [sys.executable, "-P", "-m", "pebbles"])


@pytest.fixture
def registered_here(monkeypatch):
    """Register Pebbles in the test's own process too, until the test ends."""
    monkeypatch.syspath_prepend(Path(__file__).parent)
    with ExitStack() as stack:
        for name, table in [*vars(games).items(), *vars(presenters).items()]:
            if name.isupper() and isinstance(table, dict):
                stack.enter_context(patch.dict(table))
        runpy.run_module("pebbles", run_name="registration")
        yield


def test_six_play_it_at_a_real_hall_and_it_goes_on_record(programs, commands, registered_here):
    hall = programs.serve()
    ann = programs.start("join", hall.address, "--name", "Ann")
    ann.type("create pebbles heap 30 done", *["bot easy"] * 4)
    code = ann.wait_for(r"Pebbles in room (\w+) \(Heap: 30\)")[1]
    ann.wait_for(r"(?s)( sat down.*){4}")
    bot = programs.start("bot", hall.address, "--room", code, "--games", 1)
    bot.wait_for("sat down")
    ann.type("start", "three", *["1"] * 6)
    ann.wait_for(r"(?s)Type 1 or 2.*You: 1 grabbed.*Game over: won by.*Deal checked")
    assert bot.finish() == 0
    ann.type("review")
    ann.wait_for(r"Robo: [a-z]")

    (game,) = json.loads(commands.run("history", "--json").stdout)
    assert (game["game"], len(game["players"]), game["rated"]) == ("pebbles", 6, True)
    assert commands.run("history", "--csv").stdout.count(",lost,") == 5
    assert "0 pebbles are left" in commands.run("replay", game["id"], input="all\n").stdout


def test_it_is_played_alone_in_plain_mode_with_its_own_flag(programs):
    run = programs.run("play", "pebbles", "--heap", 4, "--seed", 1, input="hint\n" + "1\n" * 3)
    assert re.search(r"(?s)[4-6] pebbles are left.*multiple of three.*Game over", run.stdout)
    assert "from 1 to 99" in programs.run("play", "pebbles", "--heap", 100).stderr


def test_the_arena_finds_its_better_bot(programs):
    run = programs.run("arena", "pebbles", "expert", "easy", "--games", 200, "--seed", 1, "--json")
    expert, easy = json.loads(run.stdout)["players"]
    assert expert["wins"] > 4 * easy["wins"]
    assert expert["wins"] + easy["wins"] == 200
