"""The commands for bots: `bot`, `demo` and `arena`."""

import json
import os
import sys
from glob import glob
from pathlib import Path
from typing import Any

import click

from ..client.bots.arena.schedule import Entry, Schedule, read_entry
from ..engine.game import LEVELS, Game, Options
from ..engine.registry import default_seats, max_seats
from ..language import Phrase, join_or, tr, tr_count
from ..protocol.text import strip_controls
from .flags import (
    FOLDER,
    GAME,
    LEVEL,
    TEXT,
    DisplayOptions,
    accept_key_flag,
    display_flags,
    game_options,
    game_words,
    json_flag,
    password_flag,
    room_flag,
    room_password_flag,
)
from .help import command, flag

# JOINED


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
    type=click.IntRange(1, max_seats()),
    default=2,
    metavar="N",
    help=Phrase("As the owner, start once so many are filled (2)."),
)
@password_flag
@room_password_flag
@accept_key_flag
@game_options
def bot(game: type[Game] | None, **orders: Any) -> None:
    from ..launch.bots import send_bots
    from ..launch.console import run_headless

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
        orders["seats"] = default_seats(game)
    run_headless(send_bots(game=game and game.name, **orders), interrupted=130)


@command(Phrase("Watch bots play each game through a real hall."))
@click.argument("game", type=GAME, required=False)
@flag("--lesson", is_flag=True, help=Phrase("A short lesson instead, with bots as the class."))
@game_options
@display_flags
def demo(display: DisplayOptions, game: type[Game] | None, lesson: bool, options: Options) -> None:
    from ..launch.console import run_headless, run_on_console
    from ..launch.demo import show_games

    if not lesson:
        return run_headless(show_games(game, options), interrupted=130)
    from ..launch.demo import show_lesson

    if game and 1 not in game.seat_counts:
        raise click.UsageError(
            tr("{game} cannot be played alone: try cardhall tournament.", game=game.title)
        )
    return run_on_console(display, lambda console: show_lesson(console, options))


# JOINED

COUNT = click.IntRange(min=1)


def _results_file(context: click.Context, _: object, file: Path | None) -> Path | None:
    if file is None:
        return None
    if file.suffix.lower() not in (".csv", ".xlsx", ".json"):
        raise click.BadParameter(tr("end the file's name in .xlsx, .csv or .json."))
    return Path(os.path.expanduser(file))


@command(
    Phrase("Play bots against each other, and give their win rates."),
    Phrase("Each PLAYER is easy, normal, expert, FILE.py:FUNCTION or exec:COMMAND."),
    Phrase("NAME= before a PLAYER gives it a name."),
)
@click.argument("game", type=GAME)
@click.argument("players", metavar="PLAYER...", nargs=-1, required=True)
@flag("--games", type=COUNT, default=1000, metavar="N", help=Phrase("Games in all (1000)."))
@flag("--seats", type=COUNT, metavar="N", help=Phrase("With more players than seats: a contest."))
@flag("--seed", metavar="S", help=Phrase("The same seed gives the same results."))
@flag("--move-time", default=1.0, metavar="S", help=Phrase("A strategy's seconds a move (1)."))
@flag("--jobs", type=COUNT, metavar="N", help=Phrase("Cores to play on (all)."))
@flag("--keep-going", is_flag=True, help=Phrase("Drop an entry that cannot load or keeps hanging."))
@flag("--save", type=FOLDER, metavar="DIR", help=Phrase("Keep some lost and faulted games here."))
@flag(
    "--output",
    type=click.Path(dir_okay=False, readable=False, path_type=Path),
    callback=_results_file,
    metavar="FILE",
    help=Phrase("Also write the results to a .xlsx, .csv or .json file."),
)
@json_flag
@game_options
def arena(
    game: type[Game],
    players: tuple[str, ...],
    games: int,
    seats: int | None,
    seed: str | None,
    move_time: float,
    jobs: int | None,
    keep_going: bool,
    save: Path | None,
    output: Path | None,
    as_json: bool,
    options: Options,
) -> None:
    from ..client.bots.arena import results
    from ..client.bots.arena import results as tables
    from ..client.bots.arena.contest import Contest
    from ..client.bots.arena.saved import LOSSES_KEPT, SavedGames

    players = _expanded(players) if sys.platform == "win32" else players
    if not move_time > 0:
        raise click.UsageError(tr("--move-time must be more than 0 seconds."))
    schedule = Schedule(
        game=game,
        options=game.fill_options(options),
        entries=_entries(players),
        seats=_seats(game, len(players), seats),
        games=games,
        seed=os.urandom(4).hex() if seed is None else seed,
        move_time=move_time,
        losses_kept=LOSSES_KEPT if save else 0,
    )
    if len(players) > schedule.seats and games < schedule.games_a_deal:
        raise click.UsageError(
            tr("This contest needs --games {games} or more.", games=schedule.games_a_deal)
        )
    shelf = SavedGames(save)
    # Not only after the last game, and not before --save has made its folder.
    if output and not os.path.isdir(output.parent):
        raise click.UsageError(
            tr("There is no folder {folder}: make it, or check --output.", folder=output.parent)
        )
    played = Contest(jobs, keep_going, shelf).run(schedule)
    click.echo(json.dumps(results.as_json(played)) if as_json else tables.as_text(played))
    if output:
        results.write(played, output)
    if save:
        shelf.put_losses(played.schedule)
        saved = tr_count(
            "{count} game is saved in {folder}: step through it with cardhall replay FILE.",
            "{count} games are saved in {folder}: step through one with cardhall replay FILE.",
            len(shelf.files),
            folder=save,
        )
        click.echo(strip_controls(saved), err=True)


def _expanded(players: tuple[str, ...]) -> tuple[str, ...]:
    """entries/*.py, as other systems' shells would have given it."""
    return tuple(
        each for name in players for each in sorted(glob(os.path.expanduser(name))) or [name]
    )


def _entries(players: tuple[str, ...]) -> tuple[Entry, ...]:
    entries = tuple(map(read_entry, players))
    names = [entry.name for entry in entries]
    for typed, (strategy, name) in zip(players, entries, strict=True):
        if strategy not in LEVELS and ":" not in strategy and not strategy.lower().endswith(".py"):
            kinds = join_or([*LEVELS, "FILE.py:FUNCTION", "exec:COMMAND"])
            raise click.UsageError(
                tr("{name!r} is no player: write {kinds}.", name=typed, kinds=kinds)
            )
        if name and names.count(name) > 1:
            raise click.UsageError(tr("Two entries are called {name}: rename one.", name=name))
    return entries


def _seats(game: type[Game], players: int, seats: int | None) -> int:
    """Unless it is said, all sit at one table if they fit, and otherwise at the smallest."""
    counts = game.seat_counts
    seats = seats or (players if players in counts else default_seats(game))
    if seats not in counts:
        raise click.UsageError(
            tr(
                "{game} has {fewest} to {most} seats, not {seats}.",
                game=game.title,
                fewest=counts[0],
                most=counts[-1],
                seats=seats,
            )
        )
    if players < seats:
        raise click.UsageError(
            tr("Name {seats} players for {seats} seats; a name may be repeated.", seats=seats)
        )
    return seats
