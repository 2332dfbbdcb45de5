"""`cardhall lesson` and `cardhall tournament`."""

from typing import Any

import click

from ...engine.game import Game, Options
from ...engine.registry import GAMES, most_seats
from ...language import Phrase, tr
from ...protocol.text import check_name
from ..flags import (
    GAME,
    TEXT,
    WHICH_GAME,
    Hosting,
    Look,
    Number,
    flags,
    game_options,
    hosting_flags,
    look_flags,
    name_flag,
)
from ..wording.help import command, flag

meet_flags = flags(
    flag(
        "--class",
        "class_",
        type=TEXT,
        metavar="NAME",
        help=Phrase("Such as 5b, to follow its progress."),
    ),
    flag("--roster", metavar="FILE", help=Phrase("The class list: .xlsx, .csv or .txt.")),
    flag(
        "--minutes",
        type=Number(0, 600, min_open=True),
        metavar="N",
        help=Phrase("End it after so many minutes."),
    ),
)


@command(Phrase("Run a lesson: every pupil solves the same hands."))
@click.argument("game", type=GAME, required=False)
@meet_flags
@flag(
    "--pace",
    type=click.Choice(["own", "together"], case_sensitive=False),
    metavar="WORD",
    help=Phrase("own (by default), or together: one hand at a time for all."),
)
@flag("--hints", is_flag=True, help=Phrase("Let pupils ask for hints, which are counted."))
@name_flag
@game_options
@hosting_flags
@look_flags
def lesson(game: type[Game] | None, name: str | None, **wishes: Any) -> None:
    game = game or next(each for each in GAMES.values() if 1 in each.seat_counts)
    if 1 not in game.seat_counts:
        raise click.UsageError(
            tr("{game} cannot be played alone: try cardhall tournament.", game=game.title)
        )
    _run(game, name or tr("Teacher"), format="lesson", **wishes)


@command(Phrase("Run a tournament, for people and bots."), WHICH_GAME)
@click.argument("game", type=GAME)
@flag("--games", type=click.IntRange(1, 20), metavar="N", help=Phrase("Games for each (5)."))
@flag(
    "--table", type=click.IntRange(2, most_seats()), metavar="N", help=Phrase("Seats a table (2).")
)
@meet_flags
@name_flag
@game_options
@hosting_flags
@look_flags
def tournament(game: type[Game], name: str | None, **wishes: Any) -> None:
    _run(game, name or tr("Organiser"), format="tournament", **wishes)


def _run(
    game: type[Game],
    name: str,
    options: Options,
    class_: str | None,
    roster: str | None,
    hosting: Hosting,
    look: Look,
    **fields: Any,
) -> None:
    from ...client.roster_file import read_roster_file
    from ..console import Console
    from ..hosting.host import host_hall
    from ..meets.rosters import shown_and_accepted
    from ..running import on_console

    # Mistakes are told before anything opens.
    name = check_name(name)
    game.fill_options(options)
    pupils = None if roster is None else read_roster_file(roster, class_)
    fields |= {"game": game.name, "options": options, "class": class_, "title": hosting.title}
    fields["roster"] = pupils and pupils.names

    async def run(console: Console) -> None:
        if pupils and not await shown_and_accepted(console, pupils):
            return
        if parting := await host_hall(console, name, hosting, fields):
            click.echo(parting)

    on_console(look, run)
