"""The solver and the distinct solutions, held to published counts and to a plain search."""

from fractions import Fraction
from itertools import combinations, permutations

import pytest

from cardhall.engine.twenty_four import hardness, judge, solutions
from cardhall.engine.twenty_four.expression import calculation_steps
from cardhall.engine.twenty_four.solver import find_ways, simplest_way, solvable, solve


@pytest.fixture(scope="module")
def solutions_by_hand(hands):
    return {hand: solutions(hand) for hand in hands}


def test_1362_of_the_1820_hands_can_be_solved_in_3017_distinct_ways(hands, solutions_by_hand):
    assert (len(hands), sum(map(solvable, hands))) == (1820, 1362)
    assert all(bool(solutions_by_hand[hand]) == solvable(hand) for hand in hands)
    assert sum(map(len, solutions_by_hand.values())) == 3017


def test_the_solvable_hands_are_the_published_ones(hands, published):
    assert set(filter(solvable, hands)) == set(published)


def test_every_hand_has_its_published_number_of_solutions(solutions_by_hand, published):
    counts = {hand: len(texts) for hand, texts in solutions_by_hand.items() if texts}
    assert counts == {hand: len(texts) for hand, texts in published.items()}


def test_the_judge_accepts_every_solution_as_it_is_written(solutions_by_hand):
    for hand, texts in solutions_by_hand.items():
        assert [judge(text, hand).expression for text in texts] == texts


def test_solve_gives_the_first_of_the_solutions(solutions_by_hand):
    for hand, texts in solutions_by_hand.items():
        assert solve(hand) == (texts[0] if texts else None)


def test_a_fraction_comes_first_only_in_the_16_hands_that_need_one(hands):
    needing = [
        hand
        for hand in filter(solvable, hands)
        if any(
            a.denominator * b.denominator > 1 for a, _, b in calculation_steps(simplest_way(hand))
        )
    ]
    assert len(needing) == 16
    assert {(3, 3, 8, 8), (1, 5, 5, 5), (1, 3, 4, 6)} < set(needing)


def test_the_simplest_solution_is_first():
    first, *_, last = solutions([2, 4, 8, 10])
    assert sorted(first.split(" + ")) == ["10", "2", "4", "8"]
    assert "/" in last
    assert solutions([3, 3, 8, 8]) == ["8 / (3 - 8 / 3)"]


def test_solutions_that_differ_only_in_cards_that_cancel_out_are_one():
    assert len(find_ways([1, 1, 4, 6])) > 20
    assert len(solutions([1, 1, 4, 6])) == 1


def test_the_order_of_the_cards_does_not_matter():
    assert len({tuple(solutions(order)) for order in permutations([2, 4, 6, 12])}) == 1


@pytest.mark.parametrize("function", [solvable, solve, solutions, hardness])
@pytest.mark.parametrize(
    "values", [[], [4, 6, 1], [1] * 5, [0, 1, 4, 6], [1, 2, 3, 14], [1.5, 1, 4, 4], "1234", None]
)
def test_what_is_no_hand_is_refused(function, values):
    with pytest.raises(ValueError, match="four whole numbers"):
        function(values)


def steps_to_24(numbers):
    """By brute force: every series of steps that ends at 24, with no negative value in it."""
    if numbers == [24]:
        yield ()
    for i, j in combinations(range(len(numbers)), 2):
        b, a = sorted((numbers[i], numbers[j]))
        rest = [number for k, number in enumerate(numbers) if k not in (i, j)]
        steps = {(a, "+", b): a + b, (a, "-", b): a - b, (a, "*", b): a * b}
        steps |= {(x, "/", y): x / y for x, y in ((a, b), (b, a)) if y}
        for step, result in steps.items():
            yield from ((step, *later) for later in steps_to_24([*rest, result]))


@pytest.mark.parametrize("every", [61, pytest.param(1, marks=pytest.mark.long)])
def test_no_way_to_24_is_missed(hands, every):
    for hand in hands[::every]:
        expected = {tuple(sorted(steps)) for steps in steps_to_24(list(map(Fraction, hand)))}
        assert {tuple(sorted(calculation_steps(way))) for way in find_ways(hand)} == expected
