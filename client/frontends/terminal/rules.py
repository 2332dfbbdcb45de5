"""A game's rules, drawn over its table."""

from collections.abc import Sequence

from ....language import tr
from ...text import wrapped
from .canvas import Canvas
from .dialogs.page import Scroller


def draw_rules(canvas: Canvas, game: str, rules: Sequence[str], scroller: Scroller) -> None:
    page = canvas.box(tr("Rules of {game}", game=game)).part(1, 0, canvas.width - 4)
    lines = [line for paragraph in rules for line in ["", *wrapped(paragraph, page.width)]]
    scroller.draw(canvas, page, lines[page.height <= 13 :])
