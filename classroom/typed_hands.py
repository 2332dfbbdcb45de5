"""Reading the hands and the levels that a teacher types, in a flag or in a menu."""

import re
import unicodedata
from typing import Any

from ..engine.cards import parse_value
from ..language import tr
from ..protocol import limits
from ..protocol.errors import BadRequest
from .meet_form import LEVEL_OPTIONS, READY_LEVELS, lesson_game

CARDS_IN_HAND = 4
MAX_QUOTED_LENGTH = 40


def parse_hands(text: str) -> list[list[int]]:
    """Read "3 3 8 8, A 2 J Q", or a hand on each line. Raise `BadRequest` for anything else."""
    hands: list[list[int]] = []
    for line in re.split(r"[;\r\n]", _normalise(text)):
        parts = [words for part in line.split(",") if (words := part.split())]
        if parts and all(len(words) == 1 for words in parts):  # "3,3,8,8", as in a .csv
            parts = [[words[0] for words in parts]]
        hands += map(_parse_hand, parts)
    if not hands:
        raise BadRequest("bad_option", tr("Give at least one hand, such as 3 3 8 8."))
    return hands


def parse_levels(text: str) -> list[dict[str, Any]]:
    """Return the `levels` of a request: a number of ready-made ones, or each one's options.

    No two of a level's options share a value, so "add-subtract 10, all 3" needs no names.
    """
    parts = [part.split() for part in _normalise(text).lower().split(",")]
    for count in range(2, limits.MAX_LEVELS + 1):
        if parts == [[str(count)]]:
            return [{"options": dict(options)} for options in READY_LEVELS[:count]]
    if not 2 <= len(parts) <= limits.MAX_LEVELS:
        message = tr('Give 2 or 3, or describe two or three levels: "add-subtract 10, all 13".')
        raise BadRequest("bad_option", message)
    return [{"options": dict(map(_level_option, words))} for words in parts]


def _normalise(text: str) -> str:
    """Turn the wide digits and commas of Chinese keyboards into plain ones."""
    return unicodedata.normalize("NFKC", text).replace("、", ",")


def _parse_hand(words: list[str]) -> list[int]:
    values = [value for word in words if (value := parse_value(word))]
    if len(values) == len(words) == CARDS_IN_HAND:
        return values
    typed = " ".join(words)[:MAX_QUOTED_LENGTH]
    raise BadRequest(
        "bad_option", tr("{typed!r} is not a hand: give four numbers from 1 to 13.", typed=typed)
    )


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
