"""The pane of Quick Match."""

from functools import partial

from .....engine.quick_match.types import Result
from .....language import tr
from ....games.presenter import AvailableMove
from ....games.quick_match import Hand, QuickMatchPresenter
from ....games.typed_input import to_latin_keys
from ....text import text_width
from ..canvas import ACCENT, BOLD, DIM, SELECTED, Canvas, Click
from ..cards import BACK, LARGE, Size, draw_card, size_for
from ..screen import KeyBinding, Notice
from .pane import Pane, format_seat_label

PILE_KEYS = "DT"


class QuickMatchPane(Pane[QuickMatchPresenter]):
    # The index of the card that the arrow keys have selected.
    selected: int | None = None

    def on_new_prompt(self) -> None:
        self.selected = None

    def keys(self) -> list[KeyBinding]:
        if discards := self._discard_moves():
            pick = KeyBinding("←→", tr("pick"))
            if self.selected is None:
                return [KeyBinding("1-6", tr("discard")), pick]
            move = discards[self.selected]
            return [KeyBinding("Enter", move.label, self._chooser(move)), pick]
        return [
            KeyBinding(key, pile.pick_up.label, self._chooser(pile.pick_up))
            for key, pile in zip(PILE_KEYS, self.presenter.piles(), strict=True)
            if pile.pick_up
        ]

    def handle_key(self, key: str) -> None:
        discards, key = self._discard_moves(), to_latin_keys(key)
        if discards and key in ("left", "right"):
            if self.selected is None:
                self.selected = 0 if key == "right" else len(discards) - 1
            else:
                self.selected = (self.selected + (1 if key == "right" else -1)) % len(discards)
        elif key.isdecimal() and 1 <= int(key) <= len(discards):
            self.controls.choose_move(discards[int(key) - 1])
        elif len(key) == 1:
            self.controls.show_notice(Notice(self._key_advice()))

    def _key_advice(self) -> str:
        """Say which keys work, after one that does not."""
        draw, take = (pile.pick_up for pile in self.presenter.piles())
        if self._discard_moves():
            return tr("Press a number from 1 to 6 to discard a card.")
        if draw and take:
            return tr("Press D to draw, or T to take the discard.")
        if draw:
            return tr("Nothing has been discarded yet: press D to draw.")
        return tr("It is not your turn.") if self.presenter.seat_view.prompt is None else ""

    def draw(self, canvas: Canvas) -> None:
        size, other_hands = size_for(canvas), self.presenter.other_hands()
        own = [size.height + 1 + (canvas.height > 11)] if self.presenter.hand() else []
        top, middle, *bottom = canvas.stack(len(other_hands), size.height + 1, *own)
        for y, hand in enumerate(other_hands):
            self._draw_other(top.middle(44).part(y=y), hand)
        self._draw_piles(middle, size)
        for part in bottom:
            self._draw_hand(part, size)

    def draw_result(self, canvas: Canvas, result: Result) -> None:
        hands, size = self.presenter.final_hands(result), size_for(canvas)
        winning = next((hand.shown for hand in hands if hand.highlighted), list[str]())
        top, rest = canvas.stack(size.height if winning else 0, len(hands))
        for index, card in enumerate(winning):
            draw_card(top.middle(5 * size.width), index * size.width, size, card)
        rest = rest.middle(40)
        for y, hand in enumerate(hands):
            style = BOLD if hand.highlighted else ""
            rest.write(1, y, format_seat_label(hand.seat_label, rest.width - 21), style)
            rest.write(rest.width - 19, y, self.presenter.formatter.cards(hand.shown), style)

    def _draw_other(self, row: Canvas, hand: Hand) -> None:
        name = format_seat_label(hand.seat_label, row.width - 22)
        row.write(
            0, 0, f"{'›' if hand.highlighted else ' '} {name}", ACCENT if hand.highlighted else ""
        )
        row.write(
            row.width - 19, 0, "▒ " * hand.hidden + self.presenter.formatter.cards(hand.shown)
        )

    def _draw_piles(self, canvas: Canvas, size: Size) -> None:
        piles = self.presenter.piles()
        width = min(canvas.width // 2, max(14, *(text_width(pile.label) + 3 for pile in piles)))
        canvas = canvas.middle(2 * width)
        for index, pile in enumerate(piles):
            place, click = canvas.part(width * index, 0, width), self._chooser(pile.pick_up)
            card = BACK if pile.top is None else pile.top
            draw_card(place.middle(size.width), 0, size, card, click=click)
            label = f"{PILE_KEYS[index]} {pile.label}" if click else pile.label
            place.centre(size.height, label, ACCENT if click else DIM, click)

    def _draw_hand(self, canvas: Canvas, size: Size) -> None:
        hand, gap = self.presenter.hand(), 2 if size == LARGE else 1
        suits = [held.card[-1] for held in hand]
        row, x = canvas.middle(len(hand) * size.width + gap * (len(set(suits)) - 1)), 0
        for index, held in enumerate(hand):
            x += gap if index and suits[index] != suits[index - 1] else 0
            click = self._chooser(held.discard)
            draw_card(row, x, size, held.card, ACCENT if held.new else "", click)
            label = tr("{number} new", number=index + 1) if held.new else f" {index + 1} "
            label = label if text_width(label) <= size.width else f"{index + 1} +"
            style = SELECTED if index == self.selected else ACCENT if click else DIM
            row.part(x, size.height, size.width).centre(0, label, style, click)
            x += size.width
        if canvas.height > size.height + 1:
            canvas.centre(size.height + 1, self.presenter.best_suit())

    def _discard_moves(self) -> list[AvailableMove]:
        return [held.discard for held in self.presenter.hand() if held.discard]

    def _chooser(self, move: AvailableMove | None) -> Click | None:
        """Return the callback that makes a move, for a key or a click."""
        return partial(self.controls.choose_move, move) if move else None
