"""A page of text that scrolls."""

from collections.abc import Callable
from functools import partial

from .....language import tr
from ....text import wrapped
from ..canvas import Canvas
from ..screen import Key
from .dialog import STEPS, Dialog, page_in


class Page(Dialog):
    def __init__(self, title: str, lines: list[str], until: Callable[[], bool] = bool) -> None:
        self.title = title
        self.lines = lines
        self.until = until
        self.first = 0

    def draw(self, canvas: Canvas) -> None:
        page = page_in(canvas, self.title)
        lines = [part for line in self.lines for part in wrapped(line, page.width, _hanging(line))]
        self.first = max(0, min(self.first, len(lines) - page.height))
        for y, line in enumerate(lines[self.first :]):
            page.write(0, y, line)
        if (below := len(lines) - self.first - page.height) > 0:
            more = tr("↓ {count} more", count=below)
            canvas.write(4, canvas.height - 1, f" {more} ", "", partial(self.typed, "pagedown"))

    def keys(self) -> list[Key]:
        return [
            Key("↑↓", tr("scroll")),
            Key("Esc", tr("back"), lambda: self.close(None), ("esc", "enter")),
        ]

    def typed(self, key: str) -> None:
        self.first = max(0, self.first + STEPS.get(key, 0))


def _hanging(line: str) -> str:
    """The rest of an indented line goes further in."""
    return " " * 6 if line.startswith(" ") else ""
