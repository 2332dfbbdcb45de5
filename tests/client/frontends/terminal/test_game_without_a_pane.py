"""A game that has only a presenter is drawn from its words."""

import sys
from pathlib import Path

from support.players import assert_borders_are_straight
from support.terminal import ENTER, Terminal

TOYS = Path(__file__).parents[3] / "toy"


def test_its_moves_are_typed_into_a_field(programs):
    command = [sys.executable, "-P", "-m", "pebbles", "play", "pebbles", "--name", "Ann"]
    ann = programs.keep(Terminal([*command, "--heap", 1, "--seed", 1], PYTHONPATH=str(TOYS)))
    ann.wait_for(r"(?s)pebbles? \w+ left.*Moves: 1 or 2.*Your turn")
    assert_borders_are_straight(ann)
    for typed, shown in [("three", "Type 1 or 2"), ("hint", "multiple of three")]:
        ann.press(typed + ENTER)
        ann.wait_for(shown)
    ann.press(f"1{ENTER}")
    ann.wait_for(r"(?s)You: 1 grabbed.*Game over|Game over.*You: 1 grabbed")
