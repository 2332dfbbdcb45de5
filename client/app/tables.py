"""A report's tables as lines of text."""

from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import cast

from ...classroom.reports import remarks
from ...classroom.sheets import Cell, Rich, Table, Value, cell_value
from ...language import tr
from ...protocol.meets import Marks
from ..text import clip_text, pad_text, printable_text, text_width, wrap_text

MAX_CELL_WIDTH = 40
MIN_NAME_WIDTH = 12
GAP = "  "


def format_tables(tables: Iterable[Table], line_width: int = 79) -> list[str]:
    """Leave an empty line between the tables. Only brief ones and sentences fit the width."""
    lines: list[str] = []
    for table in tables:
        own = (
            [*_paragraphs(table, line_width)]
            if table.layout == "sentences"
            else _columns(table, line_width)
        )
        if own and table.note:
            own = [*wrap_text(table.note, line_width), *own]
        lines += ["", *own] if lines and own else own
    return lines


def format_cell(cell: Value) -> str:
    if cell is None:
        return ""
    if isinstance(cell, datetime):
        return f"{cell:%Y-%m-%d %H:%M}"
    return f"{cell:g}" if isinstance(cell, float) else str(cell)


def _paragraphs(table: Table, line_width: int) -> Iterator[str]:
    for row in table.values():
        for mark, cell in zip(("- ", GAP), row, strict=True):
            if cell:
                lines = wrap_text(printable_text(str(cell)), line_width - len(GAP))
                yield from (mark + lines[0], *(GAP + line for line in lines[1:]))


def _columns(table: Table, line_width: int) -> list[str]:
    """Align numbers to the right. A heading takes two lines rather than widening its column.

    Long texts are cut, except in the last column, where they push nothing aside.
    """
    is_brief = table.layout == "brief"
    every_column = [*zip(table.columns, *table.rows, strict=True)]
    shown = [every_column[index] for index in table.on_page] if is_brief else every_column
    describe = _brief_text if is_brief else _full_text
    columns: list[list[str]] = []
    for number, (heading, *cells) in enumerate(shown, 1):
        if all(cell == "" or (is_brief and cell is None) for cell in cells):
            continue
        texts = [printable_text(describe(cell)) for cell in cells]
        if number < len(shown):
            texts = [clip_text(text, MAX_CELL_WIDTH) for text in texts]
        width = max(map(text_width, [*texts, *describe(heading).split()]))
        while len(heading_lines := wrap_text(describe(heading), width)) > 2:
            width += 1
        texts = [*["", *heading_lines][-2:], *texts]
        if any(isinstance(cell_value(cell), int | float) for cell in cells):
            texts = [" " * (width - text_width(text)) + text for text in texts]
        columns.append([pad_text(text, width) for text in texts])
    if is_brief:
        if len(columns) < 2:  # names, and no figure
            return []
        others = sum(text_width(column[0]) + len(GAP) for column in columns[1:])
        width = min(text_width(columns[0][0]), max(MIN_NAME_WIDTH, line_width - others))
        columns[0] = [pad_text(clip_text(text.rstrip(), width), width) for text in columns[0]]
    return [line for cells in zip(*columns, strict=True) if (line := GAP.join(cells).rstrip())]


def _full_text(cell: Cell) -> str:
    return format_cell(cell_value(cell))


def _brief_text(cell: Cell) -> str:
    """Put into the cell what a sheet has in further columns."""
    match cell:
        case Rich(share, "rate", detail):
            return tr("{share}% of {hands}", share=share, hands=cast(list[int], detail)[1])
        case Rich(_, "share", detail) if detail:
            return "{}/{}".format(*cast(list[int], detail))
        case Rich(_, "change", detail):
            points, margin, hands = cast(list[int], detail)
            return f"{'+' * (points > 0)}{points} ±{margin} ({hands})"
        case Rich(name, "pupil", str(remark)) if remark:
            return f"{name} ({remark})"
        case Rich(name, "person", row) if said := remarks(cast(Marks, row)):
            return f"{name} ({said})"
        case Rich(_, "heading", short):
            return str(short)
        case _:
            return _full_text(cell)
