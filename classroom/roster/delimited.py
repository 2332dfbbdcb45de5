"""Text as rows of cells, whatever separates them."""

import csv
import re
from io import StringIO

from ...language import tr
from .columns import heading_row, role_of
from .rows import MOST_CELLS, MOST_ROWS, Row, could_be_a_name, refusal, row_of, too_large

SEPARATORS = "\t;|,"
NONE = "\x1f"
LONGEST_LINE = 20_000


def rows_in(text: str) -> list[Row]:
    lines = [_without_markdown(line) for line in text.replace("\0", "").splitlines()]
    filled = [line for line in lines if line.strip(f" {SEPARATORS}")]
    if len(filled) > MOST_ROWS or any(len(line) > LONGEST_LINE for line in filled):
        raise too_large()
    if sum(text.count(each) for each in SEPARATORS) > MOST_CELLS:
        raise too_large()
    if len(filled) == 1 and not heading_row(_split(filled, _commonest(filled))):
        return [row_of(1, [name]) for name in re.split("[\t;|,，、]", filled[0])[:MOST_ROWS]]
    if filled and (declared := re.fullmatch('"?sep=(.)"?', filled[0].lstrip("\ufeff"))):
        lines[lines.index(filled[0])] = ""
        return _split(lines, declared[1] if declared[1] in SEPARATORS else NONE)
    separator = _commonest(filled)
    if separator == NONE and _in_most(filled, r"\S  +\S"):
        lines, separator = [re.sub("  +", "\t", line.strip()) for line in lines], "\t"
    rows = _split(lines, separator)
    if separator == "," and _commas_are_in_the_names(rows, filled):
        return _split(lines, NONE)
    _check_widths(rows)
    return rows


def _without_markdown(line: str) -> str:
    return "" if re.fullmatch(r"```\w*|[-|: =]+", line) else line


def _commonest(lines: list[str]) -> str:
    """The one that the headings have, or else most lines."""
    for separator in SEPARATORS:
        headings = heading_row(_split(lines[:40], separator))
        if headings and len(headings.cells) > 1:
            return separator
    return next((each for each in SEPARATORS if _in_most(lines, re.escape(each))), NONE)


def _in_most(lines: list[str], pattern: str) -> bool:
    return sum(bool(re.search(pattern, line)) for line in lines) * 2 > len(lines)


def _split(lines: list[str], separator: str) -> list[Row]:
    def read(quoted: bool) -> list[Row]:
        reader = csv.reader(
            StringIO("\n".join(lines)),
            delimiter=separator,
            skipinitialspace=True,
            strict=quoted,
            quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
        )
        return [row_of(reader.line_num, cells) for cells in reader if cells]

    try:
        rows = read(quoted=True)
    except csv.Error:  # a quotation mark that is part of a name, or is never closed
        rows = read(quoted=False)
    return [row for row in rows if row.cells]


def _commas_are_in_the_names(rows: list[Row], lines: list[str]) -> bool:
    """As in "Kim, Ann", a line each."""
    if headings := heading_row(rows):
        return len(headings.cells) == 1 and not any(line.rstrip().endswith(",") for line in lines)
    pairs = [row for row in rows if len(row.cells) > 1]
    if any(len(row.cells) > 2 or not all(map(could_be_a_name, row.cells)) for row in pairs):
        return False
    return _in_most(lines, ", ") and len({row.cells[1] for row in pairs}) * 2 > len(pairs)


def _check_widths(rows: list[Row]) -> None:
    """A separator too many moves a part of a name into the next column."""
    headings = heading_row(rows)
    if not headings or not any(map(role_of, headings.cells[1:])):
        return
    below = [row for row in rows if row.number > headings.number]
    wider = [row for row in below if len(row.cells) > len(headings.cells)]
    if wider and (len(wider) < len(below) or could_be_a_name(wider[0].cells[-1])):
        raise refusal(
            tr(
                "Line {line} has more columns than there are headings: mend it, or use .xlsx.",
                line=wider[0].number,
            )
        )
