"""`cardhall report` and `cardhall forget`: reading marks, and erasing them."""

import asyncio
import sys
from collections.abc import Callable
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import click

from ...classroom.reports import held_at, listed, progress_tables, tables_of
from ...classroom.sheets import Cell, Table, as_csv, as_workbook, chosen
from ...client.text import clipped, padded, showable, width_of, wrapped
from ...language import join_commas, tr, use_language
from ...protocol.meets import Lesson, MeetInfo, Report
from ...protocol.text import name_key, strip_controls
from ...server.meets import archive
from ...server.storage.database import FolderInUse
from ..languages import for_programs
from .archive import asked_patiently, checked_folder, reader_at, storage_errors
from .output import put

# JOINED

WIDEST_CELL = 40


class Asked(NamedTuple):
    meet: str | None = None
    class_: str | None = None
    as_list: bool = False


class Found(NamedTuple):
    data: object
    title: str
    # Made when they are needed, in the language that they are needed in.
    tables: Callable[[], dict[str, Table]]
    # Those that the screen shows; the first is a CSV's.
    shown: tuple[str, ...]
    unfinished: bool = False


def found_in(
    asked: Asked,
    hall: str | None = None,
    data: Path | None = None,
    password: str | None = None,
    accept_key: str | None = None,
) -> Found:
    if hall and data:
        raise click.UsageError(tr("Give --hall or --data, not both."))
    if hall:
        return asyncio.run(_at_a_hall(asked, hall, password, accept_key))
    with storage_errors():
        folder = checked_folder(data)
        if asked.as_list:
            return _list(archive.meets(folder, asked.class_))
        if asked.class_:
            return _progress(archive.progress(folder, asked.class_))
        return _report(archive.report(folder, asked.meet))


def show(found: Found, rows: str | None = None) -> None:
    tables = found.tables()
    lines = [strip_controls(found.title)]
    for table in (chosen(tables, each) for each in ([rows] if rows else found.shown)):
        lines += ["", *_lines(table)] if table.rows else []
    click.echo("\n".join(lines))


def write(found: Found, rows: str | None, file: Path | None) -> None:
    if file and file.suffix.lower() == ".xlsx":
        tables = found.tables()
        put(file, as_workbook({rows: chosen(tables, rows)} if rows else tables))
    else:
        with use_language(for_programs()):
            tables = found.tables()
        put(file, as_csv(chosen(tables, rows or found.shown[0])))
    if file:
        click.echo(strip_controls(tr("Written to {file}: {title}", file=file, title=found.title)))


async def _at_a_hall(
    asked: Asked, address: str, password: str | None, accept_key: str | None
) -> Found:
    async with reader_at(address, password, accept_key, must_be_host=True) as hall:

        async def pages(kind: str, **fields: Any) -> list[Any]:
            got = [await asked_patiently(hall, kind, **fields)]
            if kind == "report":
                fields["meet"] = got[0]["report"]["info"]["id"]
            while (offset := got[-1].get("next")) is not None:
                got.append(await asked_patiently(hall, kind, offset=offset, **fields))
            return got

        of_the_class = {"class": asked.class_}
        if asked.as_list:
            return _list(
                [m for page in await pages("meets", **of_the_class) for m in page["meets"]]
            )
        if asked.class_:
            found = await pages("progress", **of_the_class)
            return _progress([lesson for page in found for lesson in page["lessons"]])
        parts = [page["report"] for page in await pages("report", meet=asked.meet)]
        parts[0]["rows"] = [row for part in parts for row in part["rows"]]
        return _report(parts[0])


def _list(meets: list[MeetInfo]) -> Found:
    title = (
        tr("Lessons and tournaments") if meets else tr("There has been no lesson or tournament.")
    )
    return Found(meets, title, lambda: {"lessons": listed(meets)}, ("lessons",))


def _progress(lessons: list[Lesson]) -> Found:
    title = tr("Class {name}: the % of hands solved", name=lessons[0]["info"]["class"])
    return Found(lessons, title, partial(progress_tables, lessons), ("pupils", "lessons"))


def _report(report: Report) -> Found:
    info = report["info"]
    lesson = info["format"] == "lesson"
    kind = tr("Lesson {id}", id=info["id"]) if lesson else tr("Tournament {id}", id=info["id"])
    title = " · ".join(filter(None, [kind, info["class"], info["title"], _text(held_at(info))]))
    shown = ("pupils", "hands") if lesson else ("pupils",)
    return Found(report, title, partial(tables_of, report), shown, info["status"] != "over")


def _lines(table: Table) -> list[str]:
    """Numbers stand to the right, under headings that take two lines rather than much room."""
    columns: list[list[str]] = []
    for heading, *cells in zip(table.columns, *table.rows, strict=True):
        texts = [clipped(showable(_text(cell)), WIDEST_CELL) for cell in cells]
        if all(cell == "" for cell in cells):
            continue
        width = max(map(width_of, [*texts, *str(heading).split()]))
        while len(above := wrapped(str(heading), width)) > 2:
            width += 1
        texts = [*["", *above][-2:], *texts]
        if any(isinstance(cell, int | float) for cell in cells):
            texts = [" " * (width - width_of(text)) + text for text in texts]
        columns.append([padded(text, width) for text in texts])
    return [line for cells in zip(*columns, strict=True) if (line := "  ".join(cells).rstrip())]


def _text(cell: Cell) -> str:
    if isinstance(cell, datetime):
        return f"{cell:%Y-%m-%d %H:%M}"
    return f"{cell:g}" if isinstance(cell, float) else "" if cell is None else str(cell)


# JOINED


def erase(data: Path | None, name: str | None, class_: str | None, sure: bool) -> None:
    with storage_errors():
        folder = checked_folder(data)
        try:
            _tell(archive.forget(folder, name, class_, dry_run=True))
            if not sure:
                _ask()
            gone = archive.forget(folder, name, class_)
        except FolderInUse:
            problem = tr("Nothing was erased: close the hall first, and try again.")
            raise click.ClickException(problem) from None
    _say(tr("Erased. Sheets that you have saved, and your own backups, still have them."))
    for copy in gone.copies:
        _say(tr("So does this copy from before an upgrade, until you delete it: {file}", file=copy))


def _tell(going: archive.Forgotten) -> None:
    _say(tr("Pupils: {names}", names=join_commas(going.pupils)))
    if going.classes:
        _say(tr("Classes: {names}", names=join_commas(going.classes)))
    _say(
        tr(
            "Lessons and tournaments: {meets}. Games: {games}.",
            meets=going.meets,
            games=going.games,
        )
    )
    if going.other_names:
        kept = tr(
            "Kept, though played on the same device: {names}. Forget each that is the same pupil.",
            names=join_commas(going.other_names),
        )
        _say(kept)


def _ask() -> None:
    if not sys.stdin.isatty():
        raise click.UsageError(tr("Nothing was erased: add --yes to erase these for good."))
    click.echo(tr("Erase these for good? Type yes:") + " ", nl=False)
    if name_key(sys.stdin.readline()) not in ("yes", "y", name_key(tr("yes"))):
        raise click.ClickException(tr("Nothing was erased."))


def _say(sentence: str) -> None:
    click.echo(strip_controls(sentence))
