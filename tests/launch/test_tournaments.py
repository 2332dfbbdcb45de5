"""Tournaments of the kit's games, from the command and from the host's menus."""

import json
import shutil
from pathlib import Path

import pytest

EXAMPLE = Path(__file__).parents[2] / "examples" / "games" / "thirty_one.py"


@pytest.mark.long
@pytest.mark.parametrize(
    ("game", "title", "points"),
    [("hearts", "Hearts", 1.5), ("gin-rummy", "Gin Rummy", 2), ("thirty-one", "Thirty-One", 2)],
)
def test_three_bots_play_a_tournament_that_the_hosts_screen_runs(
    programs, home, game, title, points
):
    (home / "games").mkdir(parents=True)
    shutil.copy(EXAMPLE, home / "games")
    flags = "--games", 1, "--deals", 1, "--bind", "127.0.0.1", "--port", 0
    organiser = programs.start("tournament", game, *flags)
    address = organiser.wait_for(r"127\.0\.0\.1:\d+")[0]
    code = organiser.wait_for(r"code ([A-Z]{4})")[1]
    organiser.wait_for(title)
    bots = programs.start("bot", address, "--room", code, "--count", 3)
    bots.wait_for("Normal 3: takes part")
    organiser.type("start")
    organiser.wait_for("The podium", due=20)
    assert bots.finish() == 0, bots.output
    rows = json.loads(programs.run("report", "--json").stdout)["rows"]
    assert (len(rows), sum(row["points"] for row in rows)) == (3, points)


@pytest.mark.parametrize(
    ("script", "table", "asks"),
    [("hearts", 4, False), ("crazy-eights table 8 7", 7, True)],
)
def test_the_menu_offers_the_tables_that_a_game_has(commands, served, script, table, asks):
    typed = "\n".join(["tournament", *script.split(), "done"])
    run = commands.run("manage", served.address, "--name", "Ms", input=typed)
    assert ("Players at a table" in run.stdout, "from 2 to 7" in run.stdout) == (asks, asks), run
    (meet,) = json.loads(commands.run("report", "--list", "--json").stdout)
    assert meet["table"] == table
