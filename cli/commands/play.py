"""`cardhall play` and `cardhall practice`."""

from typing import Any

import click

from ...engine.registry import most_seats
from ...protocol.text import check_name
from ..flags import (
    GAME,
    LEVEL,
    TEXT,
    Look,
    game_options,
    game_words,
    look_flags,
)


@click.command(help=f"Play on this machine. GAME is {game_words()}.")
@click.argument("game", type=GAME, required=False)
@click.option("--name", "names", type=TEXT, multiple=True, help="Repeat it to share the keyboard.")
@click.option(
    "--bots", type=click.IntRange(0, most_seats() - 1), metavar="N", help="How many bots join in."
)
@click.option("--level", type=LEVEL, help="How well they play (normal).")
@click.option("--seed", type=TEXT, help="The same deal every time.")
@game_options
@look_flags
def play(look: Look, names: tuple[str, ...], **wishes: Any) -> None:
    from ..playing.local import Wishes, play_here
    from ..running import on_screen

    wished = Wishes(names=[*map(check_name, names)], **wishes)
    on_screen(look, lambda frontend: play_here(frontend, wished))


@click.command()
@click.option("--stars", type=click.IntRange(1, 3), metavar="N", help="Only hands of this grade.")
@click.option("--seed", type=TEXT, help="The same hands every time.")
@look_flags
def practice(look: Look, stars: int | None, seed: str | None) -> None:
    """Practise 24 Points on endless hands."""
    from ..playing.menu import practise
    from ..running import on_screen

    on_screen(look, lambda frontend: practise(frontend, stars, seed))
