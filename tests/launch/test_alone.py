"""Playing alone, from the command line: today's hands, practice, history and progress."""

import json
import re

from support import players
from support.terminal import CTRL_C, cardhall


def test_todays_hands_end_with_a_line_to_share_and_come_into_the_menus_history(commands):
    played = commands.run("daily", input="draw\npass\n" * 5 + "leave\n")
    assert played.returncode == 0, played
    assert re.search(r"cardhall, 24 Points, [\d-]+: ----- in", commands.run("daily").stdout)
    looked = commands.run(input="history\nback\nprogress\n").stdout
    assert re.search(r"(?s)24 Points.*: Player 0.*The progress of Player.*-----", looked)


def test_looking_back_leaves_an_unfinished_game_as_it_is(commands, home):
    commands.run("play", "24", "--difficulty", "hard", input="draw\nquit\n")
    before = (home / "play/cardhall.db").read_bytes()
    assert "The progress of" in commands.run(input="progress\n").stdout
    assert (home / "play/cardhall.db").read_bytes() == before
    assert "would end your unfinished game" in commands.run("daily", input="no\n").stdout
    assert "still running" in commands.run("history").stderr


def test_one_can_look_back_beside_a_game_in_another_terminal(programs, commands):
    programs.start("play", "24", "--name", "Ann").wait_for("(?i)draw")
    assert "The progress of Ann" in commands.run("--name", "Ann", input="progress\n").stdout


def test_practice_keeps_to_its_flags_and_its_best_streak_lasts(programs, home):
    flags = ["--operations", "Add subtract", "--top", 10, "--stars", "rising"]
    child = cardhall(programs, "practice", *flags)
    assert not {card[0] for card in players.cards_to_solve(child)} & set("JQK")
    players.type_the_answer(child)
    child.wait_for("(?i)streak:? 1")
    child.press(CTRL_C)
    assert child.finish() == 0
    assert json.loads((home / "streak.json").read_text()) == 1
    cardhall(programs, "practice").wait_for("(?i)best:? 1")


def test_the_full_screens_menu_is_grouped(programs):
    menu = cardhall(programs, "--name", "Ann")
    menu.wait_for(
        "(?s)On this computer.*Today's hands.*With others.*Run a lesson.*Look back.*Progress"
    )
