"""The solver of 24 Points beside a plain recursive search, and how long it holds the hall up."""

import sys
from collections.abc import Callable
from fractions import Fraction
from functools import partial
from itertools import combinations, combinations_with_replacement
from random import Random
from statistics import median
from time import process_time

from cardhall.engine.cards import RANKS, SUITS
from cardhall.engine.twenty_four import solutions
from cardhall.engine.twenty_four.rules import TwentyFour
from cardhall.engine.twenty_four.solver import solvable

HANDS = list(combinations_with_replacement(range(1, 14), 4))
GAMES = 2000


def plain_search(numbers: list[Fraction]) -> bool:
    """Join any two numbers in every way, and stop at the first 24."""
    if len(numbers) == 1:
        return numbers[0] == 24
    for i, j in combinations(range(len(numbers)), 2):
        a, b = numbers[i], numbers[j]
        rest = [number for k, number in enumerate(numbers) if k not in (i, j)]
        results = [a + b, a - b, b - a, a * b] + [x / y for x, y in ((a, b), (b, a)) if y]
        if any(plain_search([*rest, result]) for result in results):
            return True
    return False


def cold(work: Callable[[], object]) -> float:
    """The CPU seconds that `work` takes after every cache of 24 Points has been emptied."""
    for name, module in sys.modules.items():
        if name.startswith("cardhall.engine.twenty_four."):
            for member in vars(module).values():
                if hasattr(member, "cache_clear"):
                    member.cache_clear()
    start = process_time()
    work()
    return process_time() - start


def bot_move(hand: tuple[int, ...]) -> object:
    cards = [RANKS[value - 1] + suit for value, suit in zip(hand, SUITS, strict=True)]
    legal = [{"type": "answer"}, {"type": "pass"}]
    return TwentyFour.plan("expert", {"cards": cards}, legal, Random(0))


def measure() -> dict[str, float]:
    plain = cold(lambda: [plain_search(list(map(Fraction, hand))) for hand in HANDS])
    decide = median(cold(lambda: list(map(solvable, HANDS))) for _ in range(5))
    listing = median(cold(lambda: list(map(solutions, HANDS))) for _ in range(3))
    options = TwentyFour.fill_options({})
    starts = [cold(partial(TwentyFour, str(seed), 4, options)) for seed in range(GAMES)]
    moves = [cold(partial(bot_move, hand)) for hand in HANDS]
    return {
        "plain_search_s": plain,
        "decide_all_s": decide,
        "decide_speedup": plain / decide,
        "list_all_s": listing,
        "list_speedup": plain / listing,
        "start_median_ms": 1000 * median(starts),
        "start_worst_ms": 1000 * max(starts),
        "bot_move_median_ms": 1000 * median(moves),
        "bot_move_worst_ms": 1000 * max(moves),
    }
