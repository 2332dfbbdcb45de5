"""A frame of cells, and writing to a terminal only what differs from the last frame.

Terminals disagree on the width of many characters that guests can type. After such text the cursor
is positioned explicitly and the rest of the row is rewritten, which repairs anything it overwrote.
"""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import compress, count, groupby
from operator import itemgetter, ne

from prompt_toolkit.output import ColorDepth, Output
from prompt_toolkit.styles import Attrs, Style

from ....text import ASCII_FALLBACKS, split_glyphs

Click = Callable[[], object]
# A grapheme cluster and its style. A wide cluster is followed by cells with no text.
Cell = tuple[str, str]

BLANK: Cell = (" ", "")
RED = "fg:ansibrightred"
_RED_CARD = re.compile("(?:10|[2-9AJQK])?[♥♦]")
# Only the width of ASCII, borders and blocks is the same in every terminal.
_UNCERTAIN_WIDTH = re.compile("[^ -~\u2500-\u259f]")
_RIGHT_TO_LEFT = re.compile(
    "[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff]"
)
_BORDER = "│"
_JOINER, _LEFT_TO_RIGHT_MARK = "\u200d", "\u200e"
# Fewer unchanged cells than this are cheaper to write again than to jump over.
_MIN_JUMP_CELLS = 8
_text_of, _style_of = itemgetter(0), itemgetter(1)


class Frame:
    """One frame: a grid of cells, the cursor's position, and what a click does where.

    `pictures` says whether the terminal can show block characters and colours.
    """

    def __init__(
        self, width: int, height: int, last: "Frame | None" = None, pictures: bool = True
    ) -> None:
        self.rows = [[BLANK] * width for _ in range(height)]
        self.size = width, height
        self.cursor: tuple[int, int] | None = None
        self.pictures = pictures
        self._clicks: list[tuple[int, int, int, Click | None]] = []
        # A cache, so that text which was in the last frame is not measured again.
        self._cells: dict[tuple[str, str], list[Cell]] = {}
        self._last_cells = last._cells if last else {}

    def cells_of(self, text: str, style: str) -> list[Cell]:
        key = text, style
        if key not in self._cells:
            self._cells[key] = self._last_cells.get(key) or _make_cells(text, style)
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
    """Return the first column of the cluster that covers column `x`."""
    while x < len(cells) and not cells[x][0]:
        x -= 1
    return x


def _make_cells(text: str, style: str) -> list[Cell]:
    cells: list[Cell] = []
    rest = "", style
    for cluster, width in split_glyphs(text):
        cells.append((cluster, style))
        if width > 1:
            cells += [rest] * (width - 1)
    # In reverse, red would be the colour of the background.
    if ("♥" in text or "♦" in text) and "reverse" not in style:
        columns = "".join(cluster[:1] or " " for cluster, _ in cells)
        for card in _RED_CARD.finditer(columns):
            for x in range(*card.span()):
                cells[x] = cells[x][0], f"{style} {RED}"
    return cells


