"""Drawing a game's rules."""

from collections.abc import Sequence

from ....language import tr
from .canvas import Canvas


def draw_rules(canvas: Canvas, game: str, rules: Sequence[str]) -> None:
    page, y = canvas.box(tr("Rules of {game}", game=game)).part(1, 0, canvas.width - 4), 0
    for paragraph in rules:
        y = page.paragraph(y + (bool(y) or page.height > 13), paragraph)
