"""Rows as an Excel workbook, in which text stays text and numbers are numbers in any locale."""

from collections.abc import Generator, Sequence
from contextlib import contextmanager
from datetime import datetime
from io import BytesIO
from tempfile import TemporaryDirectory
from typing import Any, BinaryIO

import xlsxwriter
from wcwidth import wcswidth
from xlsxwriter.exceptions import FileCreateError

from .cells import AddRow, Cell

# More go on further worksheets.
MOST_ROWS = 1_048_576
WIDEST = 40


@contextmanager
def workbook(out: BinaryIO, title: str, columns: Sequence[str]) -> Generator[AddRow]:
    # A zip file that has failed half-way, as on a full disk, prints a traceback when it is freed.
    zipped = BytesIO()
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        book = _Book(zipped, scratch, title, columns)
        yield book.add
        book.close()
    out.write(zipped.getbuffer())


class _Book:
    def __init__(self, out: BinaryIO, scratch: str, title: str, columns: Sequence[str]) -> None:
        options = {"constant_memory": True, "tmpdir": scratch, "use_zip64": True}
        self._book: Any = xlsxwriter.Workbook(out, options)
        self._title, self._columns = title, columns
        self._bold = self._book.add_format({"bold": True})
        # So that 007 is still text after someone has edited its cell.
        self._text = self._book.add_format({"num_format": "@"})
        self._date = self._book.add_format({"num_format": "yyyy-mm-dd hh:mm:ss"})
        self._widths = [wcswidth(name) + 2 for name in columns]  # a filter's button takes room
        self._start_worksheet()

    def add(self, row: Sequence[Cell]) -> None:
        if self._rows == MOST_ROWS:
            self._finish_worksheet()
            self._start_worksheet()
        for column, cell in enumerate(row):
            if cell is not None and cell != "":
                self._write(column, cell)
                self._widths[column] = max(self._widths[column], wcswidth(str(cell)[:WIDEST]))
        self._rows += 1

    def close(self) -> None:
        self._finish_worksheet()
        try:
            self._book.close()
        except FileCreateError as problem:
            raise problem.args[0] from None  # the OSError

    def _write(self, column: int, cell: str | float | datetime) -> None:
        page, place = self._worksheet, (self._rows, column)
        if isinstance(cell, datetime):
            page.write_datetime(*place, cell, self._date)
        elif not isinstance(cell, str):
            page.write_number(*place, cell)
        elif cell.startswith("<r>"):
            # XlsxWriter would copy it into the file as XML. In pieces it is escaped.
            page.write_rich_string(*place, cell[0], cell[1], cell[2:], self._text)
        else:
            page.write_string(*place, cell, self._text)

    def _start_worksheet(self) -> None:
        number = len(self._book.worksheets()) + 1
        name = self._title if number == 1 else f"{self._title} {number}"
        self._worksheet = self._book.add_worksheet(name)
        self._worksheet.freeze_panes(1, 0)
        for column, heading in enumerate(self._columns):
            self._worksheet.write_string(0, column, heading, self._bold)
        self._rows = 1

    def _finish_worksheet(self) -> None:
        self._worksheet.autofilter(0, 0, self._rows - 1, len(self._columns) - 1)
        for column, width in enumerate(self._widths):
            self._worksheet.set_column(column, column, width + 2)
