"""`cardhall report` and `cardhall forget`: showing or saving marks, and erasing them."""

import json
import sys
from collections.abc import Callable
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import NamedTuple

import click

from ...classroom.reports import meets_table, progress_tables, report_tables, start_time
from ...classroom.sheets import Table, Value, select_table
from ...client.text import clip_text, pad_text, printable_text, text_width, wrap_text
from ...language import join_commas, tr, use_language
from ...protocol.meets import Lesson, MeetInfo, Report
from ...protocol.text import name_key, strip_controls
from ...server.meets import archive as stored_meets
from ...server.storage.database import FolderInUse
from ..languages import csv_language
from ..options import Source
from .archive import checked_folder, open_archive, storage_errors
from .output import is_workbook, save_tables

MAX_CELL_WIDTH = 40


class Document(NamedTuple):
    """What `report` has found: one meet's report, a class's progress, or the list of meets."""

    data: object
    title: str
    # A function, because a CSV's tables may be needed in another language than the screen's.
    tables: Callable[[], dict[str, Table]]
    # The tables that the screen shows without --rows. The first is also the default for CSV.
    main_tables: tuple[str, ...]
    unfinished: bool = False


def show_report(
    source: Source,
    meet: str | None = None,
    class_: str | None = None,
    as_list: bool = False,
    rows: str | None = None,
    as_json: bool = False,
    as_csv: bool = False,
    output: Path | None = None,
) -> None:
    with open_archive(source, as_host=True) as archive:
        if as_list:
            document = _list_document(archive.meets(class_))
        elif class_:
            document = _progress_document(archive.progress(class_))
        else:
            document = _report_document(archive.report(meet))
    if as_json:
        click.echo(json.dumps(document.data))
    elif as_csv or output:
        _save(document, rows, output)
    else:
        _print_tables(document, rows)
    if document.unfinished:
        click.echo(tr("It has not ended yet: these are the marks so far."), err=True)


def _list_document(meets: list[MeetInfo]) -> Document:
    title = (
        tr("Lessons and tournaments") if meets else tr("There has been no lesson or tournament.")
    )
    return Document(meets, title, lambda: {"lessons": meets_table(meets)}, ("lessons",))


def _progress_document(lessons: list[Lesson]) -> Document:
    title = tr("Class {name}: the % of hands solved", name=lessons[0]["info"]["class"])
    return Document(lessons, title, partial(progress_tables, lessons), ("pupils", "lessons"))


def _report_document(report: Report) -> Document:
    info = report["info"]
    if info["format"] == "lesson":
        name, main_tables = tr("Lesson {id}", id=info["id"]), ("pupils", "hands")
    else:
        name, main_tables = tr("Tournament {id}", id=info["id"]), ("pupils",)
    parts = [name, info["class"], info["title"], _format_cell(start_time(info))]
    title, unfinished = " · ".join(filter(None, parts)), info["status"] != "over"
    return Document(report, title, partial(report_tables, report), main_tables, unfinished)


def _save(document: Document, rows: str | None, file: Path | None) -> None:
    if is_workbook(file):
        tables = document.tables()
        save_tables(file, *([select_table(tables, rows)] if rows else tables.values()))
    else:
        with use_language(csv_language()):
            tables = document.tables()
        save_tables(file, select_table(tables, rows or document.main_tables[0]))
    if file:
        _print(tr("Written to {file}: {title}", file=file, title=document.title))


def _print_tables(document: Document, rows: str | None) -> None:
    tables = document.tables()
    lines = [strip_controls(document.title)]
    for name in [rows] if rows else document.main_tables:
        if table_lines := _format_table(select_table(tables, name)):
            lines += ["", *table_lines]
    click.echo("\n".join(lines))


def _format_table(table: Table) -> list[str]:
    """Align numbers to the right. A heading takes two lines rather than widening its column.

    Long texts are cut, except in the last column, where they push nothing aside.
    """
    columns: list[list[str]] = []
    for number, (heading, *cells) in enumerate(
        zip(table.headings(), *table.values(), strict=True), 1
    ):
        if all(cell == "" for cell in cells):
            continue
        texts = [printable_text(_format_cell(cell)) for cell in cells]
        if number < len(table.columns):
            texts = [clip_text(text, MAX_CELL_WIDTH) for text in texts]
        width = max(map(text_width, [*texts, *str(heading).split()]))
        while len(heading_lines := wrap_text(str(heading), width)) > 2:
            width += 1
        texts = [*["", *heading_lines][-2:], *texts]
        if any(isinstance(cell, int | float) for cell in cells):
            texts = [" " * (width - text_width(text)) + text for text in texts]
        columns.append([pad_text(text, width) for text in texts])
    return [line for cells in zip(*columns, strict=True) if (line := "  ".join(cells).rstrip())]


def _format_cell(cell: Value) -> str:
    if cell is None:
        return ""
    if isinstance(cell, datetime):
        return f"{cell:%Y-%m-%d %H:%M}"
    return f"{cell:g}" if isinstance(cell, float) else str(cell)


def erase(data: Path | None, name: str | None, class_: str | None, confirmed: bool) -> None:
    """Say what would be erased, ask unless it is `confirmed`, and erase it."""
    with storage_errors():
        folder = checked_folder(data)
        try:
            _print_summary(stored_meets.forget(folder, name, class_, dry_run=True))
            if not confirmed:
                _confirm()
            erased = stored_meets.forget(folder, name, class_)
        except FolderInUse:
            message = tr("Nothing was erased: close the hall first, and try again.")
            raise click.ClickException(message) from None
    _print(tr("Erased. Sheets that you have saved, and your own backups, still have them."))
    for copy in erased.copies:
        _print(
            tr("So does this copy from before an upgrade, until you delete it: {file}", file=copy)
        )


def _print_summary(found: stored_meets.Forgotten) -> None:
    _print(tr("Pupils: {names}", names=join_commas(found.pupils)))
    if found.classes:
        _print(tr("Classes: {names}", names=join_commas(found.classes)))
    counts = {"meets": found.meets, "games": found.games}
    _print(tr("Lessons and tournaments: {meets}. Games: {games}.", **counts))
    if found.other_names:
        kept = tr(
            "Kept, though played on the same device: {names}. Forget each that is the same pupil.",
            names=join_commas(found.other_names),
        )
        _print(kept)


def _confirm() -> None:
    if not sys.stdin.isatty():
        raise click.UsageError(tr("Nothing was erased: add --yes to erase these for good."))
    click.echo(tr("Erase these for good? Type yes:") + " ", nl=False)
    if name_key(sys.stdin.readline()) not in ("yes", "y", name_key(tr("yes"))):
        raise click.ClickException(tr("Nothing was erased."))


def _print(line: str) -> None:
    click.echo(strip_controls(line))
