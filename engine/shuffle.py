"""A shuffle that is the same on every Python and platform: Fisher-Yates over SHA-256."""

from collections.abc import Iterator, Sequence
from hashlib import sha256


def shuffle(cards: Sequence[str], seed: str, number: int) -> list[str]:
    """Return the cards in shuffled order. `number` counts a game's shuffles from 0.

    Stored games are dealt again with this, so its results must never change.
    """
    return [*shuffle_from_end(cards, seed, number)][::-1]


def shuffle_from_end(cards: Sequence[str], seed: str, number: int) -> Iterator[str]:
    """Yield the cards of the same shuffle from last to first, computing each only on demand.

    The random bytes are SHA-256("SEED:NUMBER:0"), SHA-256("SEED:NUMBER:1") and so on.
    """
    order = list(cards)
    unplaced = len(order)
    block = 0
    while unplaced > 1:
        for byte in sha256(f"{seed}:{number}:{block}".encode()).digest():
            # Skip the bytes above the last multiple of `unplaced`, to avoid modulo bias.
            if byte < 256 - 256 % unplaced:
                other = byte % unplaced
                unplaced -= 1
                order[unplaced], order[other] = order[other], order[unplaced]
                yield order[unplaced]
                if unplaced == 1:
                    break
        block += 1
    yield from order[:1]
