"""The options of 24 Points in words."""

from typing import Any, NamedTuple

from ....engine.twenty_four.rules import TwentyFour
from ....engine.twenty_four.types import CLOCKS, Options
from ....language import Phrase, tr, tr_count


class Term(NamedTuple):
    """A word as it is inside a line, and as it is at the start of one."""

    inside: Phrase
    opening: Phrase


TERMS = {
    "easy": Term(Phrase("easy"), Phrase("Easy")),
    "medium": Term(Phrase("medium"), Phrase("Medium")),
    "hard": Term(Phrase("hard"), Phrase("Hard")),
    "race": Term(Phrase("race"), Phrase("Race")),
    "turns": Term(Phrase("turns"), Phrase("Turns")),
    "solvable": Term(Phrase("solvable"), Phrase("Solvable")),
    "any": Term(Phrase("any"), Phrase("Any")),
}
OPERATIONS = {"add-subtract": Phrase("add and subtract"), "no-division": Phrase("no division")}


def term(word: str, opening: bool) -> str:
    return str(TERMS[word].opening if opening else TERMS[word].inside)


def is_for_children(options: Any) -> bool:
    return all(
        options.get(name) == value for name, value in TwentyFour.presets["children"].options.items()
    )


def departures(options: Options) -> list[str]:
    """How the deal differs from the usual one."""
    parts: list[str] = []
    if options["deal"] == "any":
        parts.append(tr("any deal"))
    if options["top"] < 13:
        parts.append(tr("no court cards"))
    if options["rounds"] < 13:
        parts.append(tr_count("{count} round", "{count} rounds", options["rounds"]))
    if operations := OPERATIONS.get(options.get("operations", "")):
        parts.append(str(operations))
    if isinstance(stars := options.get("stars"), int):
        parts.append(tr_count("{count} star", "{count} stars", stars))
    elif stars == "rising":
        parts.append(tr("rising stars"))
    return parts


def pace(options: Options, opening: bool) -> str:
    seconds, difficulty = options["seconds"], options["difficulty"]
    if CLOCKS.get(difficulty) == seconds:
        word = term(difficulty, opening)
        return word if seconds else tr("{difficulty}: no clock", difficulty=word)
    if seconds:
        return tr("{seconds} s", seconds=seconds)
    return tr("No clock") if opening else tr("no clock")
