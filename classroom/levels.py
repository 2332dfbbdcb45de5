"""Reading the levels that a teacher gives with --levels."""

import unicodedata
from typing import Any

from ..language import tr
from ..protocol import limits
from ..protocol.errors import BadRequest
from .meet_form import LEVEL_OPTIONS, READY_LEVELS, lesson_game

MAX_QUOTED_LENGTH = 40


def parse_levels(text: str) -> list[dict[str, Any]]:
    """Return the `levels` of a request: a number of ready-made ones, or each one's options.

    No two of a level's options share a value, so "add-subtract 10, all 3" needs no names.
    """
    parts = [part.split() for part in unicodedata.normalize("NFKC", text).lower().split(",")]
    for count in range(2, limits.MAX_LEVELS + 1):
        if parts == [[str(count)]]:
            return [{"options": dict(options)} for options in READY_LEVELS[:count]]
    if not 2 <= len(parts) <= limits.MAX_LEVELS:
        message = tr('Give 2 or 3, or describe two or three levels: "add-subtract 10, all 13".')
        raise BadRequest("bad_option", message)
    return [{"options": dict(map(_level_option, words))} for words in parts]


def _level_option(word: str) -> tuple[str, Any]:
    declared = lesson_game().declared_options()
    for name in LEVEL_OPTIONS:
        for value in declared[name].option.choices:
            if word == str(value):
                return name, value
    message = tr(
        "{typed!r} describes no level: use add-subtract, no-division or all; a top card of 10 or"
        " 13; and 1, 2 or 3 stars.",
        typed=word[:MAX_QUOTED_LENGTH],
    )
    raise BadRequest("bad_option", message)
