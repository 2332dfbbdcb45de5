"""The table of Quick Match."""

from functools import partial

from .....engine.quick_match.types import Result
from .....language import tr
from ....games.presenter import Offer
from ....games.quick_match import Hand, QuickMatchPresenter
from ....games.typed import in_latin
from ....text import width_of
from ..canvas import ACCENT, BOLD, DIM, MARKED, Canvas, Click
from ..cards import BACK, LARGE, Size, draw_card, size_for
from ..screen import Key, Notice
from .pane import Pane, label_of

PILE_KEYS = "DT"


class QuickMatchPane(Pane[QuickMatchPresenter]):
    # The place in the hand that the arrow keys have marked.
    marked: int | None = None

    def begin(self) -> None:
        self.marked = None

    def keys(self) -> list[Key]:
        if discards := self._discards():
            pick = Key("←→", tr("pick"))
            if self.marked is None:
                return [Key("1-6", tr("discard")), pick]
            offer = discards[self.marked]
            return [Key("Enter", offer.label, self._click(offer)), pick]
        return [
            Key(key, pile.pick_up.label, self._click(pile.pick_up))
            for key, pile in zip(PILE_KEYS, self.table.piles(), strict=True)
            if pile.pick_up
        ]

    def typed(self, key: str) -> None:
        discards, key = self._discards(), in_latin(key)
        if discards and key in ("left", "right"):
            start = self.marked if self.marked is not None else -1 if key == "right" else 0
            self.marked = (start + (1 if key == "right" else -1)) % len(discards)
        elif key.isdecimal() and 1 <= int(key) <= len(discards):
            self.controls.accept(discards[int(key) - 1])
        elif len(key) == 1:
            self.controls.tell(Notice(self._why_not()))

    def _why_not(self) -> str:
        """For a key that does nothing now."""
        draw, take = (pile.pick_up for pile in self.table.piles())
        if self._discards():
            return tr("Press a number from 1 to 6 to discard a card.")
        if draw and take:
            return tr("Press D to draw, or T to take the discard.")
        if draw:
            return tr("Nothing has been discarded yet: press D to draw.")
        return tr("It is not your turn.") if self.table.scene.prompt is None else ""

    def draw(self, canvas: Canvas) -> None:
        size, others = size_for(canvas), self.table.others()
        own = [size.height + 1 + (canvas.height > 11)] if self.table.hand() else []
        top, middle, *bottom = canvas.stack(len(others), size.height + 1, *own)
        for y, hand in enumerate(others):
            self._draw_other(top.middle(44).part(y=y), hand)
        self._draw_piles(middle, size)
        for part in bottom:
            self._draw_hand(part, size)

    def draw_result(self, canvas: Canvas, result: Result) -> None:
        hands, size = self.table.last_hands(result), size_for(canvas)
        winning = next((hand.shown for hand in hands if hand.marked), list[str]())
        top, rest = canvas.stack(size.height if winning else 0, len(hands))
        for index, card in enumerate(winning):
            draw_card(top.middle(5 * size.width), index * size.width, size, card)
        rest = rest.middle(40)
        for y, hand in enumerate(hands):
            style = BOLD if hand.marked else ""
            rest.write(1, y, label_of(hand.sitter, rest.width - 21), style)
            rest.write(rest.width - 19, y, self.table.voice.cards(hand.shown), style)

    def _draw_other(self, row: Canvas, hand: Hand) -> None:
        name = label_of(hand.sitter, row.width - 22)
        row.write(0, 0, f"{'›' if hand.marked else ' '} {name}", ACCENT if hand.marked else "")
        row.write(row.width - 19, 0, "▒ " * hand.hidden + self.table.voice.cards(hand.shown))

    def _draw_piles(self, canvas: Canvas, size: Size) -> None:
        piles = self.table.piles()
        width = min(canvas.width // 2, max(14, *(width_of(pile.label) + 3 for pile in piles)))
        canvas = canvas.middle(2 * width)
        for index, pile in enumerate(piles):
            place, click = canvas.part(width * index, 0, width), self._click(pile.pick_up)
            card = BACK if pile.top is None else pile.top
            draw_card(place.middle(size.width), 0, size, card, click=click)
            label = f"{PILE_KEYS[index]} {pile.label}" if click else pile.label
            place.centre(size.height, label, ACCENT if click else DIM, click)

    def _draw_hand(self, canvas: Canvas, size: Size) -> None:
        hand, gap = self.table.hand(), 2 if size == LARGE else 1
        suits = [held.card[-1] for held in hand]
        row, x = canvas.middle(len(hand) * size.width + gap * (len(set(suits)) - 1)), 0
        for index, held in enumerate(hand):
            x += gap if index and suits[index] != suits[index - 1] else 0
            click = self._click(held.discard)
            draw_card(row, x, size, held.card, ACCENT if held.new else "", click)
            label = tr("{number} new", number=index + 1) if held.new else f" {index + 1} "
            label = label if width_of(label) <= size.width else f"{index + 1} +"
            style = MARKED if index == self.marked else ACCENT if click else DIM
            row.part(x, size.height, size.width).centre(0, label, style, click)
            x += size.width
        if canvas.height > size.height + 1:
            canvas.centre(size.height + 1, self.table.best_suit())

    def _discards(self) -> list[Offer]:
        return [held.discard for held in self.table.hand() if held.discard]

    def _click(self, offer: Offer | None) -> Click | None:
        return partial(self.controls.accept, offer) if offer else None
