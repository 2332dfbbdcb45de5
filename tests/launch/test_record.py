"""`history`, `replay` and `leaderboard`, of this machine and of a hall."""

import csv
import io
import json
import os
import subprocess

import openpyxl
import pytest

from cardhall.engine.cards import card_values
from cardhall.engine.twenty_four.solver import solve
from cardhall.launch.record.history import sheet_rows
from support.clients import seat_together
from support.programs import CARDHALL

FORMULA = '=1+1;@x,"李"'


@pytest.fixture
def lesson(commands):
    """A hall at which Ann solved the first of two rounds, after the other child's wrong answer."""
    hall = commands.serve()
    ann, other = children = [commands.client(hall, name) for name in ("Ann", FORMULA)]
    seat_together(children, "twenty-four", rounds=2)
    for number in (1, 2):
        for child in (ann, other, ann):
            child.ok("ping")
            if not child.view["cards"]:
                child.act("draw")
        if number == 1:
            hall.tried = "-{}-{}-{}-{}".format(*card_values(ann.view["cards"]))
            other.act("answer", text=hall.tried)
            ann.act("answer", text=solve(card_values(ann.view["cards"])))
        else:
            ann.act("pass")
            other.act("pass")
    return hall


def rows_of(run):
    return list(csv.DictReader(io.StringIO(run.stdout.lstrip("\ufeff"))))


def test_the_sheet_has_a_row_for_each_player_and_round_and_no_formula(commands, lesson):
    rows = rows_of(commands.run("history", "--csv", "--since", "today"))
    did = [(row["round"], row["outcome"], row["wrong_answers"]) for row in rows]
    assert did == [
        ("1", "solved", "0"),
        ("2", "passed", "0"),
        ("1", "beaten", "1"),
        ("2", "passed", "0"),
    ]
    assert rows[2]["name"] == "'=1+1;'@x,\"李\""
    assert rows[2]["tried"] == f"'{lesson.tried}"
    assert rows_of(commands.run("history", "--csv", "--player", " aNN")) == rows[:2]
    assert rows_of(commands.run("history", "--csv", "--hall", lesson.address)) == rows
    assert rows_of(commands.run("history", "--csv", "--since", "2999/1/2")) == []


def test_a_hall_and_its_folder_tell_the_same(commands, lesson):
    (game,) = json.loads(commands.run("history", "--json").stdout)
    for command in (["history"], ["leaderboard"], ["replay", game["id"].lower()]):
        here = commands.run(*command, "--json")
        assert json.loads(here.stdout)
        assert commands.run(*command, "--json", "--hall", lesson.address).stdout == here.stdout
    ratings = json.loads(commands.run("leaderboard", "24", "--json").stdout)
    assert [(each["name"], each["wins"]) for each in ratings] == [("Ann", 1), (FORMULA, 0)]
    steps = commands.run("replay", game["id"], input="next\nnext\nback\n").stdout
    assert steps.count("Step 2 of") == 2
    assert f"tried {lesson.tried}" in steps
    assert "Game over: Ann wins" in steps


def test_a_file_has_the_same_rows_as_csv(commands, lesson, tmp_path):
    printed = commands.run("history", "--csv")
    for name in ("class.csv", "class.xlsx"):
        run = commands.run("history", "--output", name, cwd=tmp_path)
        assert (run.stdout, run.stderr) == (f"{name} has 1 game.\n", "")
    assert (tmp_path / "class.csv").read_text("utf-8") == printed.stdout
    head, *rows = openpyxl.load_workbook(tmp_path / "class.xlsx").active.values
    assert list(head) == list(rows_of(printed)[0])
    third = dict(zip(head, rows[2], strict=True))
    assert (third["name"], third["tried"], third["round"]) == (FORMULA, lesson.tried, 1)
    assert str(third["ended"]) == rows_of(printed)[2]["ended"]


@pytest.mark.parametrize(
    ("flags", "told"),
    [
        ("--output class.xls", ".xlsx or .csv"),
        ("--output no/class.csv", "There is no folder no"),
        ("--output class.csv --json", "not both"),
        ("--output class.xlsx --csv", "Leave out --csv"),
        ("--since 03/04/2026", "ambiguous"),
    ],
)
def test_a_mistake_is_named_and_writes_nothing(commands, tmp_path, flags, told):
    run = commands.run("history", *flags.split(), cwd=tmp_path)
    (line,) = run.stderr.splitlines()
    assert (told in line, run.returncode > 0, list(tmp_path.glob("*class*"))) == (True, True, [])


def test_running_games_are_said_to_be_left_out_but_not_in_the_output(commands):
    hall = commands.serve()
    seat_together([commands.client(hall, "İpek")], "twenty-four")
    said = "1 game is still running or paused, so it is left out.\n"
    for flags in ([], ["--hall", hall.address, "--player", "ipek"]):
        run = commands.run("history", "--json", *flags)
        assert (run.stdout, run.stderr) == ("[]\n", said)
    assert commands.run("history", "--player", "Ann").stderr == ""


def test_the_sheet_counts_each_players_hints_in_each_round(commands, lesson):
    record = json.loads(commands.run("replay", "1", "--json").stdout)
    last = len(record["moves"]) - 1
    record["hints"] = [{"move": last, "seat": 1}]
    assert [row[-1] for row in sheet_rows(record, None)] == [0, 0, 0, 1]
    del record["hints"]  # as from a hall of the first release
    assert [row[-1] for row in sheet_rows(record, None)] == [0, 0, 0, 0]


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="there is no /dev/full")
def test_csv_that_is_sent_to_a_full_disk_says_so():
    with open("/dev/full", "wb") as full:
        run = subprocess.run([*CARDHALL, "history", "--csv"], stdout=full, stderr=subprocess.PIPE)
    assert run.stderr == b"The sheet cannot be written whole (No space left on device).\n"
