"""An arena's results: as text for people, as JSON, and as a table for a spreadsheet."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from ....classroom.sheets import Cell, Table
from ....language import tr, tr_count
from ....protocol.text import strip_controls
from ...text import text_width
from .schedule import Entry, Schedule
from .standings import Standings

# Programs read these, so they are in English. A column for each opponent follows.
COLUMNS = (
    *("rank", "name", "strategy", "games", "wins", "win_rate", "low", "high", "faults"),
    *("dropped", "deals", "seed"),
)


class DroppedEntry(NamedTuple):
    """An entry that --keep-going has taken out of the contest."""

    entry: Entry
    reason: str

    def __str__(self) -> str:
        return tr("{name} is dropped: {reason}", name=self.entry.name, reason=self.reason)


class Results(NamedTuple):
    """The results of one run. `schedule` has only the entries that were not dropped."""

    schedule: Schedule
    standings: Standings
    dropped: list[DroppedEntry]


def as_json(results: Results) -> dict[str, Any]:
    schedule, standings, dropped = results
    return {
        "games": standings.games,
        "players": [_player_as_json(results, player) for player in range(len(standings.players))],
        "deals": schedule.deals,
        "seed": schedule.seed,
        "dropped": [
            {"name": entry.name, "strategy": entry.strategy, "reason": reason}
            for entry, reason in dropped
        ],
    }


def _player_as_json(results: Results, player: int) -> dict[str, Any]:
    schedule, standings, _ = results
    standing = standings.players[player]
    head_to_head = [standings.against(player, other) for other in range(len(standings.players))]
    return {
        "name": standing.name,
        "wins": standing.wins,
        "win_rate": standing.win_rate,
        "low": standing.interval[0],
        "high": standing.interval[1],
        "faults": standing.faults,
        "strategy": schedule.entries[player].strategy,
        "games": standing.games,
        "rank": standings.rank(player),
        "against": [
            record and {"games": record.games, "wins": record.wins} for record in head_to_head
        ],
    } | ({"mean_score": standing.mean_score} if schedule.has_scores else {})


def as_table(results: Results) -> Table:
    standings = results.standings
    opponents = [f"vs {standings.players[other].name}" for other in standings.best_first()]
    last = ["mean_score"] if results.schedule.has_scores else []
    return Table("arena", [*COLUMNS, *opponents, *last], list(_table_rows(results, last)))


def _table_rows(results: Results, last_columns: list[str]) -> Iterator[list[Cell]]:
    schedule, standings, dropped = results
    order = standings.best_first()
    for player in order:
        cells = {**_player_as_json(results, player), "deals": schedule.deals, "seed": schedule.seed}
        head_to_head = [standings.against(player, other) for other in order]
        rates = [record and record.win_rate for record in head_to_head]
        yield [*map(cells.get, COLUMNS), *rates, *map(cells.get, last_columns)]
    for entry, reason in dropped:
        cells = {"name": entry.name, "strategy": entry.strategy, "dropped": reason}
        yield [*map(cells.get, COLUMNS), *[None] * len(order), *map(cells.get, last_columns)]


def as_text(results: Results) -> str:
    schedule, standings, dropped = results
    is_contest = len(schedule.entries) + len(dropped) > schedule.seats
    paragraphs = [
        [_heading(schedule, standings.games_without_winner)],
        _ranking_lines(standings, is_contest, schedule.has_scores),
    ]
    if is_contest:
        paragraphs[0].append(_describe_deals(schedule))
    if is_contest and schedule.seats > 1:
        paragraphs.append(_head_to_head_lines(standings))
    if dropped:
        paragraphs.append([*map(str, dropped)])
    return "\n\n".join("\n".join(map(strip_controls, lines)) for lines in paragraphs)


def _heading(schedule: Schedule, games_without_winner: int) -> str:
    fields = {"game": schedule.game.title, "seed": schedule.seed, "unwon": games_without_winner}
    if games_without_winner:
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


def _describe_deals(schedule: Schedule) -> str:
    games_needed = schedule.deals * schedule.games_per_deal
    if games_needed == schedule.games:
        return tr_count(
            "{count:,} deal, the same for everyone",
            "{count:,} deals, the same for everyone",
            schedule.deals,
        )
    return tr_count(
        "{count:,} deal, cut short: --games {whole} would finish it",
        "{count:,} deals, the last cut short: --games {whole} would finish it",
        schedule.deals,
        whole=games_needed,
    )


def _ranking_lines(standings: Standings, with_ranks: bool, with_scores: bool) -> list[str]:
    counts = tr("rank"), tr("games"), tr("wins")
    score = [tr("mean score")] if with_scores else []
    rows = [(*counts, tr("win rate"), tr("95% interval"), *score, tr("faults"), tr("player"))]
    for player in standings.best_first():
        standing = standings.players[player]
        counts = str(standings.rank(player)), f"{standing.games:,}", f"{standing.wins:,}"
        low, high = standing.interval
        rates = f"{standing.win_rate:.1%}", tr("{low:.1%} to {high:.1%}", low=low, high=high)
        if with_scores:
            score = ["-" if standing.mean_score is None else f"{standing.mean_score:.1f}"]
        rows.append((*counts, *rates, *score, f"{standing.faults:,}", standing.name))
    return _align_columns([row if with_ranks else row[1:] for row in rows])


def _head_to_head_lines(standings: Standings) -> list[str]:
    # The columns are numbered, since thirty names would not fit side by side.
    order = standings.best_first()
    numbers = [f"#{number}" for number in range(1, len(order) + 1)]
    rows = [["", *numbers, tr("player")]]
    for number, player in zip(numbers, order, strict=True):
        head_to_head = [standings.against(player, other) for other in order]
        rates = [f"{record.win_rate:.0%}" if record else "-" for record in head_to_head]
        rows.append([number, *rates, standings.players[player].name])
    return [tr("Head to head: how often the row won against the column"), *_align_columns(rows)]


def _align_columns(rows: Sequence[Sequence[str]]) -> list[str]:
    """Right-align all but the last column, where a name's width cannot misalign any other."""
    widths = [max(map(text_width, column)) for column in zip(*rows, strict=True)]
    return ["  ".join([*map(_align_right, row[:-1], widths), row[-1]]) for row in rows]


def _align_right(cell: str, width: int) -> str:
    return " " * (width - text_width(cell)) + cell
