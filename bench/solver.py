"""Time the solver of 24 Points against a plain recursive search."""

import sys
from collections.abc import Callable
from fractions import Fraction
from itertools import combinations, combinations_with_replacement
from statistics import median
from time import process_time

from cardhall.engine.twenty_four import solutions
from cardhall.engine.twenty_four.solver import solvable

HANDS = list(combinations_with_replacement(range(1, 14), 4))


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


def clear_caches() -> None:
    """Empty every cache of 24 Points."""
    for name, module in sys.modules.items():
        if name.startswith("cardhall.engine.twenty_four."):
            for member in vars(module).values():
                if hasattr(member, "cache_clear"):
                    member.cache_clear()


def time_with_empty_caches(work: Callable[[], object]) -> float:
    clear_caches()
    start = process_time()
    work()
    return process_time() - start


def measure() -> dict[str, float]:
    """Return the CPU seconds that each method takes for all hands."""
    return {
        "plain": time_with_empty_caches(
            lambda: [plain_search(list(map(Fraction, hand))) for hand in HANDS]
        ),
        "decide": median(
            time_with_empty_caches(lambda: list(map(solvable, HANDS))) for _ in range(5)
        ),
        "list": median(
            time_with_empty_caches(lambda: list(map(solutions, HANDS))) for _ in range(3)
        ),
    }
