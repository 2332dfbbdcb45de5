"""`Picker`: choosing a move by picking its cards, with a cursor."""

from ....language import tr
from ..presenter import InvalidInput
from .presenter import TablePresenter
from .typed_moves import Offer

Cards = frozenset[str]


class Picker:
    """What the player has picked for one prompt. The cursor is on a card, on a move, or nowhere."""

    def __init__(self, presenter: TablePresenter) -> None:
        # It is replaced with each state, since other seats may move during the prompt.
        self.presenter = presenter
        self.picked = Cards()
        self.cursor: str | Offer | None = None

    @property
    def pointed_at(self) -> Cards:
        """The card under the cursor, and those that can only be picked with it."""
        return self._completed(Cards([self.cursor])) if isinstance(self.cursor, str) else Cards()

    @property
    def buttons(self) -> list[Offer]:
        """The moves of the picked cards, or of those under the cursor, or else of no cards."""
        cards = self.picked or self.pointed_at
        return [offer for offer in self.presenter.offers if offer.cards == cards]

    @property
    def move_on_enter(self) -> Offer | None:
        if isinstance(self.cursor, Offer):
            return self.cursor
        if self.picked or not self.cursor:
            return None
        first, *others = self._offers_with(self.pointed_at) or [None]
        return None if others else first

    def step(self, by: int) -> None:
        """Move the cursor round the cards that can be picked, and the moves that can be made."""
        units = {
            self._completed(Cards([card])): card
            for card in reversed(self.presenter.cards)
            if self._offers_with(self.picked | {card})
        }
        stops: list[str | Offer] = [*reversed(units.values())]
        stops += [offer for offer in self.presenter.offers if offer.cards == self.picked]
        here = units.get(self.pointed_at, self.cursor)
        if here is not None and here in stops:
            self.cursor = stops[(stops.index(here) + by) % len(stops)]
        elif stops:
            self.cursor = stops[0 if by > 0 else -1]

    def point_at(self, card: str) -> None:
        """Move the cursor to a card, or raise `InvalidInput` with why it cannot be played."""
        if not self._offers_with(Cards([card])):
            self.cursor = None
            raise InvalidInput(self.presenter.why_not(card))
        if not self._offers_with(self.picked | {card}):
            if self._completed(Cards([min(self.picked)])) != self.picked:
                raise InvalidInput(tr("Put a card back first."))
            self.picked = Cards()
        self.cursor = card

    def toggle(self, card: str) -> None:
        """Pick a card, or put it back. Once no more can be added, the cursor goes to the moves."""
        self.point_at(card)
        if card in self.picked:
            self.picked -= self.pointed_at
            return
        self.picked = self._completed(self.picked | {card})
        if self._offers_with(self.picked) == self.buttons:
            self.cursor = self.buttons[0]

    def click(self, card: str) -> Offer | None:
        """Return the move of a card that is picked already, if it has only one."""
        offers = self._offers_with(Cards([card]))
        if card in self.picked and len(offers) == 1:
            return offers[0]
        self.toggle(card)
        return None

    def put_back(self) -> None:
        self.cursor = next((card for card in self.presenter.cards if card in self.picked), None)
        self.picked = Cards()

    def _offers_with(self, cards: Cards) -> list[Offer]:
        return [offer for offer in self.presenter.offers if cards <= offer.cards]

    def _completed(self, cards: Cards) -> Cards:
        first, *others = {offer.cards for offer in self._offers_with(cards)} or [cards]
        return cards if others else first
