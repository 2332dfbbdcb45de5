"""The flags of options are made from the games that are registered."""

from typing import Annotated, Literal, TypedDict

import click
import pytest
from click.testing import CliRunner

from cardhall.cli.flags import game_option_flags
from cardhall.engine.options import Option
from cardhall.engine.quick_match.rules import QuickMatch
from cardhall.engine.registry import GAMES, default_seats
from cardhall.language import Phrase


class Options(TypedDict):
    wild_cards: Annotated[int, Option(Phrase("Wild cards"), Phrase("How many."), 0, {})]
    top: Annotated[Literal["ace", "king"], Option(Phrase("Top"), Phrase("Who wins."), "ace", {})]


class Crowd(QuickMatch):
    name = "crowd"
    seat_counts = range(3, 7)
    types = QuickMatch.types._replace(options=Options)


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("--wild-cards 2 --seconds 1.5", {"wild_cards": 2, "seconds": 1.5}),
        ("--top king", {"top": "king"}),
        ("--top 10", {"top": 10}),
    ],
)
def test_another_game_brings_its_flags_and_may_share_one(monkeypatch, typed, read):
    monkeypatch.setitem(GAMES, Crowd.name, Crowd)
    command = click.command("play")(game_option_flags(lambda options: options))
    assert CliRunner().invoke(command, typed, standalone_mode=False).return_value == read


def test_bots_fill_the_smallest_table_that_has_an_opponent():
    assert default_seats(GAMES["twenty-four"]) == 2
    assert default_seats(Crowd) == 3
