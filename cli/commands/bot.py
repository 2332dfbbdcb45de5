"""`cardhall bot` and `cardhall demo`."""

from typing import Any

import click

from ...client.bots.table_size import usual_seats
from ...engine.game import Game, Options
from ...engine.registry import most_seats
from ...language import tr
from ..flags import (
    GAME,
    LEVEL,
    TEXT,
    Look,
    accept_key_flag,
    game_options,
    game_words,
    look_flags,
    password_flag,
    room_flag,
    room_password_flag,
)


@click.command()
@click.argument("address", metavar="HOST[:PORT]")
@room_flag
@click.option("--game", type=GAME, help="Find an open table of this game, or open one.")
@click.option("--name", type=TEXT, help="By default, the level or the strategy's name.")
@click.option("--level", type=LEVEL, help="How well it plays (normal).")
@click.option("--strategy", metavar="S", help="Your own: FILE.py:FUNCTION or exec:COMMAND.")
@click.option("--games", type=click.IntRange(1), metavar="N", help="Exit after so many games.")
@click.option("--count", type=click.IntRange(1, 1000), default=1, metavar="N", help="So many bots.")
@click.option(
    "--seats",
    type=click.IntRange(1, most_seats()),
    default=2,
    metavar="N",
    help="As the owner, start once so many are filled (2).",
)
@password_flag
@room_password_flag
@accept_key_flag
@game_options
def bot(game: type[Game] | None, **orders: Any) -> None:
    """Send headless bots to a hall."""
    from ..bots import send_bots
    from ..running import headless

    if not (game or orders["room"]):
        raise click.UsageError(
            tr("Say where to play: --room CODE, or --game {games}.", games=game_words())
        )
    if orders["level"] and orders["strategy"]:
        raise click.UsageError(tr("Give --level or --strategy, not both."))
    if (
        game
        and click.get_current_context().get_parameter_source("seats")
        == click.ParameterSource.DEFAULT
    ):
        orders["seats"] = usual_seats(game)
    headless(send_bots(game=game and game.name, **orders), interrupted=130)


@click.command()
@click.argument("game", type=GAME, required=False)
@game_options
@look_flags
def demo(look: Look, game: type[Game] | None, options: Options) -> None:
    """Watch bots play each game through a real hall."""
    from ..demo import show_games
    from ..running import headless

    headless(show_games(game, options), interrupted=130)
