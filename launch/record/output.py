"""Writing any report's rows as CSV or as a workbook. A file appears whole, or not at all."""

import os
import secrets
import shutil
import sys
from collections.abc import Generator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

import click

from ...classroom.sheets import AddRow, csv_file
from ...language import tr
from ..errors import detect_broken_pipe


@contextmanager
def sheet(file: Path | None, title: str, columns: Sequence[str]) -> Generator[AddRow]:
    """A .csv or .xlsx `file`, or CSV on standard output. Nothing is written if the block fails."""
    if file is None:
        with _printing() as out, csv_file(out, columns) as add:
            yield add
    elif file.suffix.lower() == ".csv":
        with _replacing(file) as out, csv_file(out, columns) as add:
            yield add
    else:
        from ...classroom.workbook import workbook

        with _replacing(file) as out, workbook(out, title, columns) as add:
            yield add


def put(file: Path | None, content: bytes) -> None:
    """Into the file, or on standard output."""
    with _replacing(file) if file else _printing() as out:
        out.write(content)
        out.flush()


@contextmanager
def _printing() -> Generator[BinaryIO]:
    try:
        with detect_broken_pipe():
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
