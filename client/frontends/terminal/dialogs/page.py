"""A page of text that scrolls."""

from collections.abc import Callable
from functools import partial

from .....language import tr
from ....text import wrapped
from ..canvas import Canvas
from ..screen import Key
from .dialog import STEPS, Dialog, page_in


class Scroller:
    """Which of too many lines are in sight."""

    def __init__(self) -> None:
        self._first = 0

    def draw(self, box: Canvas, page: Canvas, lines: list[str]) -> None:
        self._first = max(0, min(self._first, len(lines) - page.height))
        for y, line in enumerate(lines[self._first : self._first + page.height]):
            page.write(0, y, line)
        if (below := len(lines) - self._first - page.height) > 0:
            more = tr("↓ {count} more", count=below)
            box.write(4, box.height - 1, f" {more} ", "", partial(self.press, "pagedown"))

    def press(self, key: str) -> bool:
        """Whether it is a key that scrolls."""
        self._first = max(0, self._first + STEPS.get(key, 0))
        return key in STEPS


class Page(Dialog):
    def __init__(self, title: str, lines: list[str], until: Callable[[], bool] = bool) -> None:
        self.title = title
        self.lines = lines
        self.until = until
        self.scroller = Scroller()

    def draw(self, canvas: Canvas) -> None:
        page = page_in(canvas, self.title)
        lines = [part for line in self.lines for part in wrapped(line, page.width, _hanging(line))]
        self.scroller.draw(canvas, page, lines)

    def keys(self) -> list[Key]:
        return [
            Key("↑↓", tr("scroll")),
            Key("Esc", tr("back"), lambda: self.close(None), ("esc", "enter")),
        ]

    def typed(self, key: str) -> None:
        self.scroller.press(key)


def _hanging(line: str) -> str:
    """The rest of an indented line goes further in."""
    return " " * 6 if line.startswith(" ") else ""
