"""Print a table of hands in thirds, as engine/twenty_four/solving/grades.json holds it."""

import json
from itertools import combinations_with_replacement, pairwise, product

from cardhall.engine.twenty_four.difficulty import WEIGHTS, ease, traits
from cardhall.engine.twenty_four.solver import SIGNS, Operations, find_ways


def thirds(operations: Operations, top: int) -> list[str]:
    """Hands are ranked as `hardness` ranks them, but only by the ways that are allowed."""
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
    table = {f"{each}/{top}": thirds(each, top) for each, top in product(SIGNS, (10, 13))}
    print(json.dumps(table, indent=1))
