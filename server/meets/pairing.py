"""Pairing for a tournament's next game: neighbours in the ranking, with the fewest rematches."""

from collections import Counter, defaultdict
from collections.abc import Generator, Iterator, Sequence
from functools import partial
from itertools import chain, combinations

from ..storage.shapes import Draw
from .schedule import BYE, Strangers, Tables, keep_ahead

# The most steps that the search may take. A small field is searched completely long before.
MAX_TRIES = 30_000
TRIES_PER_STEP = 300


def pair(
    ranked: Sequence[int],
    size: int,
    earlier: Sequence[Draw],
    games_left: int = 1,
    three_can_play: bool = True,
) -> Generator[None, None, Draw]:
    """Seat two or more entrants, given best first, at tables of about `size`.

    `games_left` includes this one. It yields now and then, so that a hard case does not block the
    hall.
    """
    search = _Search(earlier)
    yield
    has_bye = size == 2 and len(ranked) % 2
    byes = _bye_candidates(ranked, earlier, three_can_play) if has_bye else []
    tables = yield from _best_for_this_game(search, ranked, size, byes)
    field = [*ranked, BYE] if byes else [*ranked]
    tables = yield from keep_ahead(tables, field, _strangers(field, earlier), byes, games_left)
    bye = next((max(table) for table in tables if BYE in table), None)
    played = [sorted(table, key=ranked.index) for table in tables if BYE not in table]
    first_seats = [{table[0] for table in draw.tables} for draw in earlier]
    return Draw([_order_seats(table, first_seats) for table in played], bye)


def _bye_candidates(
    ranked: Sequence[int], earlier: Sequence[Draw], three_can_play: bool
) -> list[int]:
    """Return who could sit out, the lowest ranked first. With none, three share a table.

    Nobody sits out twice, or after missing the last game, as a latecomer has, unless someone must.
    """
    played_last = {*chain(*earlier[-1].tables)} - {*earlier[-1].missing} if earlier else {*ranked}
    byes = Counter(draw.bye for draw in earlier)
    objections = {entrant: (entrant not in played_last, byes[entrant]) for entrant in ranked}
    allowed = (False, 0) if three_can_play else min(objections.values())
    return [entrant for entrant in reversed(ranked) if objections[entrant] == allowed]


def _best_for_this_game(
    search: "_Search", ranked: Sequence[int], size: int, byes: list[int]
) -> Generator[None, None, Tables]:
    """Return the seating with the fewest rematches. Whoever sits out is at a table with `BYE`."""
    seatings: list[Tables] = []
    for bye in byes or [None]:
        playing = [entrant for entrant in ranked if entrant != bye]
        tables = yield from search.fewest_repeats(playing, _table_sizes(len(playing), size))
        seatings.append(tables if bye is None else [*tables, [bye, BYE]])
        if search.repeats(tables) == 0 or search.is_exhausted:
            break
    return min(seatings, key=search.repeats)


def _strangers(field: list[int], earlier: Sequence[Draw]) -> Strangers:
    """Return whom in the field each has not met. A bye counts as meeting `BYE`."""
    met = defaultdict[int, set[int]](set)
    for draw in earlier:
        for table in draw.tables if draw.bye is None else [*draw.tables, [draw.bye, BYE]]:
            for entrant in table:
                met[entrant].update(table)
    everyone = frozenset(field)
    return {entrant: everyone - met[entrant] - {entrant} for entrant in field}


