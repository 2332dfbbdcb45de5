"""`cardhall report` and `cardhall forget`."""

import json
from pathlib import Path
from typing import Any

import click

from ...language import Phrase, tr
from ..flags import TEXT, data_flag
from ..wording.help import command, flag
from .record import check_one_form, output_flag, source_flags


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
    from ..meets.reports import Asked, found_in, show, write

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
    from ..meets.forgetting import erase

    name = " ".join(words).strip()
    # A script's empty variable must not turn one pupil into the whole class.
    if not (name if words else class_ and class_.strip()):
        raise click.UsageError(tr("Say whom to forget: a pupil's name, or --class and a class."))
    erase(data, name or None, class_, yes)
