"""Drawing groups of cards: side by side, overlapping, in two rows, or at last as text."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from ......engine.cards import Notation
from ...canvas import ACCENT, BOLD, DIM, GOOD, SELECTED, Canvas, Click
from ...cards import LARGE, Size, draw_card

SYMBOLS = Notation(symbols=True)
# Each is a card's width, and how much of it the next card leaves to be seen.
SPREADS = ((7, 7), (7, 6), (7, 5), (7, 4), (6, 4), (6, 3), (5, 3), (4, 3))
TIGHTEST = 4, 2
# A row of cards has a row of marks below it.
ROW_HEIGHT = LARGE.height + 1

Groups = list[list[str]]


class Look(NamedTuple):
    """How one card is shown. Each state has a mark as well as a colour."""

    picked: bool = False
    pointed_at: bool = False
    new: bool = False
    dimmed: bool = False
    click: Click | None = None

    @property
    def style(self) -> str:
        if self.picked or self.pointed_at:
            return ACCENT
        return DIM if self.dimmed else GOOD if self.new else ""


class Layout(NamedTuple):
    """For each row, its cards with their columns. A `card_width` of 0 stands for text."""

    rows: list[list[tuple[int, str]]]
    card_width: int
    overlaps: bool = False

    @property
    def height(self) -> int:
        return len(self.rows) * (ROW_HEIGHT if self.card_width else 1)


def lay_out(groups: Groups, width: int, height: int) -> Layout:
    """Return the roomiest layout that fits."""
    tries = [(1, SPREADS), (2, SPREADS[3:]), (1, [TIGHTEST]), (2, [TIGHTEST])]
    for rows, spreads in tries:
        for card_width, step in spreads if rows * ROW_HEIGHT <= height else ():
            if len(found := [*_rows(groups, width, card_width, step)]) <= rows:
                return Layout(found, card_width, step < card_width)
    return Layout([*_rows(groups, width, 0, 0)], 0)


def draw_cards(canvas: Canvas, layout: Layout, look_of: Callable[[str], Look]) -> None:
    """Draw at the bottom of the canvas. Picked cards stick out, if there is a row to spare."""
    top = max(0, canvas.height - layout.height)
    widths = (row[-1][0] + _width(row[-1][1], layout.card_width) for row in layout.rows)
    size, is_covered = Size(layout.card_width, LARGE.height), layout.overlaps
    canvas = canvas.middle(max(widths, default=0))
    for number, row in enumerate(layout.rows):
        for x, card in row:
            look = look_of(card)
            if not layout.card_width:
                _draw_as_text(canvas.part(x, top + number), card, look)
                continue
            y = top + number * ROW_HEIGHT
            lift = look.picked and top > 0 and number == 0
            place = canvas.part(0, y - lift)
            draw_card(place, x, size, card, look.style, look.click, is_covered, look.picked)
            mark = "▲" if look.pointed_at else "+" if look.new else ""
            column = x + 1 if is_covered else x + size.width // 2
            canvas.write(column, y + size.height, mark, ACCENT if look.pointed_at else GOOD)


def _draw_as_text(canvas: Canvas, card: str, look: Look) -> None:
    mark = "›" if look.pointed_at else "+" if look.new else " "
    style = f"{DIM if look.dimmed else BOLD} {SELECTED if look.picked else ''}"
    canvas.write(canvas.write(0, 0, mark, look.style), 0, SYMBOLS.card(card), style, look.click)


def _rows(
    groups: Groups, width: int, card_width: int, step: int
) -> Iterator[list[tuple[int, str]]]:
    """The last card of a group is seen whole, and a gap follows it unless cards are narrow."""
    row: list[tuple[int, str]] = []
    x = 0
    for group in groups:
        for number, card in enumerate(group, 1):
            if row and x + _width(card, card_width) > width:
                yield row
                row, x = [], 0
            row.append((x, card))
            if card_width and number < len(group):
                x += max(step, len(card))
            else:
                x += _width(card, card_width) + (number == len(group) and card_width != 4)
    if row:
        yield row


def _width(card: str, card_width: int) -> int:
    return card_width or len(card) + 1
