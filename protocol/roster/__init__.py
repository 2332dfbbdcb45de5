"""Reading a class list as schools export it. Whatever is guessed or left out is said in a note."""

from ...language import tr
from .cells import refusal, too_large
from .delimited import rows_in
from .encodings import decoded
from .pupils import Roster, pupils_in
from .workbook import pupils_in_workbook

__all__ = ["LARGEST", "Roster", "read_pasted", "read_roster"]

LARGEST = 2 * 1024 * 1024  # bytes
LONGEST_TEXT = 500_000
# How .xls, a workbook with a password, PDF, RTF, PNG and JPEG begin.
OTHER_KINDS = (b"\xd0\xcf\x11\xe0", b"%PDF", b"{\\rtf", b"\x89PNG", b"\xff\xd8\xff")
MARKUP = ("<!", "<?", "<html", "<table", "{", "[")


def read_roster(data: bytes, file_name: str, class_: str | None = None) -> Roster:
    """Of a list of several classes, only `class_` is taken. Raises `BadRequest`."""
    if len(data) > LARGEST:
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
