"""Endless hands to practise on, with those that were missed coming back."""

from random import Random
from typing import Literal

from ..cards import DECK, LETTERS, Notation, card_values
from .coach import hints_for
from .dealing import cards_for
from .difficulty import Hand, grade
from .difficulty import stars as stars_by_hardness
from .solver import Operations, solvable, solve

# How many other hands come before a missed one is back.
GAP = 3
# With rising stars, so many hands in a row earn the next star.
RISE = 3


class Practice:
    """`stars` is the grade to deal, or None for any. `missed` is as an earlier run left it."""

    def __init__(
        self,
        stars: int | Literal["rising"] | None,
        chance: Random,
        missed: list[list[int]],
        operations: Operations = "all",
        top: int = 13,
    ) -> None:
        if stars not in (None, 1, 2, 3, "rising"):
            raise ValueError("A hand has 1, 2 or 3 stars.")
        self.cards: list[str] = []
        self.streak = 0
        self.best = 0
        # Whether this hand is one that was missed.
        self.again = False
        self.operations: Operations = operations
        self._top = top
        self._stars = stars
        self._chance = chance
        self._dealt = 0
        self._hints_given = 0
        self._open = False
        # Each missed hand, with the number of the deal from which it may come back.
        self._due = {tuple(sorted(hand)): 2 for hand in missed if _is_playable(hand)}
        self.deal()

    @property
    def missed(self) -> list[list[int]]:
        """The values of the hands to bring back, for the caller to keep between runs."""
        return [list(hand) for hand in self._due]

    @property
    def stars(self) -> int:
        """Of this hand."""
        return self._stars_of(self._hand) or 0

    def deal(self) -> None:
        """Go on to the next hand."""
        self._dealt += 1
        due = (hand for hand, deal in self._due.items() if deal <= self._dealt and self._fits(hand))
        # Never two in a row, so that a long list of misses does not crowd out new hands.
        hand = None if self.again else next(due, None)
        self.again = hand is not None
        self.cards = self._new_cards() if hand is None else self._cards_of(hand)
        if hand is not None:
            self._bring_back(hand)
        self._hints_given = 0
        self._open = True

    def hint(self, notation: Notation = LETTERS) -> str:
        """The next stage of hint. The last is the solution, and seeing it is a miss."""
        stages = hints_for(self._hand, notation, self.operations)
        self._hints_given = min(self._hints_given + 1, len(stages))
        if self._hints_given == len(stages):
            self._miss()
        return stages[self._hints_given - 1]

    def solved(self) -> None:
        """Count this hand as solved, unless it was missed or counted already."""
        if self._open:
            self._open = False
            self._due.pop(self._hand, None)
            self.streak += 1
            self.best = max(self.best, self.streak)

    def give_up(self) -> str:
        """Count this hand as missed, and return a solution."""
        self._miss()
        return solve(self._hand, self.operations) or ""

    @property
    def _hand(self) -> Hand:
        return tuple(sorted(card_values(self.cards)))

    def _miss(self) -> None:
        if self._open:
            self._open = False
            self.streak = 0
            self._bring_back(self._hand)

    def _bring_back(self, hand: Hand) -> None:
        self._due.pop(hand, None)
        self._due[hand] = self._dealt + GAP + 1

    def _fits(self, hand: Hand) -> bool:
        wanted = min(3, 1 + self.streak // RISE) if self._stars == "rising" else self._stars
        stars = self._stars_of(hand)
        return stars is not None and wanted in (None, stars)

    def _stars_of(self, hand: Hand) -> int | None:
        if (self.operations, self._top) != ("all", 13):
            return grade(hand, self.operations, self._top)
        return stars_by_hardness(hand) if solvable(hand) else None

    def _new_cards(self) -> list[str]:
        while True:
            cards = self._chance.sample(DECK, 4)
            hand = tuple(sorted(card_values(cards)))
            if hand != self._hand and self._fits(hand):
                return cards

    def _cards_of(self, hand: Hand) -> list[str]:
        """In new suits and a new order, so that the numbers are what is remembered."""
        return cards_for(hand, self._chance.sample(DECK, len(DECK)))


def _is_playable(hand: list[int]) -> bool:
    """Stored hands come from a file that anyone may have edited."""
    try:
        return solvable(hand)
    except ValueError:
        return False
