"""Tables, and writing them as CSV, as an Excel workbook, or for the page to draw."""

import csv
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import ExitStack
from datetime import datetime
from io import BytesIO
from tempfile import SpooledTemporaryFile, TemporaryDirectory
from typing import Any, BinaryIO, Literal, NamedTuple

from ..engine.game import Refused
from ..language import join_commas, join_or, tr
from ..protocol.text import name_key

MAX_CSV_IN_MEMORY = 8 * 1024 * 1024  # a larger one goes through a temporary file
MAX_WORKSHEET_ROWS = 1_048_576  # Excel's limit; further rows go on the next worksheet
MAX_COLUMN_WIDTH = 40
SENTENCE_WIDTH = 60
LINE_POINTS = 15
# The marker and dashes of each line of a chart, so that it can be read without colour.
LINE_STYLES = (("circle", "solid"), ("square", "dash"), ("triangle", "round_dot"))

# None is an empty cell. A `str` stays text, whatever it looks like.
Value = str | float | datetime | None


class Rich(NamedTuple):
    """A cell that a screen draws as more than text. Sheets use only `value`.

    `client/web/host/reports/tables.js` says what `detail` is for each kind.
    """

    value: Value
    kind: Literal[
        "share",
        "rate",
        "change",
        "seconds",
        "cards",
        "arithmetic",
        "person",
        "pupil",
        "lesson",
        "outcomes",
        "absent",
        "heading",
        "hand",
    ]
    detail: object = None


class Code(NamedTuple):
    """A cell that is `code` in a CSV, which programs read, and words everywhere else."""

    code: str
    value: str


Cell = Value | Rich | Code


class Chart(NamedTuple):
    """A chart of some columns of a table against another. All are given by their index."""

    kind: Literal["column", "line"]
    labels: int
    values: Sequence[int]
    # Whether the page draws it too. A workbook always does.
    on_page: bool = False


class Table(NamedTuple):
    """`rows` may be a generator, so that a long history need not fit in memory."""

    title: str
    columns: Sequence[str | Rich]
    rows: Iterable[Sequence[Cell]]
    chart: Chart | None = None
    # The indexes of the columns that the page shows, in its order. With none, it has no such table.
    on_page: Sequence[int] = ()
    # The terminal shows every column, or briefly as the page does, or each cell as a paragraph.
    layout: Literal["columns", "brief", "sentences"] = "columns"
    # How to read it, for the screens.
    note: str = ""

    def headings(self) -> list[str]:
        return [str(cell_value(column)) for column in self.columns]

    def values(self, codes: bool = False) -> Iterator[list[Value]]:
        for row in self.rows:
            yield [
                cell.code if codes and isinstance(cell, Code) else cell_value(cell) for cell in row
            ]


def cell_value(cell: Cell) -> Value:
    return cell.value if isinstance(cell, Rich | Code) else cell


def select_table(tables: dict[str, Table], name: str) -> Table:
    if name not in tables:
        raise Refused("bad_request", tr("This report has rows of {kinds}.", kinds=join_or(tables)))
    return tables[name]


def for_page(table: Table) -> dict[str, object]:
    """Return what the page shows of a table, as `client/web/host/reports/tables.js` takes it."""

    def select(row: Sequence[Cell], columns: Sequence[int]) -> list[object]:
        cells = (row[column] for column in columns)
        return [cell._asdict() if isinstance(cell, Rich) else cell_value(cell) for cell in cells]

    bars: list[list[object]] = []
    if (chart := table.chart) and chart.on_page:
        bars = [select(row, (chart.labels, *chart.values)) for row in table.rows]
    return {
        "columns": select(table.columns, table.on_page),
        "rows": [select(row, table.on_page) for row in table.rows],
        "bars": bars,
        "note": table.note,
    }


def write_csv(out: BinaryIO, table: Table) -> None:
    """Write nothing to `out` until all rows are there."""
    with SpooledTemporaryFile(MAX_CSV_IN_MEMORY, "w+", encoding="utf-8", newline="") as text:
        writer, all_ascii = csv.writer(text), True
        for rows in ([table.headings()], table.values(codes=True)):
            for row in rows:
                all_ascii = all_ascii and all(str(cell).isascii() for cell in row)
                writer.writerow(_escape(cell) if isinstance(cell, str) else cell for cell in row)
        # Excel needs a byte order mark to read UTF-8, but many other programs cannot skip one.
        out.write(b"" if all_ascii else "\ufeff".encode())
        text.seek(0)
        while chunk := text.read(MAX_CSV_IN_MEMORY):
            out.write(chunk.encode())


def _escape(cell: str) -> str:
    """Put ' before text that a spreadsheet would run as a formula.

    In much of Europe spreadsheets split at semicolons, so a formula can start after one too.
    """
    return ";".join(
        f"'{part}" if name_key(part).lstrip('"').startswith(("=", "+", "-", "@")) else part
        for part in cell.split(";")
    )


