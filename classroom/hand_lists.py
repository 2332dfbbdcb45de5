"""Reading the hands that a teacher has typed, pasted or saved in a file."""

import os
import re
import unicodedata

from ..engine.cards import parse_value
from ..language import tr
from ..protocol.errors import BadRequest

CARDS_IN_HAND = 4
MAX_QUOTED_LENGTH = 40
MAX_FILE_BYTES = 100_000

# A card with its suit, a number with any decimals, or a word.
_WORD = r"[^\W_]+(?:\.\d+)?[♣♦♥♠♧♢♡♤]?"
# What may be between cards. Any other sign, such as * or =, is more likely part of a solution.
_SEPARATORS = r"""[\s,;|/:.、。'"`‘’“”()\[\]{}•–—\-\ufeff\ufe0f\u200b]*"""
# "1." or "Hand 1:" before a hand. A number that only a space follows is a card.
_LABEL = r"^\W*(?:[^\W\d]{2,}\s*\d+\s*[.):]|\d+\s*[.):](?=\s))"


def read_hands(text: str) -> list[list[int]]:
    """Read "3 3 8 8, A 2 J Q", or a hand on each line. Raise `BadRequest` for anything else.

    Lines before the first hand are skipped if they are headings.
    """
    hands: list[list[int]] = []
    lines = unicodedata.normalize("NFKC", text).splitlines()
    for number, line in enumerate(lines, 1):
        if not hands and number < len(lines) and _is_heading(line):
            continue
        try:
            hands += _read_line(line)
        except BadRequest as error:
            if len(lines) == 1:
                raise
            message = tr("Line {number}: {problem}", number=number, problem=error.message)
            raise BadRequest("bad_option", message) from None
    if not hands:
        raise BadRequest("bad_option", tr("Give at least one hand, such as 3 3 8 8."))
    return hands


def read_hands_argument(typed: str) -> list[list[int]]:
    """Read the file with this name, or else the hands themselves. Or raise `BadRequest`."""
    path = os.path.expanduser(typed)
    if not (os.path.exists(path) or re.search(r"\.[a-zA-Z]\w+$|[/\\][a-zA-Z]\w", typed)):
        return read_hands(typed)
    try:
        with open(path, "rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        message = tr("{file} cannot be read ({why}).", file=typed, why=error.strerror)
        raise BadRequest("bad_option", message) from None
    return read_hands(data.decode("utf-8-sig", errors="replace"))


def _is_heading(line: str) -> bool:
    """Return whether a line has words, and no run of cards that could be a mistyped hand."""
    is_card = "".join("1" if _value(word) else "0" for word in re.findall(_WORD, line))
    return bool(re.search(r"[^\W\d_]", line)) and "0" in is_card and "111" not in is_card


def _read_line(line: str) -> list[list[int]]:
    """Read a line as one hand, or as several with the same separator between them."""
    line = re.sub(_LABEL, "", line)
    if not re.search(r"\w", line):
        return []
    if hand := _read_hand(line):
        return [hand]
    closest = [line]
    for separator in (r"[\])]", ";", r"\|", "[,、]", "/", r"\t", r"\s"):
        parts = [part for part in re.split(separator, line) if re.search(r"\w", part)]
        hands = [hand for part in parts if (hand := _read_hand(part))]
        if len(hands) == len(parts):
            return hands
        if hands or all(len(re.findall(_WORD, part)) > 1 for part in parts):
            closest = min([part for part in parts if not _read_hand(part)], closest, key=_length)
    typed = closest[0].strip()[:MAX_QUOTED_LENGTH]
    message = tr("{typed!r} is not a hand: give four numbers from 1 to 13.", typed=typed)
    raise BadRequest("bad_option", message)


def _length(parts: list[str]) -> int:
    return len(parts[0])


def _read_hand(text: str) -> list[int] | None:
    if not re.fullmatch(_SEPARATORS, re.sub(_WORD, "", text)):
        return None
    values = [_value(word) for word in re.findall(_WORD, text)]
    hand = [value for value in values if value]
    return hand if len(hand) == len(values) == CARDS_IN_HAND else None


def _value(word: str) -> int | None:
    """A spreadsheet may write 3 as 03 or 3.0."""
    return parse_value(re.sub(r"^0+|\.0+$", "", word))
