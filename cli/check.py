"""The command `check`."""

import click

from ..language import Phrase
from .help import command, flag


@command(
    Phrase("Play a game's file at random, and report its first fault."),
    Phrase("FILE may also be the name of a game."),
)
@click.argument("file")
@flag(
    "--games",
    type=click.IntRange(min=1),
    default=10,
    metavar="N",
    help=Phrase("How many games to play (10)."),
)
@flag("--seed", type=click.IntRange(min=0), metavar="N", help=Phrase("Play only this game."))
def check(file: str, games: int, seed: int | None) -> None:
    from ..launch.check import run_check

    is_sound = run_check(file, range(1, games + 1) if seed is None else [seed])
    click.get_current_context().exit(0 if is_sound else 1)
