"""The hands that some operations and cards allow, in thirds from the easiest to the hardest.

grades.json is part of version 2 of the rules: stored games are dealt again from it. So it stays as
it is when the weights of hardness change, and scripts/grade_hands.py is for a later version's.
"""

import os
from collections.abc import Sequence
from functools import cache

import msgspec

from .solver import Operations, hand_of

Hand = tuple[int, ...]


@cache
def thirds(operations: Operations, top: int) -> list[list[Hand]]:
    """The hands of one, two and three stars. A card in the file is a hexadecimal digit."""
    written = _table()[f"{operations}/{top}"]
    return [[hand_from(word) for word in third.split()] for third in written]


def hand_from(word: str) -> Hand:
    return tuple(bytes.fromhex(f"0{'0'.join(word)}"))


def grade(values: Sequence[int], operations: Operations, top: int) -> int | None:
    """A hand's stars among those hands, or None if it is not one of them."""
    word = "{:x}{:x}{:x}{:x}".format(*hand_of(values))
    written = _table()[f"{operations}/{top}"]
    return next((stars for stars, third in enumerate(written, 1) if word in third), None)


@cache
def _table() -> dict[str, list[str]]:
    with open(os.path.join(os.path.dirname(__file__), "grades.json"), "rb") as file:
        return msgspec.json.decode(file.read(), type=dict[str, list[str]])
