"""Print the hands of one, two and three stars, in the form of engine/twenty_four/grades.json."""

import json
from itertools import combinations_with_replacement, pairwise, product

from cardhall.engine.twenty_four.difficulty import WEIGHTS, ease, traits
from cardhall.engine.twenty_four.solver import SIGNS, Operations, find_ways


def thirds(operations: Operations, top: int) -> list[str]:
    """Rank the hands as `hardness` does, but by the allowed ways only, and cut them in three."""
    eases = {
        hand: sum(ease(traits(hand, way), WEIGHTS) for way in allowed)
        for hand in combinations_with_replacement(range(1, top + 1), 4)
        if (allowed := find_ways(hand, operations))
    }
    ranked = sorted(eases, key=lambda hand: (-round(eases[hand], 9), hand))
    cuts = [len(ranked) * third // 3 for third in range(4)]
    return [
        " ".join("{:x}{:x}{:x}{:x}".format(*hand) for hand in sorted(ranked[start:end]))
        for start, end in pairwise(cuts)
    ]


if __name__ == "__main__":
    table = {
        f"{operations}/{top}": thirds(operations, top)
        for operations, top in product(SIGNS, (10, 13))
    }
    print(json.dumps(table, indent=1))
