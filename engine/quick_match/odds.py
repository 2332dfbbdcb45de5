"""How the expert bot evaluates a position.

It first estimates which suit the next player collects (`estimate_suits`), and then scores each hand
that it could keep (`discard_worth`). Both steps use fitted weights. Only suits matter, so a card
here is the index of its suit, 0 to 3.

scripts/fit_expert.py compiles these functions with numba, so they must keep to plain loops.
"""

from math import exp
from typing import NamedTuple

NO_SUIT = -1
FLUSH_WORTH = 1000.0  # more than the worth of any hand that has not won
RECENT_DISCARDS = 5  # how many of the latest discards are used as a clue

# Indexed by clue, `last_take_case` and the clue's value. Each entry is added to the log-odds that
# the next player's longest suit is this one, with two, three and four cards.
ClueWeights = list[list[list[list[float]]]]
# Indexed by `pairs_after_discard`, the cards kept of a suit, and whether that suit is discarded.
# Each entry is a constant, then a weight for each field of the suit's `SuitEstimate`.
HandWeights = list[list[list[list[float]]]]


class Position(NamedTuple):
    """The part of a seat's view that the expert uses."""

    held: list[int]  # how many cards of each suit are in the hand
    unseen: list[int]  # how many of each suit are in the pile or hidden in other hands
    discards: list[int]  # as they were when this turn began, newest first
    shown: list[int]  # what the next player took and still holds, oldest first
    taken_suit: int  # the suit taken from the discards in this turn, or NO_SUIT
    turns: int
    seats: int


class SuitEstimate(NamedTuple):
    """How plentiful one suit is, and how likely the next player is to collect it."""

    supply: float  # 0 if the suit is a quarter of the unseen cards, -1 if it is none of them
    # The chances that it is the next player's longest suit, with so many cards.
    two: float
    three: float
    four: float


def last_take_case(position: Position, suit: int) -> int:
    """Return 0 if the next player shows no card, 2 if they last took `suit`, and otherwise 1."""
    return 0 if len(position.shown) == 0 else 1 + (position.shown[-1] == suit)


def clues(position: Position, suit: int) -> tuple[int, int, int, int, int]:
    """Return the evidence on whether the next player collects `suit`, each as a table index."""
    shown = position.shown.count(suit)
    # One bit for each recent discard, set if it has this suit. The top bit is set if more cards
    # were taken than the next player shows, which makes it less sure who discarded what.
    pattern = int(position.turns - len(position.discards) > len(position.shown))
    for age in range(RECENT_DISCARDS):
        pattern = 2 * pattern + (age < len(position.discards) and position.discards[age] == suit)
    others_shown = len(position.shown) - shown
    rounds = position.turns // position.seats
    return min(shown, 3), min(others_shown, 3), position.unseen[suit], min(rounds, 9), pattern


def estimate_suits(weights: ClueWeights, position: Position) -> list[SuitEstimate]:
    """Return an estimate for each suit. The twelve chances in them add up to 1."""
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
    """Count the same-suit pairs left after a discard: 1 for the worst hand, 10 for a flush."""
    count = 0
    for cards in held:
        count += cards * (cards - 1) // 2
    return count - (held[discard] - 1)


def discard_worth(
    weights: HandWeights, estimates: list[SuitEstimate], held: list[int], discard: int
) -> float:
    """Score the hand that is left when the suit `discard` is discarded from six cards."""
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
    """Return whether the expert considers discarding this suit.

    It gives back the suit that it just took only to win. Otherwise that wastes the turn, and two
    experts could do so for ever.
    """
    return held[suit] > 0 and (suit != taken_suit or pairs_after_discard(held, suit) == 10)


def best_discard(
    weights: HandWeights, estimates: list[SuitEstimate], held: list[int], taken_suit: int
) -> tuple[float, int]:
    """Return the worth and the suit of the best discard from six cards."""
    best = (-FLUSH_WORTH, NO_SUIT)
    for suit in range(4):
        if may_discard(held, suit, taken_suit):
            option = (discard_worth(weights, estimates, held, suit), suit)
            if option > best:
                best = option
    return best


def with_one_more(held: list[int], suit: int) -> list[int]:
    new_held = held.copy()
    new_held[suit] += 1
    return new_held


def gain_of_taking(
    weights: HandWeights, estimates: list[SuitEstimate], position: Position
) -> float:
    """Return how much more taking the top discard is worth than the average draw."""
    top = position.discards[0]
    gain = best_discard(weights, estimates, with_one_more(position.held, top), top)[0]
    for suit in range(4):
        chance = position.unseen[suit] / sum(position.unseen)
        after_draw = with_one_more(position.held, suit)
        gain -= chance * best_discard(weights, estimates, after_draw, NO_SUIT)[0]
    return gain
