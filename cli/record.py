"""The commands that read the record: `history`, `leaderboard` and `replay`."""

import json
import os
import sys
from collections.abc import Awaitable, Callable
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from ..engine.game import Game
from ..language import Phrase, tr, tr_count
from ..protocol import limits
from ..protocol.text import strip_controls
from .flags import (
    FOLDER,
    GAME,
    TEXT,
    DisplayOptions,
    accept_key_flag,
    display_flags,
    flags,
    json_flag,
    password_flag,
)
from .help import Decorator, command, flag

# JOINED

if TYPE_CHECKING:
    from ..launch.record.archive import Archive
    from ..protocol.messages import Summary

T = TypeVar("T")
LISTED = 20

source_flags = flags(
    flag("--hall", metavar="HOST[:PORT]", help=Phrase("Ask this hall, not this machine's files.")),
    flag("--data", type=FOLDER, metavar="DIR", help=Phrase("Read the hall that uses this folder.")),
    password_flag,
    accept_key_flag,
    json_flag,
)


def _since(context: click.Context, _: object, text: str | None) -> float | None:
    if text is None:
        return None
    from ..launch.record.dates import BadMoment, moment_of

    try:
        return moment_of(text, datetime.now())
    except BadMoment as problem:
        raise click.BadParameter(str(problem)) from None


def _sheet_file(context: click.Context, _: object, file: Path | None) -> Path | None:
    if file and file.suffix.lower() not in (".csv", ".xlsx"):
        raise click.BadParameter(tr("end the file's name in .xlsx or .csv."))
    # Windows' shells leave the ~ to us.
    return file and Path(os.path.expanduser(file))


def output_flag(help: Phrase) -> Decorator:
    file = click.Path(dir_okay=False, readable=False, path_type=Path)
    return flag("--output", type=file, callback=_sheet_file, metavar="FILE", help=help)


def check_one_form(as_json: bool, as_csv: bool, output: Path | None) -> None:
    if as_json and (as_csv or output):
        given = "--csv" if as_csv else "--output"
        raise click.UsageError(tr("Give {flag} or --json, not both.", flag=given))
    if as_csv and output and output.suffix.lower() != ".csv":
        raise click.UsageError(tr("Leave out --csv to write a workbook."))


@command(Phrase("List the games that have ended, the latest first."))
@flag("--since", callback=_since, metavar="WHEN", help=Phrase("2026-09-30, 14:00, today, 2h, 7d."))
@flag("--player", type=TEXT, metavar="NAME", help=Phrase("Only the games of this name or id."))
@flag(
    "--limit",
    type=click.IntRange(1),
    metavar="N",
    help=Phrase("The latest N: 20, or all with --since, --player, --csv or --output."),
)
@flag("--csv", "as_csv", is_flag=True, help=Phrase("A row for each player and round."))
@output_flag(Phrase("Write those rows to a .xlsx or .csv file."))
@source_flags
def history(
    since: float | None,
    player: str | None,
    limit: int | None,
    as_csv: bool,
    output: Path | None,
    as_json: bool,
    **source: Any,
) -> None:
    check_one_form(as_json, as_csv, output)
    as_sheet, filtered = as_csv or output, since is not None or player
    most = limit or (None if filtered or as_sheet else LISTED)

    async def report(archive: "Archive") -> None:
        # Asked first, so that a game that ends meanwhile is not missed in silence.
        running = await archive.still_running(player)
        games = await archive.history(since, player, most)
        if as_json:
            click.echo(json.dumps(games))
        elif as_sheet:
            await _write_sheet(archive, games, player, output)
        elif games:
            from ..client.app.records import summary_line

            click.echo(
                "\n".join(strip_controls(f"{game['id']:10} {summary_line(game)}") for game in games)
            )
        else:
            click.echo(
                tr("No such game has ended yet.") if filtered else tr("No game has ended yet.")
            )
        if running:
            left_out = tr_count(
                "{count} game is still running or paused, so it is left out.",
                "{count} games are still running or paused, so they are left out.",
                running,
            )
            click.echo(left_out, err=True)

    from_archive(report, **source)


