"""The flags and kinds of argument that several commands share."""

import functools
from collections.abc import Callable
from typing import Any

import click

from ..engine import GAMES, find_game
from ..engine.game import LEVELS, Game, Refused

Command = Callable[..., Any]


class GameName(click.ParamType[type[Game]]):
    name = "game"

    def convert(self, value: Any, param: Any, ctx: Any) -> type[Game]:
        try:
            return value if value in GAMES.values() else find_game(value)
        except Refused as refusal:
            raise click.UsageError(refusal.message) from None


GAME = GameName()
LEVEL = click.Choice(LEVELS, case_sensitive=False)


def flags(*decorators: Callable[[Command], Command]) -> Callable[[Command], Command]:
    """Several flags as one decorator."""
    return lambda command: functools.reduce(lambda c, add: add(c), reversed(decorators), command)


_OPTIONS: dict[str, tuple[type, str, str]] = {
    "difficulty": (str, "WORD", "24 Points: easy (no clock), medium (300 s) or hard (90 s)."),
    "mode": (str, "WORD", "24 Points: race or turns."),
    "deal": (str, "WORD", "24 Points: solvable or any."),
    "seconds": (float, "N", "The clock; 0 for none."),
    "rounds": (int, "N", "24 Points: fewer rounds than 13."),
    "top": (int, "N", "24 Points: 10 leaves out the court cards."),
}


def game_options(command: Command) -> Command:
    """Add a flag for each option of a game, and pass those that were given as `options`."""

    @functools.wraps(command)
    def gathered(**given: Any) -> Any:
        options = {name: value for name in _OPTIONS if (value := given.pop(name)) is not None}
        return command(options=options, **given)

    each = [
        click.option(f"--{name}", type=kind, metavar=shown, help=text)
        for name, (kind, shown, text) in _OPTIONS.items()
    ]
    return flags(*each)(gathered)
