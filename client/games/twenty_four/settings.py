"""The options of 24 Points in words."""

from ....engine.twenty_four.types import CLOCKS, Options
from ....language import Phrase, tr, tr_count
from ..scene import Term

TERMS = {
    "easy": Term(Phrase("easy"), Phrase("Easy")),
    "medium": Term(Phrase("medium"), Phrase("Medium")),
    "hard": Term(Phrase("hard"), Phrase("Hard")),
    "race": Term(Phrase("race"), Phrase("Race")),
    "turns": Term(Phrase("turns"), Phrase("Turns")),
    "solvable": Term(Phrase("solvable"), Phrase("Solvable")),
    "any": Term(Phrase("any"), Phrase("Any")),
}


def departures(options: Options) -> list[str]:
    """How the deal differs from the usual one."""
    parts: list[str] = []
    if options["deal"] == "any":
        parts.append(tr("any deal"))
    if options["top"] < 13:
        parts.append(tr("no court cards"))
    if options["rounds"] < 13:
        parts.append(tr_count("{count} round", "{count} rounds", options["rounds"]))
    return parts


def pace(options: Options, opening: bool) -> str:
    seconds, difficulty = options["seconds"], options["difficulty"]
    if CLOCKS.get(difficulty) == seconds:
        term = TERMS[difficulty].opening if opening else TERMS[difficulty].inside
        return str(term) if seconds else tr("{difficulty}: no clock", difficulty=term)
    if seconds:
        return tr("{seconds} s", seconds=seconds)
    return tr("No clock") if opening else tr("no clock")
