"""The bots of the tutorial and of examples/ do what is said of them."""

import re
import shutil
from pathlib import Path

import pytest

from cardhall.client.bots.arena.schedule import Entry, Schedule
from cardhall.client.bots.arena.standings import Standings
from cardhall.engine.registry import GAMES
from support.arena import ThisProcess

ROOT = Path(__file__).parents[3]


def against_normal(spec, games, game="quick-match", **options):
    rules = GAMES[game]
    schedule = Schedule(
        rules, rules.fill_options(options), (Entry(spec), Entry("normal")), 2, games, "1", 600
    )
    standings = Standings([spec, "normal"])
    for outcome in ThisProcess().play(schedule):
        standings.add(outcome)
    assert standings.players[0].faults == 0
    return standings.players[0]


@pytest.fixture
def steps(tmp_path):
    """The tutorial's bots, each saved in a file."""
    text = (ROOT / "docs" / "tutorial.md").read_text(encoding="utf-8")
    sources = re.findall(r"```python\n(.*?)```", text, re.DOTALL)
    for number, source in enumerate(sources):
        (tmp_path / f"step{number}.py").write_text(source, encoding="utf-8")
    return [f"{tmp_path / f'step{number}.py'}:choose" for number in range(len(sources))]


@pytest.mark.long
def test_the_tutorial_goes_from_losing_to_level_to_beating_normal(steps):
    at_random, collecting, finished = steps
    assert against_normal(at_random, 100).win_rate < 0.1
    assert against_normal(collecting, 100).win_rate == 0.5
    assert against_normal(finished, 2000).interval[0] > 0.5


def test_the_python_example_plays_both_games():
    file = ROOT / "examples" / "strategy.py"
    assert against_normal(f"{file}:quick_match", 200).win_rate > 0.45
    assert against_normal(f"{file}:twenty_four", 2, "twenty-four", deal="any").win_rate == 1


@pytest.mark.skipif(not shutil.which("node"), reason="Node.js is not installed")
def test_the_javascript_example_plays_like_normal():
    assert against_normal(f'exec:node "{ROOT / "examples" / "strategy.js"}"', 20).win_rate == 0.5
