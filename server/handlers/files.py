"""Files for the host's page, in chunks: uploading a class list, and downloading a sheet."""

import binascii
import re
from base64 import b64decode, b64encode
from collections.abc import Callable, Generator
from concurrent.futures import Future
from contextvars import copy_context
from functools import partial
from io import BytesIO
from typing import TypeVar

import msgspec

from ...classroom.reports import progress_tables, report_tables, start_time
from ...classroom.sheets import Table, for_page, select_table, write_csv, write_workbook
from ...engine.game import Refused
from ...language import ENGLISH, tr, use_language
from ...protocol import requests
from ...protocol.meets import Lesson, MeetInfo, Report
from . import meets
from .call import Call, Steps, ThreadJob

T = TypeVar("T")
CHUNK_BYTES = 150_000


def read_roster(call: Call, request: requests.ReadRoster) -> Steps:
    """Parse a class list that is pasted, or uploaded in chunks, which the link collects."""
    from ...classroom import roster

    link = call.link
    if request.text is not None:
        read = partial(roster.read_pasted, request.text, request.class_)
    else:
        received = link.upload if request.offset else b""
        link.upload = b""
        if len(received) != (request.offset or 0):
            raise _missing_chunk()
        try:
            data = received + b64decode(request.data or "", validate=True)
        except (binascii.Error, ValueError):
            raise Refused("bad_request", tr("The field data must be base64.")) from None
        if request.more and len(data) <= roster.MAX_FILE_BYTES:
            link.upload = data
            return {}
        read = partial(roster.read_roster, data, request.name or "", request.class_)
    return (yield from _run_in_thread(read))._asdict()


def sheet(call: Call, request: requests.Sheet) -> Steps:
    """Return a chunk of a file. The first request writes the file, which the link then keeps."""
    link, offset = call.link, request.offset or 0
    if not offset:
        if request.class_:
            lessons = yield from _all_lessons(call, request.class_)
            info, make_tables = lessons[0]["info"], partial(progress_tables, lessons)
        else:
            report = yield from _whole_report(call, request.meet)
            info, make_tables = report["info"], partial(report_tables, report)
        content = yield from _run_in_thread(partial(_write_file, request, info, make_tables))
        link.download = _file_name(info, request), content
    if not link.download:
        raise _missing_chunk()
    name, content = link.download
    end = offset + CHUNK_BYTES
    if end >= len(content):
        link.download = None
    data = b64encode(content[offset:end]).decode()
    return {"name": name, "data": data, "next": end if link.download else None}


def _all_lessons(call: Call, class_: str) -> Generator[None, None, list[Lesson]]:
    lessons: list[Lesson] = []
    while True:
        page = meets.progress(call, requests.Progress(class_=class_, offset=len(lessons)))
        lessons += page["lessons"]
        if page["next"] is None:
            return lessons
        yield


def _whole_report(call: Call, meet: str | None) -> Generator[ThreadJob | None, None, Report]:
    page = yield from meets.report(call, requests.ShowReport(meet=meet))
    report: Report = page["report"]
    while page["next"] is not None:
        yield
        next_page = requests.ShowReport(meet=report["info"]["id"], offset=page["next"])
        page = yield from meets.report(call, next_page)
        report["rows"] += page["report"]["rows"]
    return report


def _write_file(
    request: requests.Sheet, info: MeetInfo, make_tables: Callable[[], dict[str, Table]]
) -> bytes:
    if request.kind == "page":
        tables = {name: for_page(table) for name, table in make_tables().items() if table.on_page}
        return msgspec.json.encode({"info": info, "tables": tables})
    out = BytesIO()
    if request.kind == "xlsx":
        write_workbook(out, make_tables().values())
    else:
        with use_language(ENGLISH):
            in_english = make_tables()
        write_csv(out, select_table(in_english, request.rows or "pupils"))
    return out.getvalue()


def _file_name(info: MeetInfo, request: requests.Sheet) -> str:
    code = "" if request.class_ else info["meet"]
    parts = [info["class"], f"{start_time(info):%Y-%m-%d}", code, request.rows]
    return re.sub(r"[^\w-]+", "-", " ".join(filter(None, parts))).strip("-") + f".{request.kind}"


def _run_in_thread(work: Callable[[], T]) -> Generator[ThreadJob, None, T]:
    """Have the dispatcher run `work` in a thread, in the sender's language."""
    outcome, context = Future[T](), copy_context()

    def run() -> None:
        try:
            outcome.set_result(context.run(work))
        except Exception as error:
            outcome.set_exception(error)

    yield run
    return outcome.result()


def _missing_chunk() -> Refused:
    return Refused("bad_request", tr("A piece of the file is missing: try again."))
