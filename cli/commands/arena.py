"""`cardhall arena`: find out how good a bot is."""

import json
import os
import sys
from contextlib import closing
from glob import glob
from typing import TYPE_CHECKING

import click

from ...client.bots.arena.schedule import Schedule
from ...client.bots.table_size import usual_seats
from ...engine.game import LEVELS, Game, Options
from ...language import any_of, tr, tr_count
from ..flags import GAME, game_options, json_flag

if TYPE_CHECKING:
    from ...client.bots.arena.standings import Standings

COUNT = click.IntRange(min=1)
MOST_REPORTS = 5  # different faults of one player


@click.command()
@click.argument("game", type=GAME)
@click.argument("players", metavar="PLAYER...", nargs=-1, required=True)
@click.option("--games", type=COUNT, default=1000, metavar="N", help="Games in all (1000).")
@click.option("--seats", type=COUNT, metavar="N", help="With more players than seats: a contest.")
@click.option("--seed", metavar="S", help="The same seed gives the same results.")
@click.option("--move-time", default=1.0, metavar="S", help="A strategy's seconds a move (1).")
@click.option("--jobs", type=COUNT, metavar="N", help="Cores to play on (all).")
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
    as_json: bool,
    options: Options,
) -> None:
    """Play bots against each other, and give their win rates.

    Each PLAYER is easy, normal, expert, FILE.py:FUNCTION or exec:COMMAND.
    """
    players = _expanded(players) if sys.platform == "win32" else players
    if not move_time > 0:
        raise click.UsageError(tr("--move-time must be more than 0 seconds."))
    schedule = Schedule(
        game=game,
        options=game.fill_options(options),
        players=tuple(map(_player, players)),
        seats=_seats(game, len(players), seats),
        games=games,
        seed=os.urandom(4).hex() if seed is None else seed,
        move_time=move_time,
    )
    if len(players) > schedule.seats and games < schedule.games_a_deal:
        raise click.UsageError(
            tr("This contest needs --games {games} or more.", games=schedule.games_a_deal)
        )
    standings = _play(schedule, jobs)
    if as_json:
        click.echo(json.dumps(standings.as_json()))
        return
    click.echo(f"{_heading(schedule, standings.unwon)}\n\n{standings.as_table()}")


def _heading(schedule: Schedule, unwon: int) -> str:
    fields = {"game": schedule.game.title, "seed": schedule.seed, "unwon": unwon}
    if unwon:
        return tr_count(
            "{game}: {count:,} game, {unwon:,} without a winner, --seed {seed}",
            "{game}: {count:,} games, {unwon:,} without a winner, --seed {seed}",
            schedule.games,
            **fields,
        )
    return tr_count(
        "{game}: {count:,} game, --seed {seed}",
        "{game}: {count:,} games, --seed {seed}",
        schedule.games,
        **fields,
    )


def _expanded(players: tuple[str, ...]) -> tuple[str, ...]:
    """entries/*.py, as other systems' shells would have given it."""
    return tuple(
        each for name in players for each in sorted(glob(os.path.expanduser(name))) or [name]
    )


def _player(name: str) -> str:
    if name.lower() in LEVELS:
        return name.lower()
    if ":" not in name and not name.lower().endswith(".py"):
        kinds = any_of([*LEVELS, "FILE.py:FUNCTION", "exec:COMMAND"])
        raise click.UsageError(tr("{name!r} is no player: write {kinds}.", name=name, kinds=kinds))
    return name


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


def _play(schedule: Schedule, jobs: int | None) -> "Standings":
    from ...client.bots.arena.pool import cores, outcomes
    from ...client.bots.arena.standings import Standings
    from ...client.bots.strategies.loading import StrategyError

    standings = Standings(schedule.players)
    reported = [set[str]() for _ in schedule.players]
    shown = sys.stderr.isatty()
    bar = click.progressbar(
        length=schedule.games,
        file=sys.stderr,
        hidden=not shown,
        show_pos=True,
        update_min_steps=schedule.games // 1000 or 1,
    )
    try:
        with bar, closing(outcomes(schedule, jobs or cores())) as results:
            for outcome in results:
                standings.add(outcome)
                for player, report in outcome.faults.items():
                    if report not in reported[player] and len(reported[player]) < MOST_REPORTS:
                        reported[player].add(report)
                        click.echo("\n" * shown + report, err=True)
                bar.update(1)
    except StrategyError as error:
        raise click.ClickException(str(error)) from None
    return standings
