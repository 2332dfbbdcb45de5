"""Endless hands to practise on, with those that were missed coming back."""

from random import Random

from ..cards import DECK, VALUES, values_of
from ..notation import LETTERS, Notation
from .coach import hints_for
from .solving.hardness import stars as stars_of
from .solving.solver import solvable, solve

# How many other hands come before a missed one is back.
GAP = 3

_Hand = tuple[int, ...]


class Practice:
    """`stars` is the grade to deal, or None for any. `missed` is as an earlier run left it."""

    def __init__(self, stars: int | None, chance: Random, missed: list[list[int]]) -> None:
        if stars not in (None, 1, 2, 3):
            raise ValueError("A hand has 1, 2 or 3 stars.")
        self.cards: list[str] = []
        self.streak = 0
        self.best = 0
        # Whether this hand is one that was missed.
        self.again = False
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
        stages = hints_for(self._hand, notation)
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
        return solve(self._hand) or ""

    @property
    def _hand(self) -> _Hand:
        return tuple(sorted(values_of(self.cards)))

    def _miss(self) -> None:
        if self._open:
            self._open = False
            self.streak = 0
            self._bring_back(self._hand)

    def _bring_back(self, hand: _Hand) -> None:
        self._due.pop(hand, None)
        self._due[hand] = self._dealt + GAP + 1

    def _fits(self, hand: _Hand) -> bool:
        return self._stars is None or stars_of(hand) == self._stars

    def _new_cards(self) -> list[str]:
        while True:
            cards = self._chance.sample(DECK, 4)
            hand = tuple(sorted(values_of(cards)))
            if hand != self._hand and solvable(hand) and self._fits(hand):
                return cards

    def _cards_of(self, hand: _Hand) -> list[str]:
        """In new suits and a new order, so that the numbers are what is remembered."""
        wanted = list(hand)
        cards: list[str] = []
        for card in self._chance.sample(DECK, len(DECK)):
            if VALUES[card] in wanted:
                wanted.remove(VALUES[card])
                cards.append(card)
        return cards


def _is_playable(hand: list[int]) -> bool:
    """Stored hands come from a file that anyone may have edited."""
    try:
        return solvable(hand)
    except ValueError:
        return False
