"""Finding the rows that have a word among the names, but are no further pupil."""

import re

from ...protocol.text import search_key
from .rows import Row, could_be_a_name, most

MIN_ROWS_TO_COMPARE = 3
_TIME_OF_DAY = re.compile(r"\b(?!00:00)\d\d?:\d\d")


def find_summaries(rows: list[Row], name_columns: list[int]) -> set[int]:
    """Return the numbers of rows such as "Average", which lack what all the pupils' rows have.

    A pupil who was added by hand lacks things too, so the name must also be unlike the others.
    """
    if len(rows) < MIN_ROWS_TO_COMPARE:
        return set()
    others = [c for c in range(max(len(row.cells) for row in rows)) if c not in name_columns]
    required = [column for column in others if _is_always_filled(rows, column)]
    shapes = [_shape(row, name_columns) for row in rows]
    usual = {sign for sign in set[str]().union(*shapes) if most(sign in each for each in shapes)}
    summaries: set[int] = set()
    for row, shape in zip(rows, shapes, strict=True):
        lacking = sum(not row.cell(column) for column in required)
        if not lacking or "both parts" in shape:
            continue
        figures = [cell for c in others if (cell := row.cell(c)) and not could_be_a_name(cell)]
        looks_like_a_name = {"several words", "capitalised"} <= shape
        may_be_added = looks_like_a_name and not figures and row is not rows[0]
        if (usual - shape and not may_be_added) or (figures and lacking > 2):
            summaries.add(row.number)
    return summaries


def _is_always_filled(rows: list[Row], column: int) -> bool:
    """Return whether at least half the rows fill the column, with no gap between them."""
    filled = [index for index, row in enumerate(rows) if row.cell(column)]
    return len(filled) * 2 >= len(rows) and filled[-1] - filled[0] < len(filled)


def _shape(row: Row, name_columns: list[int]) -> set[str]:
    cells = [cell for column in name_columns if (cell := row.cell(column))]
    words = " ".join(cells).split() or [""]
    signs = {
        "both parts": len(cells) > 1,
        "several words": len(words) > 1,
        "capitalised": not words[-1].islower(),
        "comma": "," in "".join(cells),
    }
    return {sign for sign, present in signs.items() if present}


def find_repeats(rows: list[Row], name_columns: list[int]) -> set[int]:
    """Return the numbers of a pupil's further rows, as in a log. Namesakes are kept.

    Rows are one pupil's if they agree in the name and in the e-mail address, or else in each
    column that tells the other pupils apart. In a log with times of day, the name can be enough.
    """
    names = [search_key(" ".join(map(row.cell, name_columns))) for row in rows]
    if not MIN_ROWS_TO_COMPARE <= len({*names}) < len(names):
        return set()
    width = max(len(row.cells) for row in rows)
    columns = [[row.cell(c) for row in rows] for c in range(width) if c not in name_columns]
    times = [cells for cells in columns if most(map(_TIME_OF_DAY.search, cells))]
    ids = [
        cells
        for cells in columns
        if cells not in times
        and all(cells)
        and len({*zip(cells, names, strict=True)}) == len({*cells})
    ]
    if times:  # a log has durations too, which differ from row to row
        ids = [cells for cells in ids if len(cells[0]) > 3 and " " not in cells[0]]
    ids = [cells for cells in ids if "@" in cells[0]] or ids
    if not (ids or times):
        return set()
    first: dict[tuple[str, ...], int] = {}
    for row, key in zip(rows, zip(names, *ids, strict=True), strict=True):
        first.setdefault(key, row.number)
    return {row.number for row in rows} - {*first.values()}
