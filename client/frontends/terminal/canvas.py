"""A grid of cells to draw on. All text passes through here, so none of it can break the layout."""

from collections.abc import Iterable
from typing import NamedTuple

from ...games.presenter import Emphasis
from ...qr import qr_rows
from ...text import clip_text, text_width, wrap_text
from .tty.frames import RED as RED
from .tty.frames import Click as Click
from .tty.frames import Frame, cluster_start

# Only colours that are readable on both light and dark backgrounds, as RED is.
GOOD = "fg:ansigreen bold"
WARNING = "fg:ansibrightred bold"
ACCENT = "fg:ansicyan bold"
CHAT = "fg:ansicyan"
BOLD = "bold"
DIM = "dim"
SELECTED = "reverse"
_BLACK_ON_WHITE = "fg:ansiblack bg:ansiwhite"

STYLES: dict[Emphasis, str] = {
    "plain": "",
    "strong": BOLD,
    "faint": DIM,
    "good": GOOD,
    "warning": WARNING,
    "alarm": f"{WARNING} reverse",
}


class Canvas(NamedTuple):
    """A rectangle of a `Frame`. Whatever would fall outside it is clipped."""

    frame: Frame
    left: int
    top: int
    width: int
    height: int

    @staticmethod
    def blank(width: int, height: int) -> "Canvas":
        return Canvas(Frame(width, height), 0, 0, width, height)

    def part(
        self, x: int = 0, y: int = 0, width: int | None = None, height: int | None = None
    ) -> "Canvas":
        """Return a rectangle inside this one, by default as far as the right and bottom edges."""
        x, y = min(max(x, 0), self.width), min(max(y, 0), self.height)
        width = min(self.width - x, self.width if width is None else max(width, 0))
        height = min(self.height - y, self.height if height is None else max(height, 0))
        return Canvas(self.frame, self.left + x, self.top + y, width, height)

    def middle(self, width: int) -> "Canvas":
        """Return a part of that width, centred."""
        return self.part((self.width - width) // 2, 0, width)

    def stack(self, *heights: int) -> list["Canvas"]:
        """Return parts of those heights, one below another, with the spare rows around them."""
        spare = max(0, self.height - sum(heights))
        gap = min(2, (spare + 1) // (len(heights) + 1))
        y = (spare - gap * (len(heights) - 1)) // 2
        parts: list[Canvas] = []
        for height in heights:
            parts.append(self.part(0, y, height=height))
            y += height + gap
        return parts

    def write(self, x: int, y: int, text: str, style: str = "", click: Click | None = None) -> int:
        """Write one line, with red cards in red, and return the column after it."""
        if not 0 <= y < self.height:
            return x
        cells = self.frame.cells_of(text, style)
        after = x + len(cells)
        if x < 0 or after > self.width:
            # A wide cluster that lies across an edge is left out.
            first, last = max(0, -x), cluster_start(cells, max(0, self.width - x))
            while first < len(cells) and not cells[first][0]:
                first += 1
            x, cells = x + first, cells[first:last]
        if cells:
            self.frame.put(self.left + x, self.top + y, cells, click)
        return after

    def centre(self, y: int, text: str, style: str = "", click: Click | None = None) -> None:
        text = clip_text(text, self.width)
        self.write((self.width - text_width(text)) // 2, y, text, style, click)

    def right(self, y: int, text: str, style: str = "") -> None:
        self.write(self.width - text_width(text), y, text, style)

    def paragraph(self, y: int, text: str, style: str = "", centred: bool = False) -> int:
        """Write wrapped text, and return the row after it."""
        for line in wrap_text(text, self.width):
            self.write((self.width - text_width(line)) // 2 if centred else 0, y, line, style)
            y += 1
        return y

    def paragraphs(self, y: int, texts: Iterable[str], style: str = "") -> int:
        """Write those paragraphs that fit whole, and return the row after them."""
        for text in texts:
            if y + len(wrap_text(text, self.width)) <= self.height:
                y = self.paragraph(y, text, style)
        return y

    def box(self, title: str = "", style: str = DIM, click: Click | None = None) -> "Canvas":
        """Draw a border along the edge, and return the inside."""
        across = self.width - 2
        self.write(0, 0, f"╭{'─' * across}╮", style, click)
        sides = f"│{' ' * across}│"
        for y in range(1, self.height - 1):
            self.write(0, y, sides, style, click)
        self.write(0, self.height - 1, f"╰{'─' * across}╯", style, click)
        if title:
            self.write(2, 0, f" {clip_text(title, across - 3)} ", BOLD)
        return self.part(1, 1, across, self.height - 2)

    def qr(self, url: str) -> int:
        """Draw a QR code at the top and return its height, or 0 if it cannot be shown whole."""
        rows = qr_rows(url) if self.frame.pictures else ()
        if not rows or len(rows) > self.height or len(rows[0]) > self.width:
            return 0
        for y, row in enumerate(rows):
            self.centre(y, row, _BLACK_ON_WHITE)
        return len(rows)

    def put_cursor(self, x: int, y: int) -> None:
        if 0 <= x < self.width and 0 <= y < self.height:
            self.frame.cursor = self.left + x, self.top + y


def progress_bar(fraction: float, width: int, empty: str = "░") -> str:
    return ("█" * round(min(1, max(0, fraction)) * width)).ljust(width, empty)
