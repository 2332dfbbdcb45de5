"""Reading a class list as schools export it. A note tells of whatever is guessed or left out."""

import os
import re
from pathlib import Path

from ...language import tr
from ...protocol.errors import BadRequest
from .delimited import rows_in
from .encodings import decoded
from .pupils import Roster, pupils_in
from .rows import refusal, too_large
from .workbook import pupils_in_workbook

# JOINED

__all__ = ["MAX_FILE_BYTES", "Roster", "read_pasted", "read_roster"]

MAX_FILE_BYTES = 2 * 1024 * 1024  # bytes
LONGEST_TEXT = 500_000
# How .xls, a workbook with a password, PDF, RTF, PNG and JPEG begin.
OTHER_KINDS = (b"\xd0\xcf\x11\xe0", b"%PDF", b"{\\rtf", b"\x89PNG", b"\xff\xd8\xff")
MARKUP = ("<!", "<?", "<html", "<table", "{", "[")


def read_roster(data: bytes, file_name: str, class_: str | None = None) -> Roster:
    """Of a list of several classes, only `class_` is taken. Raises `BadRequest`."""
    if len(data) > MAX_FILE_BYTES:
        raise too_large()
    if data.startswith(b"PK\x03\x04"):
        if roster := pupils_in_workbook(data, class_):
            return roster
    elif not data.startswith(OTHER_KINDS):
        read = decoded(data)
        if read and not read.text.lstrip().lower().startswith(MARKUP):
            roster = read_pasted(read.text, class_)
            return roster._replace(notes=[*read.notes_on(roster.names), *roster.notes])
    raise refusal(
        tr(
            "{file} cannot be read as a list: save it as .xlsx or .csv, without a password.",
            file=file_name[-100:],
        )
    )


def read_pasted(text: str, class_: str | None = None) -> Roster:
    """A column of names, or cells copied from a spreadsheet."""
    if len(text) > LONGEST_TEXT:
        raise too_large()
    return pupils_in(rows_in(text), class_)


# JOINED


def read_roster_file(typed: str, class_: str | None = None) -> Roster:
    """Raises `BadRequest`."""
    unquoted = typed.strip().strip("'\"")
    readings = [typed, unquoted, re.sub(r"\\(.)", r"\1", unquoted)]
    paths = [os.path.expanduser(each) for each in readings]
    file = Path(next(filter(os.path.exists, paths), paths[1]))
    try:
        with file.open("rb") as opened:
            data = opened.read(MAX_FILE_BYTES + 1)
    except (FileNotFoundError, ValueError):
        raise BadRequest("bad_roster", tr("There is no file {file}.", file=file)) from None
    except OSError as problem:
        sentence = tr("{file} cannot be read ({why}).", file=file, why=problem.strerror)
        raise BadRequest("bad_roster", sentence) from None
    return read_roster(data, file.name, class_)
