"""`cardhall arena`: find out how good a bot is."""

import json
import os
import sys
from glob import glob
from pathlib import Path

import click

from ...client.bots.arena.entries import Entry, read_entry
from ...client.bots.arena.schedule import Schedule
from ...client.bots.table_size import usual_seats
from ...engine.game import LEVELS, Game, Options
from ...language import Phrase, any_of, tr, tr_count
from ...protocol.text import harmless
from ..flags import FOLDER, GAME, game_options, json_flag
from ..wording.help import command, flag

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
    from ..arena import results, tables
    from ..arena.contest import Contest
    from ..arena.shelf import LOSSES_KEPT, Shelf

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
    shelf = Shelf(save)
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
        click.echo(harmless(saved), err=True)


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
            kinds = any_of([*LEVELS, "FILE.py:FUNCTION", "exec:COMMAND"])
            raise click.UsageError(
                tr("{name!r} is no player: write {kinds}.", name=typed, kinds=kinds)
            )
        if name and names.count(name) > 1:
            raise click.UsageError(tr("Two entries are called {name}: rename one.", name=name))
    return entries


def _seats(game: type[Game], players: int, seats: int | None) -> int:
    """Unless it is said, all sit at one table if they fit, and otherwise at the smallest."""
    counts = game.seat_counts
    seats = seats or (players if players in counts else usual_seats(game))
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
