"""A class list in an Excel workbook, read with bounded time and memory whatever the file holds."""

import warnings
from io import BytesIO
from itertools import islice
from typing import Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from ...language import join_commas, tr
from ...protocol.errors import BadRequest
from .columns import heading_row
from .pupils import Roster, is_class, pupils_in
from .rows import MOST_CELLS, MOST_COLUMNS, MOST_ROWS, Row, row_of, too_large

UNPACKED = 3 * 1024 * 1024  # bytes of XML
MOST_TAGS = 150_000
MOST_PARTS = 500
MOST_SHEETS = 50


def pupils_in_workbook(data: bytes, class_: str | None) -> Roster | None:
    """None if it is no workbook."""
    try:
        sheets = _sheets(_unpacked(data))
    except BadRequest:
        raise
    except Exception:  # openpyxl has no error of its own for a damaged file
        return None
    if len(sheets) < 2:
        return pupils_in([row for rows in sheets.values() for row in rows], class_)

    def promise(title: str) -> tuple[bool, bool, bool]:
        return is_class(title, class_), bool(heading_row(sheets[title])), len(sheets[title]) > 3

    chosen = max(sheets, key=promise)
    roster = pupils_in(sheets[chosen], class_)
    others = join_commas(title for title in sheets if title != chosen)
    note = tr("The sheet {sheet} was read, and not {others}.", sheet=chosen, others=others)
    return roster._replace(notes=[note, *roster.notes])


class _Metered(BytesIO):
    """A workbook can name one large part as each of a thousand sheets."""

    left = 2 * UNPACKED

    def read(self, size: int | None = -1, /) -> bytes:
        data = super().read(size)
        self.left -= len(data)
        if self.left < 0:
            raise too_large()
        return data


def _unpacked(data: bytes) -> BytesIO:
    """The same workbook without pictures or styles, and uncompressed: its size is its cost."""
    plain, left, tags = _Metered(), UNPACKED, 0
    with ZipFile(BytesIO(data)) as packed, ZipFile(plain, "w") as copy:
        parts = {p.filename: p for p in packed.infolist() if p.filename.endswith((".xml", ".rels"))}
        parts.pop("xl/styles.xml", None)
        if len(parts) > MOST_PARTS:
            raise too_large()
        for name, part in parts.items():
            if part.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
                raise ValueError("Only these are unpacked a piece at a time.")
            with packed.open(part) as file:
                xml = file.read(left + 1)
            left, tags = left - len(xml), tags + xml.count(b"<")
            if left < 0 or tags > MOST_TAGS:
                raise too_large()
            if b"<!DOCTYPE" in xml.replace(b"\0", b""):
                raise ValueError("Its entities could grow to any size.")
            copy.writestr(name, xml)
    return plain


def _sheets(file: BytesIO) -> dict[str, list[Row]]:
    """Those that can be seen and have something in them, the one that was open first."""
    import openpyxl

    warnings.filterwarnings("ignore", module="openpyxl")
    book: Any = openpyxl.load_workbook(file, read_only=True, data_only=True, keep_links=False)
    seen = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
    if len(seen) > MOST_SHEETS:
        raise too_large()
    sheets: dict[str, list[Row]] = {}
    left = MOST_CELLS
    for sheet in sorted(seen, key=lambda sheet: sheet is not book.active):
        sheet.reset_dimensions()  # some programs write them wrongly
        lines = islice(sheet.iter_rows(max_col=MOST_COLUMNS, values_only=True), 2 * MOST_ROWS)
        for number, values in enumerate(lines, 1):
            if not (filled := len(values) - values.count(None)):
                continue
            if (left := left - filled) < 0 or number > MOST_ROWS:
                raise too_large()
            row = row_of(number, ["" if value is None else str(value) for value in values])
            if row.cells:
                sheets.setdefault(row_of(0, [sheet.title]).cell(0), []).append(row)
    return sheets
