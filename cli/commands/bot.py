"""`cardhall bot` and `cardhall demo`."""

from typing import Any

import click

from ...client.bots.table_size import usual_seats
from ...engine.game import Game, Options
from ...engine.registry import most_seats
from ...language import Phrase, tr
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
from ..wording.help import command, flag


@command(Phrase("Send headless bots to a hall."))
@click.argument("address", metavar="HOST[:PORT]")
@room_flag
@flag("--game", type=GAME, help=Phrase("Find an open table of this game, or open one."))
@flag("--name", type=TEXT, help=Phrase("By default, the level or the strategy's name."))
@flag(
    "--level",
    type=LEVEL,
    metavar="LEVEL",
    help=Phrase("How well it plays: easy, normal (by default) or expert."),
)
@flag("--strategy", metavar="S", help=Phrase("Your own: FILE.py:FUNCTION or exec:COMMAND."))
@flag("--games", type=click.IntRange(1), metavar="N", help=Phrase("Exit after so many games."))
@flag("--count", type=click.IntRange(1, 1000), default=1, metavar="N", help=Phrase("So many bots."))
@flag(
    "--seats",
    type=click.IntRange(1, most_seats()),
    default=2,
    metavar="N",
    help=Phrase("As the owner, start once so many are filled (2)."),
)
@password_flag
@room_password_flag
@accept_key_flag
@game_options
def bot(game: type[Game] | None, **orders: Any) -> None:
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


@command(Phrase("Watch bots play each game through a real hall."))
@click.argument("game", type=GAME, required=False)
@flag("--lesson", is_flag=True, help=Phrase("A short lesson instead, with bots as the class."))
@game_options
@look_flags
def demo(look: Look, game: type[Game] | None, lesson: bool, options: Options) -> None:
    from ..demo import show_games
    from ..running import headless, on_console

    if not lesson:
        return headless(show_games(game, options), interrupted=130)
    from ..meets.demo import show_lesson

    if game and 1 not in game.seat_counts:
        raise click.UsageError(
            tr("{game} cannot be played alone: try cardhall tournament.", game=game.title)
        )
    return on_console(look, lambda console: show_lesson(console, options))
