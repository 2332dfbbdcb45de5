"""Reading a class list as schools export it. A note tells of whatever is guessed or left out."""

import os
import re
from pathlib import Path

from ...language import join_commas, tr
from . import text
from .delimited import parse_rows
from .headings import find_headings
from .preview import Corrections, Roster
from .pupils import extract_roster, is_class
from .rows import Row, bad_roster, too_large
from .workbook import SIGNATURES, read_sheets

__all__ = ["MAX_FILE_BYTES", "ClassList", "Corrections", "Roster", "open_class_list"]

MAX_FILE_BYTES = 2 * 1024 * 1024
MAX_TEXT_LENGTH = 500_000
MARKUP_STARTS = ("<!", "<?", "<html", "<table", "{", "[")


class ClassList:
    """Pasted text or a file's bytes, to be read once more after each correction.

    `class_` is the class to take if it has several. `encoding` is None to have it detected.
    """

    def __init__(
        self,
        content: str | bytes,
        file_name: str = "",
        class_: str | None = None,
        encoding: str | None = None,
    ) -> None:
        if len(content) > MAX_FILE_BYTES:
            raise too_large()
        self._content, self._file_name = content, file_name
        self._class, self._encoding = class_, encoding
        self._sheets: dict[str, list[Row]] | None = None

    def read(self) -> Roster:
        """Return the first guess, or raise `BadRequest` if it has a problem."""
        return self.preview(Corrections()).checked()

    def preview(self, corrections: Corrections) -> Roster:
        """Return even a roster with a `problem`. Raise `BadRequest` if there is nothing to show."""
        if isinstance(self._content, str):
            return self._read_text(self._content, corrections)
        if self._content.startswith(SIGNATURES):
            return self._read_workbook(self._content, corrections)
        return self._read_text_file(self._content, corrections)

    def _read_text(self, content: str, corrections: Corrections) -> Roster:
        if len(content) > MAX_TEXT_LENGTH:
            raise too_large()
        return extract_roster(parse_rows(content), self._class, corrections)

    def _read_text_file(self, data: bytes, corrections: Corrections) -> Roster:
        named = corrections.encoding or self._encoding
        if not (encoding := named or text.detect_encoding(data)):
            raise self._unreadable()
        content, encoding = text.decode(data, encoding), text.usual_name(encoding)
        if content.lstrip().lower().startswith(MARKUP_STARTS):
            raise self._unreadable()
        roster = self._read_text(content, corrections)
        if named or not data.isascii():
            roster.preview.encoding = encoding
            roster.preview.encodings = text.offered_encodings(data, encoding)
        doubtful = next((name for name in roster.names if not name.isascii()), None)
        if doubtful and not named and not encoding.startswith("utf"):
            note = tr(
                "The file was read as {encoding}. If {name} looks wrong, pick another encoding.",
                encoding=encoding,
                name=doubtful,
            )
            roster.notes.insert(0, note)
        return roster

    def _read_workbook(self, data: bytes, corrections: Corrections) -> Roster:
        self._sheets = sheets = self._sheets or read_sheets(data)
        if sheets is None:
            raise self._unreadable()
        if len(sheets) < 2:
            return extract_roster(
                next(iter(sheets.values()), list[Row]()), self._class, corrections
            )

        def priority(title: str) -> tuple[bool, ...]:
            rows, wanted = sheets[title], is_class(title, self._class)
            return title == corrections.sheet, wanted, bool(find_headings(rows)), len(rows) > 3

        chosen = max(sheets, key=priority)
        roster = extract_roster(sheets[chosen], self._class, corrections)
        roster.preview.sheet, roster.preview.sheets = chosen, [*sheets]
        others = join_commas(title for title in sheets if title != chosen)
        roster.notes.insert(
            0, tr("The sheet {sheet} was read, and not {others}.", sheet=chosen, others=others)
        )
        return roster

    def _unreadable(self) -> Exception:
        return bad_roster(
            tr(
                "{file} cannot be read as a list: save it as .xlsx or .csv, without a password.",
                file=self._file_name[-100:],
            )
        )


def open_class_list(
    typed: str, class_: str | None = None, encoding: str | None = None
) -> ClassList:
    """Load the file at a path that was typed, or dragged into the terminal and so maybe quoted."""
    unquoted = typed.strip().strip("'\"")
    spellings = [typed, unquoted, re.sub(r"\\(.)", r"\1", unquoted)]
    paths = [os.path.expanduser(spelling) for spelling in spellings]
    file = Path(next(filter(os.path.exists, paths), paths[1]))
    try:
        with file.open("rb") as opened:
            data = opened.read(MAX_FILE_BYTES + 1)
    except (FileNotFoundError, ValueError):
        raise bad_roster(tr("There is no file {file}.", file=file)) from None
    except OSError as error:
        message = tr("{file} cannot be read ({why}).", file=file, why=error.strerror)
        raise bad_roster(message) from None
    return ClassList(data, file.name, class_, encoding)
