"""How the expert judges a position. Only suits matter, so a card here is its suit, 0 to 3.

scripts/fit_expert.py compiles these very functions with numba, so they keep to plain loops.
"""

from math import exp
from typing import NamedTuple

NO_SUIT = -1
FLUSH_WORTH = 1000.0  # worth more than any hand that has yet to win
RECENT_DISCARDS = 5  # discards whose order is a clue

# By clue, stance and the clue's value: what speaks for holding two, three and four of a suit.
ClueWeights = list[list[list[list[float]]]]
# By the hand's pairs, its cards of a suit and whether one is discarded: the worth of each fact.
HandWeights = list[list[list[list[float]]]]


class Position(NamedTuple):
    """All that the expert uses of its view."""

    held: list[int]  # of each suit
    unseen: list[int]  # of each suit
    discards: list[int]  # as they were when this turn began, newest first
    shown: list[int]  # what the next player took and still holds, oldest first
    taken_suit: int  # the suit that it has taken in this turn, or NO_SUIT
    turns: int
    seats: int


class SuitEstimate(NamedTuple):
    """Of one suit: how plentiful it is, and the chances that the next player collects it."""

    supply: float  # 0 for a quarter of the unseen cards, -1 for none of them
    two: float
    three: float
    four: float


def last_take_case(position: Position, suit: int) -> int:
    """The next player shows no card (0), last took another suit (1), or last took this one (2)."""
    return 0 if len(position.shown) == 0 else 1 + (position.shown[-1] == suit)


def clues(position: Position, suit: int) -> tuple[int, int, int, int, int]:
    """What may tell whether the next player collects `suit`, as small numbers."""
    shown = position.shown.count(suit)
    # A bit for each recent discard of this suit. Whose it was is less sure if others took cards.
    pattern = int(position.turns - len(position.discards) > len(position.shown))
    for age in range(RECENT_DISCARDS):
        pattern = 2 * pattern + (age < len(position.discards) and position.discards[age] == suit)
    others_shown = len(position.shown) - shown
    rounds = position.turns // position.seats
    return min(shown, 3), min(others_shown, 3), position.unseen[suit], min(rounds, 9), pattern


def estimate_suits(weights: ClueWeights, position: Position) -> list[SuitEstimate]:
    """The facts of each suit. The twelve chances in them add up to 1."""
    odds: list[tuple[float, float, float]] = []
    total = 0.0
    for suit in range(4):
        two = three = four = 0.0
        case = last_take_case(position, suit)
        for clue, value in enumerate(clues(position, suit)):
            weight = weights[clue][case][value]
            two, three, four = two + weight[0], three + weight[1], four + weight[2]
        odds.append((exp(two), exp(three), exp(four)))
        total += sum(odds[suit])
    quarter = sum(position.unseen) / 4
    return [
        SuitEstimate(position.unseen[suit] / quarter - 1, two / total, three / total, four / total)
        for suit, (two, three, four) in enumerate(odds)
    ]


def pairs_after_discard(held: list[int], discard: int) -> int:
    """The shape of the hand that is left, as its pairs of one suit: from 1 to a flush's 10."""
    count = 0
    for cards in held:
        count += cards * (cards - 1) // 2
    return count - (held[discard] - 1)


def discard_worth(
    weights: HandWeights, estimates: list[SuitEstimate], held: list[int], discard: int
) -> float:
    """How good it is to end a turn by discarding this suit from six cards."""
    shape = pairs_after_discard(held, discard)
    if shape == 10:
        return FLUSH_WORTH
    total = 0.0
    for suit, estimate in enumerate(estimates):
        is_discarded = int(suit == discard)
        weight = weights[shape][held[suit] - is_discarded][is_discarded]
        total += weight[0] + weight[1] * estimate.supply
        total += weight[2] * estimate.two + weight[3] * estimate.three + weight[4] * estimate.four
    return total


def may_discard(held: list[int], suit: int, taken_suit: int) -> bool:
    """To give back what it took would waste the turn, and two experts could do so for ever."""
    return held[suit] > 0 and (suit != taken_suit or pairs_after_discard(held, suit) == 10)


def best_discard(
    weights: HandWeights, estimates: list[SuitEstimate], held: list[int], taken_suit: int
) -> tuple[float, int]:
    """Its worth and its suit."""
    best = (-FLUSH_WORTH, NO_SUIT)
    for suit in range(4):
        if may_discard(held, suit, taken_suit):
            option = (discard_worth(weights, estimates, held, suit), suit)
            if option > best:
                best = option
    return best


def with_one_more(held: list[int], suit: int) -> list[int]:
    more = held.copy()
    more[suit] += 1
    return more


def gain_of_taking(
    weights: HandWeights, estimates: list[SuitEstimate], position: Position
) -> float:
    """How much more the discard is worth than the average draw."""
    top = position.discards[0]
    gain = best_discard(weights, estimates, with_one_more(position.held, top), top)[0]
    for suit in range(4):
        chance = position.unseen[suit] / sum(position.unseen)
        gain -= (
            chance
            * best_discard(weights, estimates, with_one_more(position.held, suit), NO_SUIT)[0]
        )
    return gain
