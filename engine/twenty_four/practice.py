"""Practice: an endless series of hands, in which missed hands are repeated."""

from random import Random
from typing import Literal

from ..cards import ASCII_NOTATION, DECK, Notation, card_values
from .coach import hints_for
from .dealing import cards_for
from .difficulty import Hand, graded_stars
from .difficulty import stars as stars_by_hardness
from .solver import Operations, solvable, solve

# How many other hands are dealt before a missed one is repeated.
HANDS_BEFORE_REPEAT = 3
# With rising stars, this many solved hands in a row add a star.
STREAK_PER_STAR = 3


class Practice:
    """One player's practice: the current hand, the streak, and the hands to repeat.

    `stars` is the difficulty to deal, or None for any. `missed` is the property of that name, saved
    from an earlier run.
    """

    def __init__(
        self,
        stars: int | Literal["rising"] | None,
        rng: Random,
        missed: list[list[int]],
        operations: Operations = "all",
        top: int = 13,
    ) -> None:
        if stars not in (None, 1, 2, 3, "rising"):
            raise ValueError("A hand has 1, 2 or 3 stars.")
        self.cards: list[str] = []
        self.streak = 0
        self.best = 0
        # Whether the current hand is the repeat of a missed one.
        self.is_repeat = False
        self.operations: Operations = operations
        self._top = top
        self._stars = stars
        self._rng = rng
        self._hands_dealt = 0
        self._hints_given = 0
        # True until the current hand has been counted as solved or as missed.
        self._undecided = False
        # Each missed hand, with the number of the first deal at which it may be repeated.
        self._due = {tuple(sorted(hand)): 2 for hand in missed if _is_playable(hand)}
        self.deal()

    @property
    def missed(self) -> list[list[int]]:
        """The values of the hands to repeat, for the caller to save between runs."""
        return [list(hand) for hand in self._due]

    @property
    def stars(self) -> int:
        """The difficulty of the current hand."""
        return self._stars_for(self._hand) or 0

    def deal(self) -> None:
        """Deal the next hand: a missed one that is due, or else a new one."""
        self._hands_dealt += 1
        due = (
            hand
            for hand, deal in self._due.items()
            if deal <= self._hands_dealt and self._has_wanted_stars(hand)
        )
        # Never repeat twice in a row, or a long list of misses would crowd out new hands.
        hand = None if self.is_repeat else next(due, None)
        self.is_repeat = hand is not None
        self.cards = self._new_cards() if hand is None else self._random_cards_for(hand)
        if hand is not None:
            self._schedule_repeat(hand)
        self._hints_given = 0
        self._undecided = True

    def hint(self, notation: Notation = ASCII_NOTATION) -> str:
        """Return the next hint. The last one is the solution, and counts the hand as missed."""
        stages = hints_for(self._hand, notation, self.operations)
        self._hints_given = min(self._hints_given + 1, len(stages))
        if self._hints_given == len(stages):
            self._count_miss()
        return stages[self._hints_given - 1]

    def count_solved(self) -> None:
        """Count this hand as solved, unless it was missed or counted already."""
        if self._undecided:
            self._undecided = False
            self._due.pop(self._hand, None)
            self.streak += 1
            self.best = max(self.best, self.streak)

    def give_up(self) -> str:
        """Count this hand as missed, and return a solution."""
        self._count_miss()
        return solve(self._hand, self.operations) or ""

    @property
    def _hand(self) -> Hand:
        return tuple(sorted(card_values(self.cards)))

    def _count_miss(self) -> None:
        if self._undecided:
            self._undecided = False
            self.streak = 0
            self._schedule_repeat(self._hand)

    def _schedule_repeat(self, hand: Hand) -> None:
        self._due.pop(hand, None)
        self._due[hand] = self._hands_dealt + HANDS_BEFORE_REPEAT + 1

    def _has_wanted_stars(self, hand: Hand) -> bool:
        wanted = (
            min(3, 1 + self.streak // STREAK_PER_STAR) if self._stars == "rising" else self._stars
        )
        stars = self._stars_for(hand)
        return stars is not None and wanted in (None, stars)

    def _stars_for(self, hand: Hand) -> int | None:
        if (self.operations, self._top) != ("all", 13):
            return graded_stars(hand, self.operations, self._top)
        return stars_by_hardness(hand) if solvable(hand) else None

    def _new_cards(self) -> list[str]:
        while True:
            cards = self._rng.sample(DECK, 4)
            hand = tuple(sorted(card_values(cards)))
            if hand != self._hand and self._has_wanted_stars(hand):
                return cards

    def _random_cards_for(self, hand: Hand) -> list[str]:
        """Pick new suits and a new order, so that the player learns the numbers alone."""
        return cards_for(hand, self._rng.sample(DECK, len(DECK)))


def _is_playable(hand: list[int]) -> bool:
    """Return whether a saved hand is valid and solvable. Its file may have been edited."""
    try:
        return solvable(hand)
    except ValueError:
        return False
