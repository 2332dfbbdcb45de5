"""Text on a terminal, by grapheme cluster: what can safely be shown, and how wide it is."""

import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from ..protocol.text import (
    MAX_CLUSTER_CODE_POINTS,
    clusters,
    is_plain,
    strip_controls,
    unicode_pattern,
)

# Each of our own symbols has a stand-in of the same width.
ASCII = str.maketrans("╭╮╰╯─│▒█░♣♦♥♠×÷★☆·›…▲←→↑↓", "++++-|##.CDHS*/*.->.^<>^v")
# In code points. No screen has a line or a paragraph so long, so the rest is not looked at.
MAX_TEXT_CODE_POINTS = 4096

# Joiners, variation selectors and the tags of flags stay, since they shape what they follow.
_INVISIBLE = r"(?![\p{GCB=Extend}\p{GCB=ZWJ}])[\p{Default_Ignorable_Code_Point}\p{Format}]"
_INVISIBLE_START = r"^\p{Default_Ignorable_Code_Point}+"
_EXCESS_MARKS = (
    r"(?<=[\p{Nonspacing_Mark}\p{Enclosing_Mark}]{5})[\p{Nonspacing_Mark}\p{Enclosing_Mark}]"
)
_EMOJI = r"[\p{Extended_Pictographic}\p{Regional_Indicator}]"

# A cluster as it is shown, and the columns that it takes: one or more.
Glyph = tuple[str, int]


def glyphs(text: str) -> list[Glyph]:
    text = strip_controls(text[:MAX_TEXT_CODE_POINTS])
    if not is_plain(text):
        text = unicode_pattern(_INVISIBLE).sub("", text)
    return [
        glyph for cluster in clusters(text) if (glyph := _glyph(cluster[:MAX_CLUSTER_CODE_POINTS]))
    ]


def showable(text: str) -> str:
    return _join_glyphs(glyphs(text))


def width_of(text: str) -> int:
    text = text[:MAX_TEXT_CODE_POINTS]
    return len(text) if text.isascii() and text.isprintable() else _cached_width(text)


def padded(text: str, width: int) -> str:
    return text + " " * (width - width_of(text))


def clipped(text: str, width: int) -> str:
    return _cached_clip(text[:MAX_TEXT_CODE_POINTS], width)


def fitted(parts: Iterable[str], width: int, between: str = " · ") -> str:
    """As many whole parts as there is room for. The first is cut if it must be."""
    first, *others = *parts, ""
    line = clipped(first, width)
    for part in filter(None, others):
        if width_of(longer := line + between + part) <= width:
            line = longer
    return line


def wrapped(text: str, width: int, indent: str = "") -> list[str]:
    """Break between words where there are any. Lines after the first get the `indent`."""
    return list(_cached_wrap(text[:MAX_TEXT_CODE_POINTS], width, indent))


# Every frame asks about much the same text as the last, so recent answers are kept.


@lru_cache(maxsize=1024)
def _cached_width(text: str) -> int:
    return sum(width for _, width in glyphs(text))


@lru_cache(maxsize=1024)
def _cached_clip(text: str, width: int) -> str:
    shown = glyphs(text)
    if _end_of_fit(shown, 0, width) == len(shown):
        return _join_glyphs(shown)
    return _join_glyphs(shown[: _end_of_fit(shown, 0, width - 1)]) + "…" * (width > 0)


@lru_cache(maxsize=2048)
def _cached_wrap(text: str, width: int, indent: str) -> tuple[str, ...]:
    shown = glyphs(text)
    if not shown or width <= len(indent) + 2:
        return (_join_glyphs(shown),)
    lines: list[str] = []
    start = 0
    while start < len(shown):
        margin = indent if lines else ""
        end = _line_end(shown, start, width - len(margin))
        # A single cluster may be wider than a very narrow line.
        lines.append(margin + (_join_glyphs(shown[start:end]) or "…"))
        start = max(end, start + 1)
        while start < len(shown) and shown[start][0] == " ":
            start += 1
    return tuple(lines)


def _line_end(shown: list[Glyph], start: int, width: int) -> int:
    end = _end_of_fit(shown, start, width)
    if end == len(shown):
        return end
    first_word = next((at for at in range(start, end) if shown[at][0] != " "), end)
    return next((at for at in range(end, first_word, -1) if _may_break_before(shown[at][0])), end)


def _may_break_before(cluster: str) -> bool:
    """Chinese and Japanese have no spaces, and break before any letter but no punctuation."""
    return cluster == " " or ("\u3040" <= cluster < "\ua000" and cluster.isalpha())


def _end_of_fit(shown: list[Glyph], start: int, width: int) -> int:
    """Where the glyphs that fit into `width` end."""
    for at in range(start, len(shown)):
        width -= shown[at][1]
        if width < 0:
            return at
    return len(shown)


def _join_glyphs(shown: list[Glyph]) -> str:
    return "".join([cluster for cluster, _ in shown])


@lru_cache(maxsize=8192)
def _glyph(cluster: str) -> Glyph | None:
    if len(cluster) == 1 and is_plain(cluster) and (cluster <= "\u02ff" or ord(cluster) in ASCII):
        return cluster, 1
    from wcwidth import wcswidth, wcwidth  # slow to load, and most text never needs it

    cluster = unicode_pattern(_INVISIBLE_START).sub("", cluster)
    if not cluster:
        return None
    cluster = unicodedata.normalize("NFC", unicode_pattern(_EXCESS_MARKS).sub("", cluster))
    if wcwidth(cluster[0]) < 1:
        cluster = f"◌{cluster}"  # or the mark would settle on whatever is drawn before it
    if unicode_pattern(_EMOJI).match(cluster):
        return cluster, min(2, max(1, wcswidth(cluster)))
    # Some terminals measure a whole cluster and others each code point. The wider loses no letter.
    # The spacing vowels of Indic scripts are marks, but take a column.
    columns = (1 if unicodedata.category(c) == "Mc" else max(0, wcwidth(c)) for c in cluster)
    return cluster, max(wcswidth(cluster), sum(columns))
