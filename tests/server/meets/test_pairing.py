"""Seating a tournament's entrants, game after game."""

from collections import Counter
from itertools import combinations
from random import Random

import pytest

from cardhall.protocol.limits import MAX_MEET_GAMES
from cardhall.server.meets.pairing import pair


def paired(ranked, size, earlier, games_left=1, three_can_play=True):
    steps = pair(ranked, size, earlier, games_left, three_can_play)
    while True:
        try:
            next(steps)
        except StopIteration as end:
            return end.value


def tournament(entrants, size, games):
    """Each draw, with those before it, while the standings change at random."""
    chance, draws = Random(f"{entrants} {size}"), []
    for _ in range(games):
        draw = paired(chance.sample(range(entrants), entrants), size, draws)
        yield draw, draws.copy()
        draws.append(draw)


def repeats(tables, earlier):
    met = Counter(
        frozenset(two)
        for draw in earlier
        for table in draw.tables
        for two in combinations(table, 2)
    )
    return sum(met[frozenset(two)] for table in tables for two in combinations(table, 2))


def every_seating(entrants, sizes):
    if not entrants:
        yield []
    for size in set(sizes):
        rest = list(sizes)
        rest.remove(size)
        for mates in combinations(entrants[1:], size - 1):
            others = [each for each in entrants[1:] if each not in mates]
            yield from ([[entrants[0], *mates], *more] for more in every_seating(others, rest))


def check_rules(entrants, size):
    for draw, earlier in tournament(entrants, size, 5):
        seated = [each for table in draw.tables for each in table]
        assert sorted(seated + [draw.bye] * (draw.bye is not None)) == [*range(entrants)]
        sizes = [*map(len, draw.tables)]
        assert max(sizes) - min(sizes) <= 1 and min(sizes) >= 2
        assert max(sizes) <= size or (len(earlier) >= entrants and sizes.count(3) == 1)
        assert draw.bye is None or draw.bye not in [each.bye for each in earlier]
        firsts = Counter(table[0] for each in earlier for table in each.tables)
        assert all(firsts[table[0]] == min(firsts[e] for e in table) for table in draw.tables)
        if entrants >= {2: 10, 3: 21, 4: 40}[size]:
            assert repeats(draw.tables, earlier) == 0


@pytest.mark.parametrize("entrants", [2, 3, 4, 5, 7, 10, 11, 22, 41, 59, 60])
@pytest.mark.parametrize("size", [2, 3, 4])
def test_the_rules_are_kept(entrants, size):
    check_rules(entrants, size)


@pytest.mark.long
@pytest.mark.parametrize("size", [2, 3, 4])
def test_the_rules_are_kept_for_any_number_up_to_sixty(size):
    for entrants in range(2, 61):
        check_rules(entrants, size)


@pytest.mark.parametrize("entrants", range(2, 10))
@pytest.mark.parametrize("size", [2, 3, 4])
def test_nobody_meets_twice_where_that_can_be_avoided(entrants, size):
    for draw, earlier in tournament(entrants, size, 6):
        had_one = [each.bye for each in earlier]
        byes = [None] if draw.bye is None else [e for e in range(entrants) if e not in had_one]
        sizes = [*map(len, draw.tables)]
        fewest = min(
            repeats(tables, earlier)
            for bye in byes
            for tables in every_seating([e for e in range(entrants) if e != bye], sizes)
        )
        assert repeats(draw.tables, earlier) == fewest


def rematches(entrants, size, games, seed):
    """With seed 0 the standings never change, which leads to the most dead ends."""
    chance, draws, ranked = Random(seed), [], [*range(entrants)]
    for game in range(games):
        if seed:
            chance.shuffle(ranked)
        draws.append(paired(ranked, size, draws, games - game))
    assert len({draw.bye for draw in draws}) == (games if size == 2 and entrants % 2 else 1)
    return sum(repeats(draw.tables, draws[:number]) for number, draw in enumerate(draws))


@pytest.mark.parametrize(
    ("entrants", "size", "games"),
    [(5, 2, 5), (6, 2, 4), (6, 2, 5), (7, 2, 7), (10, 2, 6), (10, 2, 9), (12, 3, 4), (16, 4, 5)],
)
def test_no_pairing_leads_to_a_rematch_that_a_whole_schedule_avoids(entrants, size, games):
    assert not any(rematches(entrants, size, games, seed) for seed in range(12))


@pytest.mark.long
@pytest.mark.parametrize("entrants", range(2, 42))
def test_tables_of_two_have_no_rematch_up_to_a_full_round_robin(entrants):
    most = min(entrants - 1 + entrants % 2, MAX_MEET_GAMES)
    for games in {most, min(most, entrants // 2 + 1)}:
        assert not any(rematches(entrants, 2, games, seed) for seed in range(2)), games


def test_looking_ahead_keeps_the_leaders_together_where_it_can():
    first = paired([*range(8)], 2, [], 7)
    second = paired([0, 2, 4, 6, 1, 3, 5, 7], 2, [first], 6)
    assert [sorted(table) for table in second.tables] == [[0, 2], [4, 6], [1, 3], [5, 7]]


def test_neighbours_in_the_standings_meet_and_the_last_sits_out():
    draw = paired([6, 5, 4, 3, 2, 1, 0], 2, [])
    assert (draw.tables, draw.bye) == ([[5, 6], [3, 4], [1, 2]], 0)


@pytest.mark.parametrize("entrants", [3, 5, 7])
def test_in_a_game_for_only_two_the_byes_go_round_again(entrants):
    chance, draws = Random(entrants), []
    for left in range(2 * entrants, 0, -1):
        draws.append(paired(chance.sample(range(entrants), entrants), 2, draws, left, False))
    assert {len(table) for draw in draws for table in draw.tables} == {2}
    for byes in (draws[:entrants], draws[entrants:]):
        assert sorted(draw.bye for draw in byes) == [*range(entrants)]


def test_in_a_game_for_only_two_a_latecomer_plays_though_another_sits_out_twice():
    draws = []
    for _ in range(3):
        draws.append(paired([0, 1, 2], 2, draws, three_can_play=False))
    assert paired([0, 1, 2, 3, 4], 2, draws, three_can_play=False).bye in draws[-1].tables[0]
