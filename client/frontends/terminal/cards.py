"""Drawing a card, and a button below the cards."""

from typing import NamedTuple

from ....engine.cards import SUIT_SYMBOLS
from .canvas import ACCENT, BOLD, DIM, RED, SELECTED, Canvas, Click

BACK = "back"


class Size(NamedTuple):
    width: int
    height: int


LARGE, SMALL = Size(7, 4), Size(5, 3)


def size_for(canvas: Canvas) -> Size:
    return LARGE if canvas.width >= 50 and canvas.height >= 15 else SMALL


def draw_card(
    canvas: Canvas,
    x: int,
    size: Size,
    card: str,
    border_style: str = "",
    click: Click | None = None,
    is_covered: bool = False,
    is_picked: bool = False,
) -> None:
    """Draw a card, its BACK, or an empty place for "". A DIM border also dims the face.

    A card that the next one covers in part has its suit in the corner.
    """
    red = RED if card.endswith(("H", "D")) else ""
    face = canvas.part(x, 0, *size).box(style=border_style or (red if card else DIM), click=click)
    style = f"{DIM if border_style == DIM else BOLD} {red}"
    if is_picked:
        style += f" {SELECTED}"
        for y in range(face.height):
            face.write(0, y, " " * face.width, style, click)
    if card == BACK:
        for y in range(face.height):
            face.write(0, y, "▒" * face.width, "", click)
    elif card and size.height == LARGE.height:
        face.write(0, 0, card[:-1], style, click)
        face.write(
            0 if is_covered else (face.width - 1) // 2, 1, SUIT_SYMBOLS[card[-1]], style, click
        )
    elif card:
        face.write(0, 0, card[:-1] + SUIT_SYMBOLS[card[-1]], style, click)


def draw_button(row: Canvas, label: str, click: Click) -> None:
    row.centre(0, f"   {label}   ", f"{SELECTED} {ACCENT}", click)
