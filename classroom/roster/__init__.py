"""Reading a class list as schools export it. A note tells of whatever is guessed or left out."""

import os
import re
from pathlib import Path

from ...language import tr
from ...protocol.errors import BadRequest
from .delimited import parse_rows
from .encodings import decode
from .pupils import Roster, extract_roster
from .rows import bad_roster, too_large
from .workbook import read_workbook

__all__ = ["MAX_FILE_BYTES", "Roster", "read_pasted", "read_roster", "read_roster_file"]

MAX_FILE_BYTES = 2 * 1024 * 1024
MAX_TEXT_LENGTH = 500_000
# The first bytes of .xls (or a workbook with a password), PDF, RTF, PNG and JPEG.
UNREADABLE_SIGNATURES = (b"\xd0\xcf\x11\xe0", b"%PDF", b"{\\rtf", b"\x89PNG", b"\xff\xd8\xff")
MARKUP_STARTS = ("<!", "<?", "<html", "<table", "{", "[")


def read_roster(data: bytes, file_name: str, class_: str | None = None) -> Roster:
    """Read a workbook or a text, or raise `BadRequest`. Of several classes, take only `class_`."""
    if len(data) > MAX_FILE_BYTES:
        raise too_large()
    if data.startswith(b"PK\x03\x04"):
        if roster := read_workbook(data, class_):
            return roster
    elif not data.startswith(UNREADABLE_SIGNATURES):
        decoding = decode(data)
        if decoding and not decoding.text.lstrip().lower().startswith(MARKUP_STARTS):
            roster = read_pasted(decoding.text, class_)
            return roster._replace(notes=[*decoding.notes_on(roster.names), *roster.notes])
    raise bad_roster(
        tr(
            "{file} cannot be read as a list: save it as .xlsx or .csv, without a password.",
            file=file_name[-100:],
        )
    )


def read_pasted(text: str, class_: str | None = None) -> Roster:
    """Read a column of names, or cells copied from a spreadsheet."""
    if len(text) > MAX_TEXT_LENGTH:
        raise too_large()
    return extract_roster(parse_rows(text), class_)


def read_roster_file(typed: str, class_: str | None = None) -> Roster:
    """Read the file at a path that was typed, or dragged into the terminal and so maybe quoted."""
    unquoted = typed.strip().strip("'\"")
    spellings = [typed, unquoted, re.sub(r"\\(.)", r"\1", unquoted)]
    paths = [os.path.expanduser(spelling) for spelling in spellings]
    file = Path(next(filter(os.path.exists, paths), paths[1]))
    try:
        with file.open("rb") as opened:
            data = opened.read(MAX_FILE_BYTES + 1)
    except (FileNotFoundError, ValueError):
        raise BadRequest("bad_roster", tr("There is no file {file}.", file=file)) from None
    except OSError as error:
        message = tr("{file} cannot be read ({why}).", file=file, why=error.strerror)
        raise BadRequest("bad_roster", message) from None
    return read_roster(data, file.name, class_)
