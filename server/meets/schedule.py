"""Looking ahead in a tournament, so that one game's pairing forces no rematch in a later one."""

from collections.abc import Generator, Iterator, Mapping, Sequence
from itertools import combinations
from random import Random
from typing import TypeVar

T = TypeVar("T")
Tables = list[list[int]]
# For each entrant, those whom they have not met.
Strangers = Mapping[int, frozenset[int]]
# A bye is planned as a table with this entrant, whom everyone may meet once.
BYE = -1

# The most seatings of the next game that are tried, and the work for each. One unit of work is
# looking at one unseated entrant.
MAX_SEATINGS = 8
MAX_WORK = 40_000
WORK_PER_STEP = 100


def keep_ahead(
    wanted: Tables, ranked: list[int], strangers: Strangers, byes: Sequence[int], games_left: int
) -> Generator[None, None, Tables]:
    """Return the seating nearest to `wanted` after which the later games need no rematch.

    `ranked` is best first, with `BYE` last if someone sits out, who must be one of `byes`. Return
    `wanted` itself if no whole schedule is found.
    """
    sizes = sorted(map(len, wanted))
    games = min(games_left, _most_games(strangers, sizes))
    if not games or _cannot_run_out(strangers, sizes, games):
        return wanted
    schedule = yield from _plan(strangers, sizes, games)
    if schedule is None:
        return wanted

    def is_allowed(tables: Tables) -> bool:
        pairs = (both for table in tables for both in combinations(table, 2))
        return all(
            other in strangers[one] and (BYE not in (one, other) or max(one, other) in byes)
            for one, other in pairs
        )

    nearest = yield from _first_found(_seatings(strangers, ranked, sizes), MAX_SEATINGS)
    for tables in filter(is_allowed, [wanted, *nearest]):
        if (yield from _plan(_after(strangers, tables), sizes, games - 1)) is not None:
            return tables
    return next(filter(is_allowed, schedule), wanted)


def _most_games(strangers: Strangers, sizes: list[int]) -> int:
    """Return a number of games beyond which a rematch is certain."""
    counts = [*map(len, strangers.values())]
    return min(min(counts) // (sizes[0] - 1), sum(counts) // sum(n * (n - 1) for n in sizes))


def _cannot_run_out(strangers: Strangers, sizes: list[int], games: int) -> bool:
    """Return whether the field is so large that even the last game surely needs no rematch.

    By the Hajnal-Szemerédi theorem, that is so while everyone has met fewer than there are tables.
    """
    most_met = len(strangers) - 1 - min(map(len, strangers.values()))
    return most_met + (games - 1) * (sizes[-1] - 1) < len(sizes)


def _plan(
    strangers: Strangers, sizes: list[int], games: int
) -> Generator[None, None, list[Tables] | None]:
    """Return a seating for each game, without a rematch, or None if none is found.

    The search depends on nothing but its arguments. So the rest of a schedule that was found before
    one game is found again before the next, with less work, and need not be stored.
    """
    found = yield from _first_found(_schedules(strangers, sizes, games), 1)
    return found[0] if found else None


def _first_found(search: Iterator[T | int], count: int) -> Generator[None, None, list[T]]:
    """Run a search, which yields its results and the work that it does, up to `MAX_WORK`."""
    found, work = list[T](), 0
    for item in search:
        if isinstance(item, int):
            if (work + item) // WORK_PER_STEP > work // WORK_PER_STEP:
                yield
            work += item
        else:
            found.append(item)
        if len(found) == count or work > MAX_WORK:
            break
    return found


def _schedules(strangers: Strangers, sizes: list[int], games: int) -> Iterator[list[Tables] | int]:
    if not games:
        yield []
        return
    # Taking entrants in one fixed order splits the field into groups, which leads to dead ends.
    order = Random(games).sample(sorted(strangers), len(strangers))
    for tables in _seatings(strangers, order, sizes):
        if isinstance(tables, int):
            yield tables
            continue
        for later in _schedules(_after(strangers, tables), sizes, games - 1):
            yield later if isinstance(later, int) else [tables, *later]


def _seatings(
    strangers: Strangers, unseated: list[int], sizes: list[int]
) -> Iterator[Tables | int]:
    """Yield each way to seat only strangers together, neighbours in `unseated` first."""
    if not unseated:
        yield []
        return
    yield len(unseated)
    free = frozenset(unseated)
    # Whoever has no choice left is seated first, which finds a dead end early.
    first = min(unseated, key=lambda entrant: min(len(strangers[entrant] & free), sizes[-1]))
    others = [other for other in unseated if other in strangers[first]]
    for size in sorted(set(sizes), reverse=True):
        other_sizes = sizes.copy()
        other_sizes.remove(size)
        for table in _tables(strangers, [first], others, size):
            rest = [entrant for entrant in unseated if entrant not in table]
            for tables in _seatings(strangers, rest, other_sizes):
                yield tables if isinstance(tables, int) else [table, *tables]


def _tables(
    strangers: Strangers, seated: list[int], others: list[int], size: int
) -> Iterator[list[int]]:
    """Yield each way to fill a table with those of `others` who have not met each other."""
    if len(seated) == size:
        yield seated
        return
    for index, entrant in enumerate(others, 1):
        rest = [other for other in others[index:] if other in strangers[entrant]]
        yield from _tables(strangers, [*seated, entrant], rest, size)


def _after(strangers: Strangers, tables: Tables) -> Strangers:
    return {entrant: strangers[entrant].difference(table) for table in tables for entrant in table}
