"""An arena's results: as text for people, and as JSON or a sheet for programs."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import click

from ....classroom.sheets import Cell, Table
from ....language import tr, tr_count
from ....protocol.text import strip_controls
from ...text import width_of
from .schedule import Entry, Schedule
from .standings import Standings

# JOINED

# Programs read these, so they are in English. A column for each opponent follows.
COLUMNS = (
    *("rank", "name", "strategy", "games", "wins", "win_rate", "low", "high", "faults"),
    *("dropped", "deals", "seed"),
)


class Dropped(NamedTuple):
    entry: Entry
    reason: str

    def __str__(self) -> str:
        return tr("{name} is dropped: {reason}", name=self.entry.name, reason=self.reason)


class Results(NamedTuple):
    """`schedule` has the entries that played to the end."""

    schedule: Schedule
    standings: Standings
    dropped: list[Dropped]


def as_json(results: Results) -> dict[str, Any]:
    schedule, standings, dropped = results
    return {
        "games": standings.games,
        "players": [_player(results, player) for player in range(len(standings.players))],
        "deals": schedule.deals,
        "seed": schedule.seed,
        "dropped": [
            {"name": entry.name, "strategy": entry.strategy, "reason": reason}
            for entry, reason in dropped
        ],
    }


def _player(results: Results, player: int) -> dict[str, Any]:
    schedule, standings, _ = results
    own = standings.players[player]
    meetings = [standings.against(player, other) for other in range(len(standings.players))]
    return {
        "name": own.name,
        "wins": own.wins,
        "win_rate": own.win_rate,
        "low": own.interval[0],
        "high": own.interval[1],
        "faults": own.faults,
        "strategy": schedule.entries[player].strategy,
        "games": own.games,
        "rank": standings.rank(player),
        "against": [met and {"games": met.games, "wins": met.wins} for met in meetings],
    }


def write(results: Results, file: Path) -> None:
    """As JSON, CSV or a workbook, by the end of its name."""
    if file.suffix.lower() != ".json":
        return _write_sheet(results, file)
    try:
        file.write_text(json.dumps(as_json(results), indent=2) + "\n", "ascii")
    except OSError as problem:
        raise click.ClickException(
            tr("{file} cannot be written ({why}).", file=file, why=problem.strerror or problem)
        ) from None
    return None


def _write_sheet(results: Results, file: Path) -> None:
    from ....launch.record.output import save_tables

    standings = results.standings
    opponents = [f"vs {standings.players[other].name}" for other in standings.best_first()]
    save_tables(file, Table("arena", [*COLUMNS, *opponents], _rows(results)))


def _rows(results: Results) -> Iterator[list[Cell]]:
    schedule, standings, dropped = results
    order = standings.best_first()
    for player in order:
        cells = {**_player(results, player), "deals": schedule.deals, "seed": schedule.seed}
        meetings = [standings.against(player, other) for other in order]
        yield [*map(cells.get, COLUMNS), *(met and met.win_rate for met in meetings)]
    for entry, reason in dropped:
        known = {"name": entry.name, "strategy": entry.strategy, "dropped": reason}
        yield [*map(known.get, COLUMNS), *[None] * len(order)]


# JOINED


def as_text(results: Results) -> str:
    schedule, standings, dropped = results
    is_contest = len(schedule.entries) + len(dropped) > schedule.seats
    parts = [[_heading(schedule, standings.unwon)], _ranking(standings, is_contest)]
    if is_contest:
        parts[0].append(_deals(schedule))
    if is_contest and schedule.seats > 1:
        parts.append(_head_to_head(standings))
    if dropped:
        parts.append([*map(str, dropped)])
    return "\n\n".join("\n".join(map(strip_controls, lines)) for lines in parts)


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


def _deals(schedule: Schedule) -> str:
    whole = schedule.deals * schedule.games_a_deal
    if whole == schedule.games:
        return tr_count(
            "{count:,} deal, the same for everyone",
            "{count:,} deals, the same for everyone",
            schedule.deals,
        )
    return tr_count(
        "{count:,} deal, cut short: --games {whole} would finish it",
        "{count:,} deals, the last cut short: --games {whole} would finish it",
        schedule.deals,
        whole=whole,
    )


def _ranking(standings: Standings, with_ranks: bool) -> list[str]:
    counts = tr("rank"), tr("games"), tr("wins")
    rows = [(*counts, tr("win rate"), tr("95% interval"), tr("faults"), tr("player"))]
    for player in standings.best_first():
        own = standings.players[player]
        counts = str(standings.rank(player)), f"{own.games:,}", f"{own.wins:,}"
        interval = tr("{low:.1%} to {high:.1%}", low=own.interval[0], high=own.interval[1])
        rows.append((*counts, f"{own.win_rate:.1%}", interval, f"{own.faults:,}", own.name))
    return _aligned([row if with_ranks else row[1:] for row in rows])


def _head_to_head(standings: Standings) -> list[str]:
    """Its columns are numbered, since thirty names would not fit side by side."""
    order = standings.best_first()
    numbers = [f"#{number}" for number in range(1, len(order) + 1)]
    rows = [["", *numbers, tr("player")]]
    for number, player in zip(numbers, order, strict=True):
        meetings = [standings.against(player, other) for other in order]
        rates = [f"{met.win_rate:.0%}" if met else "-" for met in meetings]
        rows.append([number, *rates, standings.players[player].name])
    return [tr("Head to head: how often the row won against the column"), *_aligned(rows)]


def _aligned(rows: Sequence[Sequence[str]]) -> list[str]:
    """Names come last, where their width in a terminal cannot push anything out of line."""
    widths = [max(map(width_of, column)) for column in zip(*rows, strict=True)]
    return ["  ".join([*map(_to_the_right, row[:-1], widths), row[-1]]) for row in rows]


def _to_the_right(cell: str, width: int) -> str:
    return " " * (width - width_of(cell)) + cell
