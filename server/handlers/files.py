"""Files for the host's page, in pieces: a class list on its way in, and a sheet on its way out."""

import binascii
import re
from base64 import b64decode, b64encode
from collections.abc import Callable, Generator
from concurrent.futures import Future
from contextvars import copy_context
from functools import partial
from io import BytesIO
from typing import TypeVar

from ...classroom.reports import progress_tables, report_tables, start_time
from ...classroom.sheets import Table, select_table, write_csv, write_workbook
from ...engine.game import Refused
from ...language import ENGLISH, tr, use_language
from ...protocol import requests as ask
from ...protocol.meets import Lesson, MeetInfo, Report
from . import meets
from .call import Call, Steps, ThreadJob

T = TypeVar("T")
PIECE = 150_000  # bytes


def read_roster(call: Call, request: ask.ReadRoster) -> Steps:
    from ...classroom import roster

    link = call.link
    if request.text is not None:
        reading = partial(roster.read_pasted, request.text, request.class_)
    else:
        before, link.upload = link.upload if request.offset else b"", b""
        if len(before) != (request.offset or 0):
            raise _out_of_order()
        try:
            data = before + b64decode(request.data or "", validate=True)
        except (binascii.Error, ValueError):
            raise Refused("bad_request", tr("The field data must be base64.")) from None
        if request.more and len(data) <= roster.MAX_FILE_BYTES:
            link.upload = data
            return {}
        reading = partial(roster.read_roster, data, request.name or "", request.class_)
    return (yield from _in_a_thread(reading))._asdict()


def sheet(call: Call, request: ask.Sheet) -> Steps:
    link, offset = call.link, request.offset or 0
    if not offset:
        if request.class_:
            lessons = yield from _lessons(call, request.class_)
            info, tables = lessons[0]["info"], partial(progress_tables, lessons)
        else:
            report = yield from _report(call, request.meet)
            info, tables = report["info"], partial(report_tables, report)
        content = yield from _in_a_thread(partial(_made, tables, request))
        link.download = _file_name(info, request), content
    if not link.download:
        raise _out_of_order()
    (name, content), end = link.download, offset + PIECE
    if end >= len(content):
        link.download = None
    data = b64encode(content[offset:end]).decode()
    return {"name": name, "data": data, "next": end if link.download else None}


def _lessons(call: Call, class_: str) -> Generator[None, None, list[Lesson]]:
    lessons: list[Lesson] = []
    while True:
        page = meets.progress(call, ask.Progress(class_=class_, offset=len(lessons)))
        lessons += page["lessons"]
        if page["next"] is None:
            return lessons
        yield


def _report(call: Call, meet: str | None) -> Generator[ThreadJob | None, None, Report]:
    page = yield from meets.report(call, ask.ShowReport(meet=meet))
    report: Report = page["report"]
    while page["next"] is not None:
        yield
        rest = ask.ShowReport(meet=report["info"]["id"], offset=page["next"])
        page = yield from meets.report(call, rest)
        report["rows"] += page["report"]["rows"]
    return report


def _made(tables: Callable[[], dict[str, Table]], request: ask.Sheet) -> bytes:
    out = BytesIO()
    if request.kind == "xlsx":
        write_workbook(out, tables().values())
    else:
        with use_language(ENGLISH):
            in_english = tables()
        write_csv(out, select_table(in_english, request.rows or "pupils"))
    return out.getvalue()


def _file_name(info: MeetInfo, request: ask.Sheet) -> str:
    which = "" if request.class_ else info["meet"]
    parts = [info["class"], f"{start_time(info):%Y-%m-%d}", which, request.rows]
    return re.sub(r"[^\w-]+", "-", " ".join(filter(None, parts))).strip("-") + f".{request.kind}"


def _in_a_thread(work: Callable[[], T]) -> Generator[ThreadJob, None, T]:
    outcome, language = Future[T](), copy_context()

    def run() -> None:
        try:
            outcome.set_result(language.run(work))
        except Exception as problem:
            outcome.set_exception(problem)

    yield run
    return outcome.result()


def _out_of_order() -> Refused:
    return Refused("bad_request", tr("A piece of the file is missing: try again."))
