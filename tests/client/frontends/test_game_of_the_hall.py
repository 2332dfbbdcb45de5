"""Real terminals play a plug-in that only the hall has."""

import os
import re
import shutil
from pathlib import Path

import pytest

from support.players import assert_borders_are_straight
from support.terminal import ENTER, F1, RIGHT, cardhall

AUCTION = Path(__file__).parents[2] / "toy" / "auction.py"


@pytest.mark.long
def test_it_is_set_up_played_and_replayed_without_its_rules(programs, commands, tmp_path):
    (games := tmp_path / "host" / "games").mkdir(parents=True)
    shutil.copy(AUCTION, games)
    hall = programs.serve(env={**os.environ, "CARDHALL_HOME": str(games.parent)})
    assert "no such game" in commands.run("play", "auction").stderr

    ann = programs.start("join", hall.address, "--name", "Ann")
    ann.type("create auction double on done")
    code = ann.wait_for(r"The Auction in room (\w+) \(a minute a move, all twice\): offer the")[1]
    bob = cardhall(programs, "join", hall.address, "--name", "Bob", "--room", code, size=(60, 18))
    bob.wait_for("Waiting for Ann to start")
    bob.press(F1)
    bob.wait_for("Both count against")
    bob.press(" ")

    ann.type("start", "/share", "bid 14", "share", "1")
    ann.wait_for(r"(?s)Bid 0, .* or Bid 13(.*not one of your moves){2}.*Ann bid 0.*Ann offered")
    bob.wait_for("Has bid 0")
    bob.click(r"\[ ?(13) ?\]")
    bob.wait_for("Bob bid 13")
    bob.press(RIGHT + " ")
    bob.wait_for("Esc cancel")
    assert_borders_are_straight(bob)
    bob.press(ENTER)
    bob.wait_for(r"(?s)Game over: won by Ann.*this computer.*does not have the game")
    scores = ann.wait_for(r"You: (\d+) points\nBob: (\d+) points")

    ann.type("review", "leave", "leaderboard", "history", "1")
    ann.end_input()
    ann.finish()
    assert re.search(
        rf"(?s)Bob: {scores[2]} points.*The Auction +rating.*"
        rf"The Auction \S+ Ann {scores[1]} \(won\), Bob {scores[2]}",
        ann.output,
    ), ann.output
    listed = commands.run("history", "--hall", hall.address).stdout
    assert f"The Auction  Ann {scores[1]} (won), Bob {scores[2]}" in listed
    replay = commands.run("replay", listed.split()[0], "--hall", hall.address, input="\n" * 9)
    for shown in (ann.output, replay.stdout):
        assert re.search(r"(?s)The game starts.*Bob: \w+ \w+ \w+.*Bob bid 13.*won by Ann", shown)
