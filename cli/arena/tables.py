"""An arena's results as people read them."""

from collections.abc import Sequence

from ...client.bots.arena.schedule import Schedule
from ...client.bots.arena.standings import Standings
from ...client.text import width_of
from ...language import tr, tr_count
from ...protocol.text import harmless
from .results import Results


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
    return "\n\n".join("\n".join(map(harmless, lines)) for lines in parts)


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
