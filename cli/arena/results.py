"""An arena's results for programs and spreadsheets: `--json` and `--output`."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import click

from ...client.bots.arena.entries import Entry
from ...client.bots.arena.schedule import Schedule
from ...client.bots.arena.standings import Standings
from ...language import tr
from ...server.sheets.cells import Cell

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
    from ..record.sheets import sheet

    standings = results.standings
    opponents = [f"vs {standings.players[other].name}" for other in standings.best_first()]
    with sheet(file, "arena", [*COLUMNS, *opponents]) as add:
        for row in _rows(results):
            add(row)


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
