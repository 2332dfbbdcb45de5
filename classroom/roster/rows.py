"""The rows of a list: cleaning their cells, and telling names from titles and other data."""

import html
import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from ...language import tr
from ...protocol.errors import BadRequest
from ...protocol.text import one_line

MAX_ROWS = 3000
MAX_COLUMNS = 100
MAX_CELLS = 60_000
# Longer than any name. Normalising takes quadratic time, so longer cells are cut.
MAX_CELL_LENGTH = 200

_COLOUR = re.compile(r"\x1b\[[0-9;]*m")
_INVISIBLE = re.compile("[\ufeff\u200b\u200e\u200f\xad]")
_BULLET = re.compile(r"^(?:\d{1,3}(?:[.)、:]| -|(?= ))|[-*•·–]) ?(?=[^\W\d])")
_TAG = re.compile("</?(?:b|i|u|p|br|span|strong|em) ?/?>")
_NOT_IN_A_NAME = re.compile(r"[@:：=]|^#|^\d|\d{4}|\d[./-]\d")
# Some of these are also family names, so one of them beside another word does not make a title.
_TITLE_WORD = "class|classe|clase|klasse|roster|lista?|liste|curso|grupo|total|summe"
_OTHER_TITLE_WORD = (
    "the|of|de|des|del|la|der|average|names?|pupils?|students?|alumn[oa]s|alumnado|élèves|schüler"
)
_TITLE = re.compile(
    rf"(?i)\b(?:{_TITLE_WORD})\b(?:.*\d| [a-z]$| [-–(]| (?:of|for|de|des|del|der) )"
    rf"|(?:\d.*|['’]s .*|['’]s )\b(?:{_TITLE_WORD})\b|klassenliste|class (?:list|roster)"
    rf"|^(?=.*\b(?:{_TITLE_WORD})\b)(?:(?:{_TITLE_WORD}|{_OTHER_TITLE_WORD})\b\W*)+$"
    r"|(?-i:^[A-Z].* (?:class|roster)\b)"
    r"|\b(?:page|seite|página|grade|year|form|period|room|group) \d|名单|年级|班级|合计|\d\)?班"
)
# A name of two Chinese characters is often padded to the width of three.
_PADDED = re.compile(r"(?<![^\s,;|\"])([一-鿿])[ \u3000]+([一-鿿])(?![^\s,;|\"])")


class Row(NamedTuple):
    """A row of cleaned cells, without empty ones at its end. `number` is its line in the file."""

    number: int
    cells: list[str]
    # Whether a line of text has more cells than there are headings.
    overflows: bool = False

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


def clean_row(number: int, raw: list[str]) -> Row:
    cells = [_clean(cell) if cell else "" for cell in raw[:MAX_COLUMNS]]
    while cells and not cells[-1]:
        cells.pop()
    return Row(number, cells)


def strip_extras(cell: str) -> str:
    """Return the cell without a number or a bullet before it, or an e-mail address after it."""
    name, _, last = cell.rpartition(" ")
    return _BULLET.sub("", name if "@" in last else cell)


def could_be_a_name(cell: str) -> bool:
    name = strip_extras(cell)
    return any(map(str.isalpha, name)) and not _NOT_IN_A_NAME.search(name)


def is_title(cell: str) -> bool:
    return bool(_TITLE.search(cell))


def unpad(text: str) -> str:
    return _PADDED.sub(r"\1\2", text)


def most(signs: Iterable[object]) -> bool:
    """Return whether more than half are true."""
    truths = [*map(bool, signs)]
    return sum(truths) * 2 > len(truths)


def bad_roster(message: str) -> BadRequest:
    return BadRequest("bad_roster", message)


def too_large() -> BadRequest:
    return bad_roster(tr("That is too large for a class list: copy the names into a new file."))


def _clean(cell: str) -> str:
    cell = _INVISIBLE.sub("", _COLOUR.sub("", cell[:MAX_CELL_LENGTH]))
    if "&" in cell or "<" in cell:  # copied from a web page
        cell = html.unescape(_TAG.sub("", cell))
    if "Ã" in cell:  # UTF-8 that a spreadsheet has opened as Windows' own encoding, and saved
        with suppress(UnicodeError):
            cell = cell.encode("cp1252").decode()
    return unicodedata.normalize("NFC", unpad(one_line(cell))).strip()
