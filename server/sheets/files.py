"""Tables as a file: all of them in a workbook, or one as CSV."""

from io import BytesIO

from ...engine.game import Refused
from ...language import any_of, tr
from .cells import Table
from .csv_file import csv_file


def chosen(tables: dict[str, Table], rows: str | None) -> Table:
    if (table := tables.get(rows or "pupils")) is None:
        problem = tr("This report has rows of {kinds}.", kinds=any_of(tables))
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