def write_workbook(out: BinaryIO, tables: Collection[Table]) -> None:
    """Give each table a worksheet, in which text stays text and numbers are numbers."""
    from xlsxwriter import Workbook
    from xlsxwriter.exceptions import FileCreateError

    # Zipped in memory: a zip file that fails on a full disk prints a traceback when it is freed.
    zipped = BytesIO()
    with ExitStack() as stack:
        # Tables that are in memory anyway need no temporary files, and so no space on the disk.
        options: dict[str, object] = {"in_memory": True}
        if not all(isinstance(table.rows, Sequence) for table in tables):
            scratch = stack.enter_context(TemporaryDirectory(ignore_cleanup_errors=True))
            options = {"constant_memory": True, "tmpdir": scratch}
        book: Any = Workbook(zipped, {**options, "use_zip64": True})
        for table in tables:
            _add_table(book, table)
        try:
            book.close()
        except FileCreateError as error:
            raise error.args[0] from None  # the OSError that it wraps
    out.write(zipped.getbuffer())


def _add_table(book: Any, table: Table) -> None:
    sheet, sheets = _Worksheet(book, table.title, table), 1
    for row in table.values():
        if sheet.rows == MAX_WORKSHEET_ROWS:
            sheet.finish()
            sheets += 1
            sheet = _Worksheet(book, f"{table.title} {sheets}", table)
        sheet.add_row(row)
    if table.chart and sheet.rows > 1:
        sheet.add_chart(table.chart)
    sheet.finish()


class _Worksheet:
    def __init__(self, book: Any, title: str, table: Table) -> None:
        from wcwidth import wcswidth

        columns, wraps = table.headings(), table.layout == "sentences"
        self.rows = 1
        self._book = book
        self._wraps = wraps
        self._columns = columns
        self._width_of = wcswidth
        # A heading's width includes the filter's button.
        self._widths = [SENTENCE_WIDTH if wraps else wcswidth(heading) + 2 for heading in columns]
        # The text format keeps 007 as text even after someone has edited its cell.
        # Excel shows a long text in that format as ####, so sentences go without it.
        wrapped = {"text_wrap": True, "valign": "top"}
        self._text = book.add_format(wrapped if wraps else {"num_format": "@"})
        self._date = book.add_format({"num_format": "yyyy-mm-dd hh:mm:ss"})
        self._sheet = book.add_worksheet(title)
        self._sheet.freeze_panes(1, 0)
        bold = book.add_format({"bold": True})
        for column, heading in enumerate(columns):
            self._sheet.write_string(0, column, heading, bold)

    def add_row(self, row: Sequence[Value]) -> None:
        for column, cell in enumerate(row):
            if cell is not None and cell != "":
                self._write(column, cell)
                width = self._width_of(str(cell)[:MAX_COLUMN_WIDTH])
                self._widths[column] = max(self._widths[column], width)
        if self._wraps:  # LibreOffice does not always fit a row to its text
            longest = max(self._width_of(str(cell)) for cell in row)
            self._sheet.set_row(self.rows, LINE_POINTS * (2 + longest // SENTENCE_WIDTH))
        self.rows += 1

    def add_chart(self, wanted: Chart) -> None:
        name, last = self._sheet.name, self.rows - 1
        chart = self._book.add_chart({"type": wanted.kind})
        for column, (marker, dashes) in zip(wanted.values, LINE_STYLES, strict=False):
            series = {
                "name": [name, 0, column],
                "categories": [name, 1, wanted.labels, last, wanted.labels],
                "values": [name, 1, column, last, column],
                "marker": {"type": marker, "size": 8},
                "line": {"dash_type": dashes},
            }
            chart.add_series(series)
        if len(wanted.values) == 1:
            chart.set_title({"name": self._columns[wanted.values[0]]})
            chart.set_legend({"none": True})
        chart.show_blanks_as("span")
        chart.set_x_axis({"text_axis": True})
        chart.set_y_axis({"min": 0})
        chart.set_size({"width": 720, "height": 360})
        description = join_commas(self._columns[column] for column in wanted.values)
        self._sheet.insert_chart(1, len(self._columns) + 1, chart, {"description": description})

    def finish(self) -> None:
        self._sheet.autofilter(0, 0, self.rows - 1, len(self._columns) - 1)
        for column, width in enumerate(self._widths):
            self._sheet.set_column(column, column, width + 2)

    def _write(self, column: int, cell: str | float | datetime) -> None:
        sheet, position = self._sheet, (self.rows, column)
        if isinstance(cell, datetime):
            sheet.write_datetime(*position, cell, self._date)
        elif not isinstance(cell, str):
            sheet.write_number(*position, cell)
        elif cell.startswith("<r>"):
            # XlsxWriter would copy such a string into the file as XML. In pieces it is escaped.
            sheet.write_rich_string(*position, cell[0], cell[1], cell[2:], self._text)
        else:
            sheet.write_string(*position, cell, self._text)