async def _write_sheet(
    archive: "Archive", games: "list[Summary]", player: str | None, file: Path | None
) -> None:
    from ..launch.record.history import COLUMNS, rows_of
    from ..launch.record.output import sheet

    with sheet(file, "history", COLUMNS) as add:
        for game in reversed(games):
            for row in rows_of(await archive.record(game["id"]), player):
                add(row)
    if file:
        click.echo(
            strip_controls(
                tr_count(
                    "{file} has {count} game.", "{file} has {count} games.", len(games), file=file
                )
            )
        )


@command(Phrase("List the best-rated players."))
@click.argument("game", type=GAME, required=False)
@flag(
    "--limit",
    type=click.IntRange(1, limits.RECORDS_LISTED),
    default=LISTED,
    metavar="N",
    help=Phrase("The best N of each game (20)."),
)
@source_flags
def leaderboard(game: type[Game] | None, limit: int, as_json: bool, **source: Any) -> None:
    from ..client.app.records import leaderboard_lines

    ratings = from_archive(lambda archive: archive.leaderboard(game and game.name, limit), **source)
    lines = [json.dumps(ratings)] if as_json else map(strip_controls, leaderboard_lines(ratings))
    click.echo("\n".join(lines))


def from_archive(
    work: Callable[["Archive"], Awaitable[T]],
    hall: str | None,
    data: Path | None,
    password: str | None,
    accept_key: str | None,
) -> T:
    import asyncio

    from ..launch.record.archive import open_archive

    if hall and data:
        raise click.UsageError(tr("Give --hall or --data, not both."))

    async def run() -> T:
        async with open_archive(hall, data, password, accept_key) as archive:
            return await work(archive)

    return asyncio.run(run())


# JOINED

if TYPE_CHECKING:
    from ..client.bots.arena.saved import SavedGame

LARGEST_FILE = 4 << 20


@command(
    Phrase("Step through a game that has ended, with all cards shown."),
    Phrase("An ID is from history, and a FILE from the arena."),
)
@click.argument("name", metavar="ID|FILE", type=TEXT)
@flag(
    "--debug",
    metavar="STRATEGY",
    help=Phrase("Run it on the last view of a FILE, under a debugger."),
)
@source_flags
@display_flags
def replay(
    name: str, debug: str | None, as_json: bool, display: DisplayOptions, **source: Any
) -> None:
    if debug is not None and as_json:
        raise click.UsageError(tr("Give {flag} or --json, not both.", flag="--debug"))
    if debug is not None:
        from ..client.bots.arena import debugging

        debugging.order_sets_as_the_arena_does()
        sys.exit(0 if debugging.debug(_read(name), debug) else 1)
    elif _is_file(name):
        _replay_file(name, as_json, display)
    else:
        _replay_record(name, as_json, display, source)


def _is_file(name: str) -> bool:
    """A file that happens to be called 12 must not hide game 12."""
    return name.lower().endswith(".json") or (
        os.path.isfile(name) and not set(name).isdisjoint("./\\")
    )


def _replay_record(
    name: str, as_json: bool, display: DisplayOptions, source: dict[str, Any]
) -> None:
    record = from_archive(lambda archive: archive.record(name), **source)
    if as_json:
        click.echo(json.dumps(record))
        return
    from ..client.app.replays import moments_of
    from ..launch.console import run_on_screen

    title = tr("Replay of {record}", record=record["id"])
    run_on_screen(
        display, lambda frontend: frontend.replay(title, moments_of(record, frontend.symbols))
    )


def _replay_file(name: str, as_json: bool, display: DisplayOptions) -> None:
    saved = _read(name)
    if as_json:
        click.echo(saved.as_text(), nl=False)
        return
    from ..client.bots.arena.debugging import moments_of
    from ..launch.console import run_on_screen

    title = tr("Replay of {record}", record=Path(name).stem)
    run_on_screen(
        display, lambda frontend: frontend.replay(title, moments_of(saved, frontend.symbols))
    )


def _read(name: str) -> "SavedGame":
    from ..client.bots.arena.saved import BadFile, read_game

    try:
        with open(os.path.expanduser(name), "rb") as file:
            return read_game(file.read(LARGEST_FILE))
    except FileNotFoundError:
        sentence = tr("There is no file {file}: check its name.", file=name)
    except OSError as problem:
        sentence = tr("{file} cannot be read ({why}).", file=name, why=problem.strerror)
    except BadFile as problem:
        sentence = tr("{file} cannot be opened: {why}", file=name, why=problem)
    raise click.ClickException(sentence)
