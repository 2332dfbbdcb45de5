"""Rows as an Excel workbook, in which text stays text and numbers are numbers in any locale."""

from collections.abc import Generator, Iterable, Sequence
from contextlib import contextmanager
from datetime import datetime
from io import BytesIO
from tempfile import TemporaryDirectory
from typing import Any, BinaryIO

import xlsxwriter
from wcwidth import wcswidth
from xlsxwriter.exceptions import FileCreateError

from .sheets import AddRow, Cell, Chart, Table

# More go on further worksheets.
MOST_ROWS = 1_048_576
WIDEST = 40


@contextmanager
def workbook(out: BinaryIO, title: str, columns: Sequence[str]) -> Generator[AddRow]:
    with _book(out) as book:
        book.begin(title, columns)
        yield book.add
        book.end()


def write_tables(out: BinaryIO, tables: Iterable[Table]) -> None:
    with _book(out) as book:
        for table in tables:
            book.begin(table.title, table.columns)
            for row in table.rows:
                book.add(row)
            if table.chart and table.rows:
                book.draw(table.chart)
            book.end()


@contextmanager
def _book(out: BinaryIO) -> Generator["_Book"]:
    # A zip file that has failed half-way, as on a full disk, prints a traceback when it is freed.
    zipped = BytesIO()
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        book = _Book(zipped, scratch)
        yield book
        book.close()
    out.write(zipped.getbuffer())


class _Book:
    def __init__(self, out: BinaryIO, scratch: str) -> None:
        options = {"constant_memory": True, "tmpdir": scratch, "use_zip64": True}
        self._book: Any = xlsxwriter.Workbook(out, options)
        self._bold = self._book.add_format({"bold": True})
        # So that 007 is still text after someone has edited its cell.
        self._text = self._book.add_format({"num_format": "@"})
        self._date = self._book.add_format({"num_format": "yyyy-mm-dd hh:mm:ss"})

    def begin(self, title: str, columns: Sequence[str]) -> None:
        self._title, self._columns, self._worksheets = title, columns, 0
        self._widths = [wcswidth(name) + 2 for name in columns]  # a filter's button takes room
        self._start_worksheet()

    def add(self, row: Sequence[Cell]) -> None:
        if self._rows == MOST_ROWS:
            self.end()
            self._start_worksheet()
        for column, cell in enumerate(row):
            if cell is not None and cell != "":
                self._write(column, cell)
                self._widths[column] = max(self._widths[column], wcswidth(str(cell)[:WIDEST]))
        self._rows += 1

    def draw(self, wanted: Chart) -> None:
        """Beside the rows so far."""
        sheet, last = self._worksheet.name, self._rows - 1
        chart = self._book.add_chart({"type": wanted.kind})
        series = {
            "categories": [sheet, 1, wanted.labels, last, wanted.labels],
            "values": [sheet, 1, wanted.values, last, wanted.values],
            "marker": {"type": "circle"},
        }
        chart.add_series(series)
        chart.set_title({"name": self._columns[wanted.values]})
        chart.set_legend({"none": True})
        chart.set_x_axis({"text_axis": True})
        chart.set_y_axis({"min": 0})
        chart.set_size({"width": 720, "height": 360})
        self._worksheet.insert_chart(1, len(self._columns) + 1, chart)

    def end(self) -> None:
        self._worksheet.autofilter(0, 0, self._rows - 1, len(self._columns) - 1)
        for column, width in enumerate(self._widths):
            self._worksheet.set_column(column, column, width + 2)

    def close(self) -> None:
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
        self._worksheets += 1
        name = self._title if self._worksheets == 1 else f"{self._title} {self._worksheets}"
        self._worksheet = self._book.add_worksheet(name)
        self._worksheet.freeze_panes(1, 0)
        for column, heading in enumerate(self._columns):
            self._worksheet.write_string(0, column, heading, self._bold)
        self._rows = 1
