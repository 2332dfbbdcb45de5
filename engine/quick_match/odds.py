"""How the expert judges a position. Only suits matter, so a card here is its suit, 0 to 3.

scripts/fit_expert.py compiles these very functions with numba, so they keep to plain loops.
"""

from math import exp
from typing import NamedTuple

NO_SUIT = -1
FLUSH = 1000.0  # worth more than any hand that has yet to win
RECENT = 5  # discards whose order is a clue

# By clue, stance and the clue's value: what speaks for holding two, three and four of a suit.
ClueWeights = list[list[list[list[float]]]]
# By the hand's pairs, its cards of a suit and whether one is discarded: the worth of each fact.
HandWeights = list[list[list[list[float]]]]


class Sight(NamedTuple):
    """All that the expert uses of its view."""

    held: list[int]  # of each suit
    unseen: list[int]  # of each suit
    discards: list[int]  # as they were when this turn began, newest first
    shown: list[int]  # what the next player took and still holds, oldest first
    took: int  # the suit that it has taken in this turn, or NO_SUIT
    turns: int
    seats: int


class Facts(NamedTuple):
    """Of one suit: how plentiful it is, and the chances that the next player collects it."""

    supply: float  # 0 for a quarter of the unseen cards, -1 for none of them
    two: float
    three: float
    four: float


def stance(sight: Sight, suit: int) -> int:
    """The next player shows no card (0), last took another suit (1), or last took this one (2)."""
    return 0 if len(sight.shown) == 0 else 1 + (sight.shown[-1] == suit)


def clues(sight: Sight, suit: int) -> tuple[int, int, int, int, int]:
    """What may tell whether the next player collects `suit`, as small numbers."""
    shown = sight.shown.count(suit)
    # A bit for each recent discard of this suit. Whose it was is less sure if others took cards.
    pattern = int(sight.turns - len(sight.discards) > len(sight.shown))
    for age in range(RECENT):
        pattern = 2 * pattern + (age < len(sight.discards) and sight.discards[age] == suit)
    others_shown = len(sight.shown) - shown
    rounds = sight.turns // sight.seats
    return min(shown, 3), min(others_shown, 3), sight.unseen[suit], min(rounds, 9), pattern


def weigh_up(weights: ClueWeights, sight: Sight) -> list[Facts]:
    """The facts of each suit. The twelve chances in them add up to 1."""
    odds: list[tuple[float, float, float]] = []
    total = 0.0
    for suit in range(4):
        two = three = four = 0.0
        case = stance(sight, suit)
        for clue, value in enumerate(clues(sight, suit)):
            weight = weights[clue][case][value]
            two, three, four = two + weight[0], three + weight[1], four + weight[2]
        odds.append((exp(two), exp(three), exp(four)))
        total += sum(odds[suit])
    quarter = sum(sight.unseen) / 4
    return [
        Facts(sight.unseen[suit] / quarter - 1, two / total, three / total, four / total)
        for suit, (two, three, four) in enumerate(odds)
    ]


def pairs(held: list[int], discard: int) -> int:
    """The shape of the hand that is left, as its pairs of one suit: from 1 to a flush's 10."""
    count = 0
    for cards in held:
        count += cards * (cards - 1) // 2
    return count - (held[discard] - 1)


def worth(weights: HandWeights, facts: list[Facts], held: list[int], discard: int) -> float:
    """How good it is to end a turn by discarding this suit from six cards."""
    shape = pairs(held, discard)
    if shape == 10:
        return FLUSH
    total = 0.0
    for suit, fact in enumerate(facts):
        goes = int(suit == discard)
        weight = weights[shape][held[suit] - goes][goes]
        total += weight[0] + weight[1] * fact.supply
        total += weight[2] * fact.two + weight[3] * fact.three + weight[4] * fact.four
    return total


def may_discard(held: list[int], suit: int, took: int) -> bool:
    """To give back what it took would waste the turn, and two experts could do so for ever."""
    return held[suit] > 0 and (suit != took or pairs(held, suit) == 10)


def best_discard(
    weights: HandWeights, facts: list[Facts], held: list[int], took: int
) -> tuple[float, int]:
    """Its worth and its suit."""
    best = (-FLUSH, NO_SUIT)
    for suit in range(4):
        if may_discard(held, suit, took):
            option = (worth(weights, facts, held, suit), suit)
            if option > best:
                best = option
    return best


def with_one_more(held: list[int], suit: int) -> list[int]:
    more = held.copy()
    more[suit] += 1
    return more


def gain_of_taking(weights: HandWeights, facts: list[Facts], sight: Sight) -> float:
    """How much more the discard is worth than the average draw."""
    top = sight.discards[0]
    gain = best_discard(weights, facts, with_one_more(sight.held, top), top)[0]
    for suit in range(4):
        chance = sight.unseen[suit] / sum(sight.unseen)
        gain -= chance * best_discard(weights, facts, with_one_more(sight.held, suit), NO_SUIT)[0]
    return gain
