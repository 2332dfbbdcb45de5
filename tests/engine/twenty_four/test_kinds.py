"""What a hand needs, and its stars on the one scale."""

from collections import Counter

from cardhall.engine.twenty_four.expression import calculation_steps
from cardhall.engine.twenty_four.kinds import kind_of
from cardhall.engine.twenty_four.solver import find_ways

NEEDS = ["add", "multiply", "divide", "fraction"]


def need_of(way):
    steps = list(calculation_steps(way))
    if any(a % 1 or b % 1 for a, _, b in steps):
        return 3
    return max({"*": 1, "/": 2}.get(sign, 0) for _, sign, _ in steps)


def test_a_hand_needs_the_least_that_any_way_to_24_needs(hands):
    for hand in hands:
        needs, kind = [*map(need_of, find_ways(hand))], kind_of(hand)
        assert (kind and kind.need) == (NEEDS[min(needs)] if needs else None), hand


def test_each_number_of_stars_is_a_third_of_all_solvable_hands(hands):
    stars = Counter(kind.stars for hand in hands if (kind := kind_of(hand)))
    assert stars == {1: 454, 2: 454, 3: 454}
    assert kind_of([8, 3, 8, 3]) == ("fraction", 3)
    assert kind_of([6, 6, 6, 6]) == ("add", 1)