class FrameWriter:
    """Writes frames to a terminal.

    `escapes` is False for an old Windows console, which is driven by API calls instead.
    """

    def __init__(self, output: Output, escapes: bool, ascii_only: bool, colour: bool) -> None:
        self.shown: Frame | None = None
        self._output = output
        self._escapes = escapes
        self._ascii = ascii_only
        self._depth = ColorDepth.DEPTH_4_BIT if colour else ColorDepth.DEPTH_1_BIT
        self._style = ""

    def enter(self) -> None:
        output = self._output
        output.enter_alternate_screen()
        output.disable_autowrap()
        output.reset_cursor_key_mode()
        output.enable_bracketed_paste()
        output.enable_mouse_support()
        self._escape("\x1b[?1003l\x1b[?1000h")  # clicks and the wheel, but not every movement
        output.flush()

    def leave(self) -> None:
        output = self._output
        self._clear()
        output.disable_mouse_support()
        output.disable_bracketed_paste()
        output.enable_autowrap()
        output.quit_alternate_screen()
        output.show_cursor()
        output.flush()

    def show(self, frame: Frame, ring: bool = False) -> None:
        """Show the frame in a single write, or in none if nothing has changed."""
        last, self.shown = self.shown, frame
        if not last or (last.rows, last.cursor) != (frame.rows, frame.cursor):
            # A terminal with synchronised output shows nothing until the end; others ignore this.
            self._escape("\x1b[?2026h")
            self._write_changes(last, frame)
            self._escape("\x1b[?2026l")
        if ring:
            self._output.bell()
        self._output.flush()

    def _write_changes(self, last: Frame | None, frame: Frame) -> None:
        self._output.hide_cursor()
        if not last or last.size != frame.size:
            self._clear()
            last = Frame(*frame.size)
        for y in compress(count(), map(ne, last.rows, frame.rows)):
            self._write_row_changes(y, last.rows[y], frame.rows[y])
        if frame.cursor:
            self._move_cursor(*frame.cursor)
            self._output.show_cursor()

    def _write_row_changes(self, y: int, old: list[Cell], new: list[Cell]) -> None:
        for start, end in _changed_ranges(old, new):
            touched = old[start:end] + new[start:end]
            if all(map(_text_of, touched)) and not _UNCERTAIN_WIDTH.search(_text(touched)):
                self._move_cursor(start, y)
                self._write(new[start:end])
            else:
                self._write_rest(_uncertain_start(new, start), y, new)
                return

    def _write_rest(self, x: int, y: int, row: list[Cell]) -> None:
        self._move_cursor(x, y)
        self._set_style("")
        self._output.erase_end_of_line()
        mirrored = not self._ascii and bool(_RIGHT_TO_LEFT.search(_text(row)))
        for start, end in _split_row(row, x, mirrored):
            self._move_cursor(start, y)
            self._write(row[start:end])
            if row[cluster_start(row, end - 1)][0].endswith(_JOINER):
                self._output.write(" ")  # or tmux would join the next character, even a border
            if mirrored and end < len(row) and row[end][0] == _BORDER:
                # A terminal that reorders Arabic or Hebrew would carry the border along with it.
                self._output.write(_LEFT_TO_RIGHT_MARK)

    def _write(self, cells: list[Cell]) -> None:
        for style, run in groupby(cells, _style_of):
            if text := "".join(map(_text_of, run)):
                self._set_style(style)
                self._output.write(text.translate(ASCII_FALLBACKS) if self._ascii else text)

    def _set_style(self, style: str) -> None:
        if style != self._style:
            self._style = style
            self._output.set_attributes(_attributes(style), self._depth)

    def _clear(self) -> None:
        self._style = ""
        self._output.reset_attributes()
        self._move_cursor(0, 0)
        self._output.erase_down()

    def _move_cursor(self, x: int, y: int) -> None:
        first = 1 if self._escapes else 0
        self._output.cursor_goto(y + first, x + first)

    def _escape(self, sequence: str) -> None:
        if self._escapes:
            self._output.write_raw(sequence)


def _changed_ranges(old: list[Cell], new: list[Cell]) -> Iterator[tuple[int, int]]:
    """Yield the ranges of columns in which two rows differ."""
    start, *others = compress(count(), map(ne, old, new))
    end = start + 1
    for x in others:
        if x - end >= _MIN_JUMP_CELLS:
            yield start, end
            start = x
        end = x + 1
    yield start, end


def _uncertain_start(row: list[Cell], x: int) -> int:
    """Return where the text of uncertain width around `x` begins, since that column is certain."""
    x = cluster_start(row, x)
    while x and _UNCERTAIN_WIDTH.search(row[before := cluster_start(row, x - 1)][0]):
        x = before
    return x


def _split_row(row: list[Cell], start: int, at_borders: bool) -> Iterator[tuple[int, int]]:
    """Split a row after each cluster of several code points, and each run of uncertain width."""
    was_uncertain = several = False
    for x, (cluster, _) in enumerate(row[start:], start):
        if cluster:
            uncertain = cluster > "~" and not "\u2500" <= cluster <= "\u259f"
            if (
                several
                or (was_uncertain and not uncertain)
                or (at_borders and cluster == _BORDER and x)
            ):
                yield start, x
                start = x
            was_uncertain, several = uncertain, len(cluster) > 1
    yield start, len(row)


def _text(cells: list[Cell]) -> str:
    return "".join(map(_text_of, cells))


@lru_cache(maxsize=256)
def _attributes(style: str) -> Attrs:
    return Style([]).get_attrs_for_style_str(style)
