"""A hall's memory does not grow with the games played or the players seen."""

import gc
import sys
from itertools import combinations_with_replacement
from pathlib import Path

import pytest

from cardhall.engine.twenty_four.difficulty import stars
from cardhall.engine.twenty_four.solver import solvable, solve
from support.clients import play_out


def visit(hall, number):
    """Two players never seen before come, play a game in one of several ways, and go."""
    names = f"Ann{number} Bob{number}"
    if number % 10:
        ann, bob = players = hall.table(names, "24", rounds=1)
    else:
        ann, bob = players = hall.table(names, "quick-match")
    if number % 10 == 1:
        ann.ok("rooms", follow=True)
        ann.ok("chat", text=names)
        ann.act("draw"), bob.act("draw"), bob.miss(number)
    if number % 10 not in (1, 2):
        play_out(players)
    if number % 10 == 2:
        ann.ok("leave"), bob.ok("leave")
    ann.drop(), bob.drop()
    stranger = hall.connect(f"10.0.{number // 256 % 256}.{number % 256}")
    hall.hall.admission.guess_limiter.record_failure(stranger.link.address)
    hall.wait(0.2)


def settled_blocks(hall):
    hall.wait(61)
    assert hall.hall.lobby.rooms == {}
    gc.collect()
    return sys.getallocatedblocks()


def resident_kib():
    statm = Path("/proc/self/statm")
    return int(statm.read_text().split()[1]) * 4 if statm.exists() else 0


@pytest.mark.long
@pytest.mark.parametrize("games", [400, pytest.param(100_000, marks=pytest.mark.long)])
def test_memory_is_flat_over_games_and_players(hall, games):
    hall.restart(keep_paused=10)
    # The solver remembers each of the 1,820 hands that it has met.
    for values in combinations_with_replacement(range(1, 14), 4):
        solvable(values), solve(values), stars(values)
    warm = games // 4
    for number in range(warm):
        visit(hall, number)
    blocks, resident = settled_blocks(hall), resident_kib()
    for number in range(warm, warm + games):
        visit(hall, number)
    grown, swollen = settled_blocks(hall) - blocks, resident_kib() - resident

    print(f"{games} games: {blocks} blocks {grown:+}, {resident} KiB resident {swollen:+}")
    assert hall.journal.db.execute("SELECT count(*) FROM games").fetchone() == (warm + games,)
    assert grown < 200
    assert swollen < 4096
