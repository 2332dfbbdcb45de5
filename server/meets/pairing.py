"""Who sits with whom in a tournament's next game."""

from collections import Counter
from collections.abc import Generator, Iterator, Sequence
from itertools import combinations

from ..storage.shapes import Draw

# Seats that the search may try. A small field is searched to the end long before.
MOST_TRIES = 30_000
TRIES_A_STEP = 300
Tables = list[list[int]]


def pair(ranked: Sequence[int], size: int, earlier: Sequence[Draw]) -> Generator[None, None, Draw]:
    """Seat two or more entrants, given best first, at tables of about `size`.

    It yields now and then, so that a hard case does not hold up the hall.
    """
    search = _Search(earlier)
    yield
    best: tuple[int, Draw] | None = None
    for bye in _byes(ranked, size, earlier):
        playing = [entrant for entrant in ranked if entrant != bye]
        tables = yield from search.fewest_repeats(playing, _sizes(len(playing), size))
        if best is None or search.repeats(tables) < best[0]:
            best = search.repeats(tables), Draw(tables, bye)
        if best[0] == 0 or search.is_spent:
            break
    assert best
    firsts = [{table[0] for table in draw.tables} for draw in earlier]
    return Draw([_in_order(table, firsts) for table in best[1].tables], best[1].bye)


def _byes(ranked: Sequence[int], size: int, earlier: Sequence[Draw]) -> Sequence[int | None]:
    """Who could sit out, the lowest first. Once all have, three share a table instead."""
    had_one = {draw.bye for draw in earlier}
    may = [entrant for entrant in reversed(ranked) if entrant not in had_one]
    return may if may and size == 2 and len(ranked) % 2 else [None]


def _sizes(entrants: int, size: int) -> list[int]:
    tables = min(-(-entrants // size), entrants // 2)
    least, larger = divmod(entrants, tables)
    return [least + 1] * larger + [least] * (tables - larger)


def _in_order(table: list[int], firsts: list[set[int]]) -> list[int]:
    """Whoever has gone first least often does now; of equals, who did longest ago, or the lower."""

    def turns_first(entrant: int) -> tuple[int, int, int]:
        games = [number for number, those in enumerate(firsts) if entrant in those]
        return len(games), max(games, default=0), -table.index(entrant)

    return sorted(table, key=turns_first)


class _Search:
    def __init__(self, earlier: Sequence[Draw]) -> None:
        self._met = Counter[tuple[int, int]]()
        for table in (table for draw in earlier for table in draw.tables):
            for one, other in combinations(table, 2):
                self._met[one, other] += 1
                self._met[other, one] += 1
        self._tries = 0

    @property
    def is_spent(self) -> bool:
        return self._tries >= MOST_TRIES

    def repeats(self, tables: Tables) -> int:
        return sum(self._met[two] for table in tables for two in combinations(table, 2))

    def fewest_repeats(self, ranked: list[int], sizes: list[int]) -> Generator[None, None, Tables]:
        best = self._nearest(ranked, sizes)
        yield
        yield from self._swap(best)
        most = self.repeats(best) - 1
        # Depth first: each entry has the seatings that are left to try with one more entrant.
        stack = [iter([(list[list[int]](), ranked, 0)])]
        while stack and most >= 0 and not self.is_spent:
            self._tries += 1
            if self._tries % TRIES_A_STEP == 0:
                yield
            if not (found := next(stack[-1], None)):
                stack.pop()
            elif found[2] <= most and found[1]:
                stack.append(self._one_more(*found, sizes))
            elif found[2] <= most:
                best, most = found[0], found[2] - 1
        return best

    def _one_more(
        self, tables: Tables, standing: list[int], repeats: int, sizes: list[int]
    ) -> Iterator[tuple[Tables, list[int], int]]:
        """The best of those who stand opens a table. Once it has two, it may be a smaller one."""
        open_sizes = Counter(sizes) - Counter(map(len, tables[:-1]))
        last = tables[-1] if tables else []
        if last and len(last) < max(open_sizes):
            for index, entrant in enumerate(standing):
                rest = standing[:index] + standing[index + 1 :]
                yield [*tables[:-1], [*last, entrant]], rest, repeats + self._with(last, entrant)
        if not last or len(last) in open_sizes:
            yield [*tables, standing[:1]], standing[1:], repeats

    def _nearest(self, ranked: list[int], sizes: list[int]) -> Tables:
        """From the top, each with the nearest whom they have met least."""
        standing, tables = ranked.copy(), list[list[int]]()
        for size in sizes:
            table = [standing.pop(0)]
            while len(table) < size:
                stranger = next((each for each in standing if not self._with(table, each)), None)
                if stranger is None:
                    _, index = min((self._with(table, e), n) for n, e in enumerate(standing))
                    stranger = standing[index]
                standing.remove(stranger)
                table.append(stranger)
            tables.append(table)
        return tables

    def _swap(self, tables: Tables) -> Iterator[None]:
        """The last tables got whoever was left. Mend them by swaps with the nearest that help."""
        improved = True
        while improved:
            improved = False
            for index, table in enumerate(tables):
                if not self.repeats([table]):
                    continue
                for _, other in sorted((abs(n - index), each) for n, each in enumerate(tables))[1:]:
                    if self._swap_between(table, other):
                        improved = True
                        break
                    self._tries += 1
                    if self._tries % (TRIES_A_STEP // 30) == 0:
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

    def _with(self, table: list[int], entrant: int) -> int:
        return sum(self._met[entrant, seated] for seated in table)