def _table_sizes(entrants: int, size: int) -> list[int]:
    """Return the table sizes, which differ by one at most."""
    tables = min(-(-entrants // size), entrants // 2)
    smaller_size, larger_tables = divmod(entrants, tables)
    return [smaller_size + 1] * larger_tables + [smaller_size] * (tables - larger_tables)


def _order_seats(table: list[int], first_seats: list[set[int]]) -> list[int]:
    """Order a table's seats, with whoever has gone first least often in front.

    Ties go to whoever went first longest ago, and then to the lower ranked.
    """

    def turns_first(entrant: int) -> tuple[int, int, int]:
        games = [number for number, entrants in enumerate(first_seats) if entrant in entrants]
        return len(games), max(games, default=0), -table.index(entrant)

    return sorted(table, key=turns_first)


class _Search:
    """Looks for the seating in which the fewest pairs of entrants meet again."""

    def __init__(self, earlier: Sequence[Draw]) -> None:
        self._meetings = Counter[tuple[int, int]]()
        for table in (table for draw in earlier for table in draw.tables):
            for one, other in combinations(table, 2):
                self._meetings[one, other] += 1
                self._meetings[other, one] += 1
        self._tries = 0

    @property
    def is_exhausted(self) -> bool:
        return self._tries >= MAX_TRIES

    def repeats(self, tables: Tables) -> int:
        return sum(self._meetings[both] for table in tables for both in combinations(table, 2))

    def fewest_repeats(self, ranked: list[int], sizes: list[int]) -> Generator[None, None, Tables]:
        """Seat greedily, improve that by swaps, and then search for anything better."""
        best = self._seat_greedily(ranked, sizes)
        yield
        yield from self._improve_by_swaps(best)
        max_repeats = self.repeats(best) - 1
        # A depth-first search. Each entry of the stack yields the ways to seat one more entrant, as
        # (tables, unseated entrants, repeats).
        stack = [iter([(list[list[int]](), ranked, 0)])]
        while stack and max_repeats >= 0 and not self.is_exhausted:
            self._tries += 1
            if self._tries % TRIES_PER_STEP == 0:
                yield
            if not (found := next(stack[-1], None)):
                stack.pop()
                continue
            tables, unseated, repeats = found
            if repeats <= max_repeats and unseated:
                stack.append(self._seat_one_more(tables, unseated, repeats, sizes))
            elif repeats <= max_repeats:
                best, max_repeats = tables, repeats - 1
        return best

    def _seat_one_more(
        self, tables: Tables, unseated: list[int], repeats: int, sizes: list[int]
    ) -> Iterator[tuple[Tables, list[int], int]]:
        """Yield each way to seat one more entrant: at the last table, or at a new one.

        A new table starts with the best unseated entrant, once the last has one of the allowed
        sizes.
        """
        open_sizes = Counter(sizes) - Counter(map(len, tables[:-1]))
        last = tables[-1] if tables else []
        if last and len(last) < max(open_sizes):
            for index, entrant in enumerate(unseated):
                rest = unseated[:index] + unseated[index + 1 :]
                added_repeats = self._meetings_with(last, entrant)
                yield [*tables[:-1], [*last, entrant]], rest, repeats + added_repeats
        if not last or len(last) in open_sizes:
            yield [*tables, unseated[:1]], unseated[1:], repeats

    def _seat_greedily(self, ranked: list[int], sizes: list[int]) -> Tables:
        """Fill tables from the top of the ranking, preferring neighbours who have met least."""
        unseated, tables = ranked.copy(), list[list[int]]()
        for size in sizes:
            table = [unseated.pop(0)]
            while len(table) < size:
                strangers = (other for other in unseated if not self._meetings_with(table, other))
                if (chosen := next(strangers, None)) is None:
                    chosen = min(unseated, key=partial(self._meetings_with, table))
                unseated.remove(chosen)
                table.append(chosen)
            tables.append(table)
        return tables

    def _improve_by_swaps(self, tables: Tables) -> Iterator[None]:
        """Reduce repeats by swapping with nearby tables: the last tables got whoever was left."""
        improved = True
        while improved:
            improved = False
            for index, table in enumerate(tables):
                if not self.repeats([table]):
                    continue
                by_distance = sorted((abs(n - index), other) for n, other in enumerate(tables))
                for _, other in by_distance[1:]:
                    if self._swap_between(table, other):
                        improved = True
                        break
                    self._tries += 1
                    if self._tries % (TRIES_PER_STEP // 30) == 0:
                        yield

    def _swap_between(self, one: list[int], other: list[int]) -> bool:
        before = self.repeats([one, other])
        for here in reversed(range(len(one))):
            for there in range(len(other)):
                one[here], other[there] = other[there], one[here]
                if self.repeats([one, other]) < before:
                    return True
                one[here], other[there] = other[there], one[here]
        return False

    def _meetings_with(self, table: list[int], entrant: int) -> int:
        """Return how often an entrant has met those at a table."""
        return sum(self._meetings[entrant, seated] for seated in table)
