"""`history`, `replay` and `leaderboard`, of this machine and of a hall."""

import csv
import io
import json

import pytest

from cardhall.engine.cards import values_of
from cardhall.engine.twenty_four.solving.solver import solve
from support.clients import seat_together

FORMULA = '=1+1;@x,"李"'


@pytest.fixture
def lesson(programs):
    """A hall at which Ann solved the first of two rounds, after the other child's wrong answer."""
    hall = programs.serve()
    ann, other = children = [programs.client(hall, name) for name in ("Ann", FORMULA)]
    seat_together(children, "twenty-four", rounds=2)
    for number in (1, 2):
        for child in (ann, other, ann):
            child.ok("ping")
            if not child.view["cards"]:
                child.act("draw")
        if number == 1:
            other.act("answer", text="-1+cmd|x")
            ann.act("answer", text=solve(values_of(ann.view["cards"])))
        else:
            ann.act("pass")
            other.act("pass")
    return hall


def rows_of(run):
    return list(csv.DictReader(io.StringIO(run.stdout.lstrip("\ufeff"))))


def test_the_sheet_has_a_row_for_each_player_and_round_and_no_formula(programs, lesson):
    rows = rows_of(programs.run("history", "--csv", "--since", "today"))
    did = [(row["round"], row["outcome"], row["wrong_answers"]) for row in rows]
    assert did == [
        ("1", "solved", "0"),
        ("2", "passed", "0"),
        ("1", "beaten", "1"),
        ("2", "passed", "0"),
    ]
    assert rows[2]["name"] == "'=1+1;'@x,\"李\""
    assert rows[2]["tried"] == "'-1+cmd|x"
    assert rows_of(programs.run("history", "--csv", "--player", " aNN")) == rows[:2]
    assert rows_of(programs.run("history", "--csv", "--hall", lesson.address)) == rows
    assert rows_of(programs.run("history", "--csv", "--since", "2999/1/2")) == []


def test_a_hall_and_its_folder_tell_the_same(programs, lesson):
    (game,) = json.loads(programs.run("history", "--json").stdout)
    for command in (["history"], ["leaderboard"], ["replay", game["id"].lower()]):
        here = programs.run(*command, "--json")
        assert json.loads(here.stdout)
        assert programs.run(*command, "--json", "--hall", lesson.address).stdout == here.stdout
    ratings = json.loads(programs.run("leaderboard", "24", "--json").stdout)
    assert [(each["name"], each["wins"]) for each in ratings] == [("Ann", 1), (FORMULA, 0)]
    steps = programs.run("replay", game["id"], input="next\nnext\nback\n").stdout
    assert steps.count("Step 2 of") == 2
    assert "tried -1+cmd|x" in steps
    assert "Game over: Ann wins" in steps
