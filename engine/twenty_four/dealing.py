"""Which cards each round of 24 Points gets."""

from itertools import count, islice

from ..cards import DECK, VALUES, values_of
from ..shuffle import from_the_end
from .solving.solver import solvable
from .types import Options


def deal(seed: str, options: Options) -> list[list[str]]:
    """The four cards of each round, from the start of the first shuffle that will do."""
    cards = [card for card in DECK if VALUES[card] <= options["top"]]
    rounds = options["rounds"]
    for number in count():
        # A shuffle settles its last cards first, so most are given up after a few hands.
        used = islice(from_the_end(cards, seed, number), len(cards) - 4 * rounds, None)
        hands: list[list[str]] = []
        while hand := list(islice(used, 4)):
            if options["deal"] == "solvable" and not solvable(values_of(hand)):
                break
            hands.append(hand[::-1])
        else:
            return hands[::-1]
    raise AssertionError("count() has no end")
