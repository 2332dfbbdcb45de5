"""A grid of cells to draw on. All text passes through here, so none of it can move a border."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from wcwidth import wcwidth

from ...text import clipped, showable, width_of, wrapped

Click = Callable[[], object]

# Only colours that can be read on a light background and on a dark one.
RED = "fg:ansibrightred"
GOOD = "fg:ansigreen bold"
WARNING = "fg:ansibrightred bold"
ACCENT = "fg:ansicyan bold"
CHAT = "fg:ansicyan"
BOLD = "bold"
DIM = "dim"
MARKED = "reverse"

_RED_CARD = re.compile(r"((?:10|[2-9AJQK])?[♥♦])")


class Cell(NamedTuple):
    """The cell after a wide character has no text."""

    text: str = " "
    style: str = ""
    click: Click | None = None


@dataclass
class Sheet:
    rows: list[list[Cell]]
    cursor: tuple[int, int] | None = None


@dataclass(frozen=True)
class Canvas:
    """A rectangle of a sheet. What would fall outside it is left out."""

    sheet: Sheet
    left: int
    top: int
    width: int
    height: int

    @staticmethod
    def blank(width: int, height: int) -> "Canvas":
        return Canvas(Sheet([[Cell()] * width for _ in range(height)]), 0, 0, width, height)

    def part(
        self, x: int = 0, y: int = 0, width: int | None = None, height: int | None = None
    ) -> "Canvas":
        x, y = min(max(x, 0), self.width), min(max(y, 0), self.height)
        width = min(self.width - x, self.width if width is None else max(width, 0))
        height = min(self.height - y, self.height if height is None else max(height, 0))
        return Canvas(self.sheet, self.left + x, self.top + y, width, height)

    def middle(self, width: int) -> "Canvas":
        return self.part((self.width - width) // 2, 0, width)

    def stack(self, *heights: int) -> list["Canvas"]:
        """Parts one below another, with the spare rows shared out around them."""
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
        row, start = self.sheet.rows[self.top + y], x
        for index, piece in enumerate(_RED_CARD.split(showable(text))):
            for char in piece:
                width = wcwidth(char)
                if width > 0 and x >= 0 and x + width <= self.width:
                    cell = Cell(char, f"{style} {RED}" if index % 2 else style, click)
                    _put(row, self.left + x, [cell, cell._replace(text="")][:width])
                elif width == 0 and max(start, 0) < x <= self.width:
                    at = self.left + x - (1 if row[self.left + x - 1].text else 2)
                    row[at] = row[at]._replace(text=row[at].text[:3] + char)
                x += max(0, width)
        return x

    def centre(self, y: int, text: str, style: str = "", click: Click | None = None) -> None:
        text = clipped(text, self.width)
        self.write((self.width - width_of(text)) // 2, y, text, style, click)

    def right(self, y: int, text: str, style: str = "") -> None:
        self.write(self.width - width_of(text), y, text, style)

    def paragraph(self, y: int, text: str, style: str = "", centred: bool = False) -> int:
        """Write wrapped text, and return the row after it."""
        for line in wrapped(text, self.width):
            self.write((self.width - width_of(line)) // 2 if centred else 0, y, line, style)
            y += 1
        return y

    def box(self, title: str = "", style: str = DIM, click: Click | None = None) -> "Canvas":
        """Draw a border along the edge, and return the inside."""
        across = self.width - 2
        self.write(0, 0, f"╭{'─' * across}╮", style, click)
        for y in range(1, self.height - 1):
            self.write(0, y, f"│{' ' * across}│", style, click)
        self.write(0, self.height - 1, f"╰{'─' * across}╯", style, click)
        if title:
            self.write(2, 0, f" {clipped(title, across - 3)} ", BOLD)
        return self.part(1, 1, across, self.height - 2)

    def put_cursor(self, x: int, y: int) -> None:
        if 0 <= x < self.width and 0 <= y < self.height:
            self.sheet.cursor = self.left + x, self.top + y


def _put(row: list[Cell], x: int, cells: list[Cell]) -> None:
    """Overwrite cells, and blank what is left of a wide character that they cut."""
    end = x + len(cells)
    if not row[x].text:
        row[x - 1] = Cell()
    if end < len(row) and not row[end].text:
        row[end] = Cell()
    row[x:end] = cells


def bar(share: float, width: int, rest: str = "░") -> str:
    return ("█" * round(min(1, max(0, share)) * width)).ljust(width, rest)
