"""Text on a terminal: what can safely be shown, and how wide it is."""

import re
import unicodedata

from wcwidth import wcwidth

from ..protocol.text import harmless

# Terminals disagree on how wide joined, recoloured and restyled emoji are, so they are taken apart.
_JOINERS = re.compile("[\ufe00-\ufe0f\u20e3\U0001f3fb-\U0001f3ff]")
_FLAG_LETTERS = {0x1F1E6 + n: chr(ord("A") + n) for n in range(26)}
# Each of our own symbols has a stand-in of the same width.
ASCII = str.maketrans("╭╮╰╯─│▒█░♣♦♥♠×÷★☆·›…▲←→↑↓", "++++-|##.CDHS*/*.->.^<>^v")


def showable(text: str) -> str:
    if text.isascii():
        return harmless(text)
    text = _JOINERS.sub("", unicodedata.normalize("NFC", harmless(text))).translate(_FLAG_LETTERS)
    return "".join(char for char in text if unicodedata.category(char) != "Cf")


def width_of(text: str) -> int:
    return sum(max(0, wcwidth(char)) for char in showable(text))


def padded(text: str, width: int) -> str:
    return text + " " * (width - width_of(text))


def clipped(text: str, width: int) -> str:
    text = showable(text)
    return text if width_of(text) <= width else _split(text, width - 1)[0] + "…"


def wrapped(text: str, width: int, indent: str = "") -> list[str]:
    """Break at spaces where there are any. Lines after the first get the `indent`."""
    lines: list[str] = []
    rest = showable(text)
    while width_of(rest) > width > len(indent) + 2:
        line, rest = _split(rest, width)
        head, _, tail = line.rpartition(" ")
        if head.strip() and not rest.startswith(" "):
            line, rest = head, tail + rest
        lines.append(line)
        rest = indent + rest.lstrip()
    return [*lines, rest] if rest.strip() or not lines else lines


def _split(text: str, width: int) -> tuple[str, str]:
    for index, char in enumerate(text):
        width -= max(0, wcwidth(char))
        if width < 0:
            return text[:index], text[index:]
    return text, ""
