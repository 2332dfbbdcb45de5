"""Rows as CSV that spreadsheets and programs both read rightly."""

import csv
from collections.abc import Generator, Sequence
from contextlib import contextmanager
from tempfile import SpooledTemporaryFile
from typing import BinaryIO

from ...protocol.text import name_key
from .cells import AddRow, Cell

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
