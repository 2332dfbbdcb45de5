"""Tables, and writing them as CSV or as a workbook."""

import csv
from collections.abc import Callable, Generator, Sequence
from contextlib import contextmanager
from datetime import datetime
from io import BytesIO
from tempfile import SpooledTemporaryFile
from typing import BinaryIO, Literal, NamedTuple

from ..engine.game import Refused
from ..language import join_or, tr
from ..protocol.text import name_key

# JOINED

# None is an empty cell. A `str` stays text, whatever it looks like.
Cell = str | float | datetime | None
AddRow = Callable[[Sequence[Cell]], None]


class Chart(NamedTuple):
    """Of a table's column `values`, against its column `labels`."""

    kind: Literal["column", "line"]
    labels: int
    values: int


class Table(NamedTuple):
    title: str
    columns: list[str]
    rows: list[list[Cell]]
    chart: Chart | None = None


# JOINED

KEPT_IN_MEMORY = 8 * 1024 * 1024


@contextmanager
def csv_file(out: BinaryIO, columns: Sequence[str]) -> Generator[AddRow]:
    with SpooledTemporaryFile(KEPT_IN_MEMORY, "w+", encoding="utf-8", newline="") as text:
        lines, all_ascii = csv.writer(text), True

        def add(row: Sequence[Cell]) -> None:
            nonlocal all_ascii
            all_ascii = all_ascii and all(str(cell).isascii() for cell in row)
            lines.writerow(_as_text(cell) if isinstance(cell, str) else cell for cell in row)

        add(columns)
        yield add
        # Excel reads UTF-8 only after a byte order mark, which other readers trip over.
        out.write(b"" if all_ascii else "\ufeff".encode())
        text.seek(0)
        while part := text.read(KEPT_IN_MEMORY):
            out.write(part.encode())
        out.flush()


def _as_text(cell: str) -> str:
    """A spreadsheet takes a cell that starts with a sign for a formula, unless ' comes first.

    Where it splits at semicolons, as in much of Europe, a cell can start after one too.
    """
    parts = cell.split(";")
    risky = [name_key(part).lstrip('"').startswith(("=", "+", "-", "@")) for part in parts]
    return ";".join(f"'{part}" if guard else part for part, guard in zip(parts, risky, strict=True))


# JOINED


def chosen(tables: dict[str, Table], rows: str | None) -> Table:
    if (table := tables.get(rows or "pupils")) is None:
        problem = tr("This report has rows of {kinds}.", kinds=join_or(tables))
        raise Refused("bad_request", problem)
    return table


def as_csv(table: Table) -> bytes:
    out = BytesIO()
    with csv_file(out, table.columns) as add:
        for row in table.rows:
            add(row)
    return out.getvalue()


def as_workbook(tables: dict[str, Table]) -> bytes:
    from .workbook import write_tables

    out = BytesIO()
    write_tables(out, tables.values())
    return out.getvalue()
