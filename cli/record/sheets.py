"""Writing any report's rows as CSV or as a workbook. A file appears whole, or not at all."""

import csv
import os
import secrets
import shutil
import sys
from collections.abc import Generator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import SpooledTemporaryFile
from typing import BinaryIO

import click

from ...language import tr
from ...protocol.text import name_key
from .cells import AddRow, Cell

KEPT_IN_MEMORY = 8 * 1024 * 1024


@contextmanager
def sheet(file: Path | None, title: str, columns: Sequence[str]) -> Generator[AddRow]:
    """A .csv or .xlsx `file`, or CSV on standard output. Nothing is written if the block fails."""
    if file is None:
        with _printing() as out, _csv(out, columns) as add:
            yield add
    elif file.suffix.lower() == ".csv":
        with _replacing(file) as out, _csv(out, columns) as add:
            yield add
    else:
        from .workbook import workbook

        with _replacing(file) as out, workbook(out, title, columns) as add:
            yield add


@contextmanager
def _csv(out: BinaryIO, columns: Sequence[str]) -> Generator[AddRow]:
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


@contextmanager
def _printing() -> Generator[BinaryIO]:
    try:
        yield sys.stdout.buffer
    except BrokenPipeError:
        raise
    except OSError as problem:
        sentence = tr("The sheet cannot be written whole ({why}).", why=problem.strerror or problem)
        raise click.ClickException(sentence) from None


@contextmanager
def _replacing(file: Path) -> Generator[BinaryIO]:
    target = Path(os.path.realpath(file))
    partial = target.with_name(f".cardhall-{secrets.token_hex(4)}.partial")
    try:
        with partial.open("xb") as out:
            with suppress(OSError):
                shutil.copymode(target, partial)
            yield out
            out.flush()
            os.fsync(out.fileno())
        partial.replace(target)
    except OSError as problem:
        raise click.ClickException(_why_not(file, problem)) from None
    finally:
        with suppress(OSError):
            partial.unlink()


def _why_not(file: Path, problem: OSError) -> str:
    if isinstance(problem, FileNotFoundError | NotADirectoryError):
        return tr("There is no folder {folder}: make it, or check --output.", folder=file.parent)
    if isinstance(problem, PermissionError):
        return tr(
            "{file} cannot be written: close it if it is open, or choose another --output.",
            file=file,
        )
    return tr("{file} cannot be written ({why}).", file=file, why=problem.strerror or problem)
