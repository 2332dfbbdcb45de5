"""Reading a class list from an Excel workbook, in bounded time and memory for any file."""

import warnings
from io import BytesIO
from itertools import islice
from typing import Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from ...language import join_commas, tr
from ...protocol.errors import BadRequest
from .columns import find_headings
from .pupils import Roster, extract_roster, is_class
from .rows import MAX_CELLS, MAX_COLUMNS, MAX_ROWS, Row, clean_row, too_large

MAX_XML_BYTES = 3 * 1024 * 1024
MAX_XML_TAGS = 150_000
MAX_PARTS = 500
MAX_SHEETS = 50


def read_workbook(data: bytes, class_: str | None) -> Roster | None:
    """Return None if the data is no workbook."""
    try:
        sheets = _read_sheets(_unpack(data))
    except BadRequest:
        raise
    except Exception:  # openpyxl has no error of its own for a damaged file
        return None
    if len(sheets) < 2:
        return extract_roster([row for rows in sheets.values() for row in rows], class_)

    def priority(title: str) -> tuple[bool, bool, bool]:
        return is_class(title, class_), bool(find_headings(sheets[title])), len(sheets[title]) > 3

    chosen = max(sheets, key=priority)
    roster = extract_roster(sheets[chosen], class_)
    others = join_commas(title for title in sheets if title != chosen)
    note = tr("The sheet {sheet} was read, and not {others}.", sheet=chosen, others=others)
    return roster._replace(notes=[note, *roster.notes])


class _LimitedReader(BytesIO):
    """Limits the bytes read in all, because a thousand sheets can point to one large part."""

    left = 2 * MAX_XML_BYTES

    def read(self, size: int | None = -1, /) -> bytes:
        data = super().read(size)
        self.left -= len(data)
        if self.left < 0:
            raise too_large()
        return data


def _unpack(data: bytes) -> BytesIO:
    """Copy the workbook uncompressed and without pictures or styles, refusing a zip bomb."""
    unpacked, left, tags = _LimitedReader(), MAX_XML_BYTES, 0
    with ZipFile(BytesIO(data)) as packed, ZipFile(unpacked, "w") as copy:
        parts = {p.filename: p for p in packed.infolist() if p.filename.endswith((".xml", ".rels"))}
        parts.pop("xl/styles.xml", None)
        if len(parts) > MAX_PARTS:
            raise too_large()
        for name, part in parts.items():
            if part.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
                raise ValueError("Other compression methods cannot be unpacked in bounded steps.")
            with packed.open(part) as file:
                xml = file.read(left + 1)
            left, tags = left - len(xml), tags + xml.count(b"<")
            if left < 0 or tags > MAX_XML_TAGS:
                raise too_large()
            if b"<!DOCTYPE" in xml.replace(b"\0", b""):
                raise ValueError("XML entities could expand to any size.")
            copy.writestr(name, xml)
    return unpacked


def _read_sheets(file: BytesIO) -> dict[str, list[Row]]:
    """Return the visible sheets that are not empty, by title. The active one comes first."""
    import openpyxl

    warnings.filterwarnings("ignore", module="openpyxl")
    book: Any = openpyxl.load_workbook(file, read_only=True, data_only=True, keep_links=False)
    visible = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
    if len(visible) > MAX_SHEETS:
        raise too_large()
    sheets: dict[str, list[Row]] = {}
    left = MAX_CELLS
    for sheet in sorted(visible, key=lambda sheet: sheet is not book.active):
        sheet.reset_dimensions()  # some programs write them wrongly
        lines = islice(sheet.iter_rows(max_col=MAX_COLUMNS, values_only=True), 2 * MAX_ROWS)
        for number, values in enumerate(lines, 1):
            if not (filled := len(values) - values.count(None)):
                continue
            if (left := left - filled) < 0 or number > MAX_ROWS:
                raise too_large()
            row = clean_row(number, ["" if value is None else str(value) for value in values])
            if row.cells:
                sheets.setdefault(clean_row(0, [sheet.title]).cell(0), []).append(row)
    return sheets
