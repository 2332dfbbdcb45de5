"""The commands of a teacher: `lesson`, `tournament`, `report` and `forget`."""

import json
from pathlib import Path
from typing import Any

import click

from ..engine.game import Game
from ..engine.registry import GAMES, max_seats
from ..language import Phrase, tr
from .flags import (
    GAME,
    TEXT,
    WHICH_GAME,
    Number,
    data_flag,
    display_flags,
    flags,
    game_options,
    hosting_flags,
    name_flag,
)
from .help import command, flag
from .record import check_one_form, output_flag, source_flags

# JOINED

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
@display_flags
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
    "--table", type=click.IntRange(2, max_seats()), metavar="N", help=Phrase("Seats a table (2).")
)
@meet_flags
@name_flag
@game_options
@hosting_flags
@display_flags
def tournament(game: type[Game], name: str | None, **wishes: Any) -> None:
    _run(game, name or tr("Organiser"), format="tournament", **wishes)


def _run(game: type[Game], name: str, **wishes: Any) -> None:
    from ..launch.hosting.host import run_meet

    if reminder := run_meet(game, name, **wishes):
        click.echo(reminder)


# JOINED


@command(
    Phrase("Give the marks of a lesson or a tournament."),
    Phrase("MEET is its code or its id; without it, the latest."),
)
@click.argument("meet", type=TEXT, required=False)
@flag("--class", "class_", type=TEXT, metavar="NAME", help=Phrase("That class's progress instead."))
@flag("--list", "as_list", is_flag=True, help=Phrase("List the lessons and tournaments instead."))
@output_flag(Phrase("Write a .xlsx with every table, or a .csv with one."))
@flag("--csv", "as_csv", is_flag=True, help=Phrase("Print one table as CSV."))
@flag(
    "--rows",
    type=click.Choice(["pupils", "hands", "answers", "tries", "lessons"], case_sensitive=False),
    metavar="WORD",
    help=Phrase("Which table: pupils, hands, answers or tries; for a class also lessons."),
)
@source_flags
def report(
    meet: str | None,
    class_: str | None,
    as_list: bool,
    output: Path | None,
    as_csv: bool,
    rows: str | None,
    as_json: bool,
    **source: Any,
) -> None:
    from ..launch.record.reports import Asked, found_in, show, write

    check_one_form(as_json, as_csv, output)
    if meet and (class_ or as_list):
        raise click.UsageError(tr("Leave out {meet} to use --class or --list.", meet=meet))
    found = found_in(Asked(meet, class_, as_list), **source)
    if as_json:
        click.echo(json.dumps(found.data))
    elif as_csv or output:
        write(found, rows, output)
    else:
        show(found, rows)
    if found.unfinished:
        click.echo(tr("It has not ended yet: these are the marks so far."), err=True)


@command(
    Phrase("Erase a pupil, or a whole class, from the record."),
    Phrase("NAME is the pupil's full name. The hall must be closed."),
)
@click.argument("words", metavar="[NAME]", type=TEXT, nargs=-1)
@flag("--class", "class_", type=TEXT, metavar="NAME", help=Phrase("This class, or only in it."))
@flag("--yes", is_flag=True, help=Phrase("Do not ask first."))
@data_flag
def forget(words: tuple[str, ...], class_: str | None, yes: bool, data: Path | None) -> None:
    from ..launch.record.reports import erase

    name = " ".join(words).strip()
    # A script's empty variable must not turn one pupil into the whole class.
    if not (name if words else class_ and class_.strip()):
        raise click.UsageError(tr("Say whom to forget: a pupil's name, or --class and a class."))
    erase(data, name or None, class_, yes)
