"""One frame: a grid of cells, the cursor, and what a click does where."""

import re
from collections.abc import Callable

from ....text import glyphs

Click = Callable[[], object]
# A cluster and its style. The further columns of a wide cluster are cells with no text.
Cell = tuple[str, str]

BLANK: Cell = (" ", "")
RED = "fg:ansibrightred"
_RED_CARD = re.compile("(?:10|[2-9AJQK])?[♥♦]")


class Sheet:
    """`pictures` says whether the terminal shows block characters, and colours."""

    def __init__(
        self, width: int, height: int, last: "Sheet | None" = None, pictures: bool = True
    ) -> None:
        self.rows = [[BLANK] * width for _ in range(height)]
        self.size = width, height
        self.cursor: tuple[int, int] | None = None
        self.pictures = pictures
        self._clicks: list[tuple[int, int, int, Click | None]] = []
        # Text that was on the last sheet is not measured again.
        self._cells: dict[tuple[str, str], list[Cell]] = {}
        self._last_cells = last._cells if last else {}

    def cells_of(self, text: str, style: str) -> list[Cell]:
        key = text, style
        if key not in self._cells:
            self._cells[key] = self._last_cells.get(key) or _cells_of(text, style)
        return self._cells[key]

    def put(self, x: int, y: int, cells: list[Cell], click: Click | None) -> None:
        """Overwrite cells, and blank what is left of a wide cluster that they cut."""
        row, end = self.rows[y], x + len(cells)
        if not row[x][0]:
            start = cluster_start(row, x)
            row[start:x] = [BLANK] * (x - start)
        row[x:end] = cells
        self._clicks.append((y, x, end, click))
        while end < len(row) and not row[end][0]:
            row[end] = BLANK
            end += 1

    def click_at(self, x: int, y: int) -> Click | None:
        for row, start, end, click in reversed(self._clicks):
            if row == y and start <= x < end:
                return click
        return None


def cluster_start(cells: list[Cell], x: int) -> int:
    while x < len(cells) and not cells[x][0]:
        x -= 1
    return x


def _cells_of(text: str, style: str) -> list[Cell]:
    cells: list[Cell] = []
    rest = "", style
    for cluster, width in glyphs(text):
        cells.append((cluster, style))
        if width > 1:
            cells += [rest] * (width - 1)
    if "♥" in text or "♦" in text:
        columns = "".join(cluster[:1] or " " for cluster, _ in cells)
        for card in _RED_CARD.finditer(columns):
            for x in range(*card.span()):
                cells[x] = cells[x][0], f"{style} {RED}"
    return cells
