"""Dealing the four cards of each round of 24 Points."""

from collections.abc import Iterable
from hashlib import sha256
from itertools import count, islice

from ..cards import DECK, VALUES, card_values
from ..shuffle import shuffle_from_end
from .difficulty import Hand, graded_stars, hands_by_stars, stars
from .solver import solvable
from .types import Options


def uses_graded_hands(options: Options) -> bool:
    """Return whether each hand is picked from grades.json, rather than dealt from one deck."""
    return "operations" in options or "stars" in options


def deal(seed: str, options: Options) -> list[list[str]]:
    """Return the four cards of each round."""
    if chosen := options.get("hands"):
        return [_add_suits(hand, seed, number) for number, hand in enumerate(chosen)]
    if uses_graded_hands(options):
        return _deal_graded_hands(seed, options)
    return _deal_from_one_deck(seed, options)


def stars_for_hand(values: list[int], options: Options) -> int | None:
    """Return a hand's stars among those that the options allow, or None if it is impossible."""
    if uses_graded_hands(options):
        return graded_stars(values, options.get("operations", "all"), options["top"])
    return stars(values) if solvable(values) else None


def cards_for(hand: Hand, deck: Iterable[str]) -> list[str]:
    """Return the first cards in `deck` that have the hand's values."""
    wanted, cards = list(hand), list[str]()
    for card in deck:
        if VALUES[card] in wanted:
            wanted.remove(VALUES[card])
            cards.append(card)
    return cards


def _add_suits(hand: list[int], seed: str, number: int) -> list[str]:
    """Return cards for a chosen hand, in its order. Stored games are dealt again with this."""
    cards = cards_for(tuple(hand), shuffle_from_end(DECK, seed, number))
    return [cards.pop(card_values(cards).index(value)) for value in hand]


def _deal_from_one_deck(seed: str, options: Options) -> list[list[str]]:
    """Deal from the start of the first shuffle whose hands all suit the option `deal`."""
    cards = [card for card in DECK if VALUES[card] <= options["top"]]
    rounds = options["rounds"]
    for number in count():
        # A shuffle places its last cards first. Checking the hands in that order lets most
        # unsuitable shuffles be abandoned after a few hands.
        used = islice(shuffle_from_end(cards, seed, number), len(cards) - 4 * rounds, None)
        hands: list[list[str]] = []
        while hand := list(islice(used, 4)):
            if options["deal"] == "solvable" and not solvable(card_values(hand)):
                break
            hands.append(hand[::-1])
        else:
            return hands[::-1]
    raise AssertionError("count() has no end")


def _deal_graded_hands(seed: str, options: Options) -> list[list[str]]:
    """Pick a hand for each round from grades.json, as docs/game-reference.md describes.

    Stored games are dealt again with this, so its results must never change.
    """
    graded = hands_by_stars(options.get("operations", "all"), options["top"])
    wanted, rounds = options.get("stars", "any"), options["rounds"]
    if wanted == "any":
        pools = [[hand for third in graded for hand in third]] * rounds
    else:
        unused = [third.copy() for third in graded]
        pools = [
            unused[3 * number // rounds if wanted == "rising" else wanted - 1]
            for number in range(rounds)
        ]
    hands: list[list[str]] = []
    for number, pool in enumerate(pools):
        random_number = int.from_bytes(sha256(f"{seed}:hand:{number}".encode()).digest())
        hands.append(
            cards_for(pool.pop(random_number % len(pool)), shuffle_from_end(DECK, seed, number))
        )
    return hands
