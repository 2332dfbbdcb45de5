"""The command `worksheet`."""

import os
from pathlib import Path
from typing import Any

import click

from ..classroom import meet_form
from ..engine.game import Game
from ..language import Phrase, tr
from .flags import GAME, TEXT, data_flag, game_option_flags, hand_flags
from .help import command, flag


def _check_name(context: click.Context, _: object, file: Path) -> Path:
    if file.suffix.lower() not in (".html", ".htm"):
        raise click.BadParameter(tr("end the file's name in .html; a browser prints it."))
    return Path(os.path.expanduser(file))  # Windows' shells do not expand ~


@command(Phrase("Write a sheet of hands to print, with a key."))
@click.argument("game", type=GAME, required=False)
@flag(
    "--output",
    type=click.Path(dir_okay=False, readable=False, path_type=Path),
    required=True,
    callback=_check_name,
    metavar="FILE",
    help=Phrase("The .html file to write."),
)
@flag(
    "--class",
    "class_",
    type=TEXT,
    metavar="NAME",
    help=Phrase("With --levels, each of its pupils gets a sheet at their level."),
)
@flag("--title", type=TEXT, help=Phrase("A line under the heading."))
@flag("--seed", type=TEXT, help=Phrase("The same hands every time."))
@hand_flags
@game_option_flags
@data_flag
def worksheet(
    game: type[Game] | None,
    output: Path,
    class_: str | None,
    seed: str | None,
    chosen_hands: dict[str, Any],
    data: Path | None,
    **fields: Any,
) -> None:
    from ..launch.record.worksheet import save_worksheet

    if game and game is not meet_form.lesson_game():
        raise click.UsageError(tr("The hands of {game} cannot be chosen.", game=game.title))
    save_worksheet(output, {"class": class_, **fields, **chosen_hands}, data, seed)
