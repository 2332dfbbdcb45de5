"""Decoding a text file, and the encodings that a teacher can pick from."""

import codecs
import re

from ...language import Phrase, tr
from ...protocol.text import one_line
from .preview import Option
from .rows import bad_roster

# What spreadsheets and school software save text in. chardet chooses only among these and
# `_UNICODE`: with all its code pages, it reads more short Spanish and French lists wrongly.
ENCODINGS = {
    "utf-8": Phrase("Unicode"),
    "windows-1252": Phrase("Western European"),
    "macintosh": Phrase("Western European, Mac"),
    "cp850": Phrase("Western European, DOS"),
    "windows-1250": Phrase("Central European"),
    "windows-1254": Phrase("Turkish"),
    "windows-1257": Phrase("Baltic"),
    "windows-1251": Phrase("Cyrillic"),
    "windows-1253": Phrase("Greek"),
    "windows-1255": Phrase("Hebrew"),
    "windows-1256": Phrase("Arabic"),
    "cp874": Phrase("Thai"),
    "gb18030": Phrase("Simplified Chinese"),
    "big5": Phrase("Traditional Chinese"),
    "cp932": Phrase("Japanese"),
    "cp949": Phrase("Korean"),
}
_UNICODE = ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be")
SAMPLED_BYTES = 50_000
SAMPLE_LENGTH = 30


def detect_encoding(data: bytes) -> str | None:
    """Return None for data that is not text."""
    import chardet  # slow to load

    found = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=[*ENCODINGS, *_UNICODE])
    return found["encoding"]


def decode(data: bytes, encoding: str) -> str:
    try:
        return data.decode(encoding, "replace")
    except (LookupError, ValueError):
        message = tr(
            "There is no encoding {name}: try one such as utf-8 or windows-1252.",
            name=one_line(encoding, 40),
        )
        raise bad_roster(message) from None


def usual_name(encoding: str) -> str:
    """Return the name that `ENCODINGS` has for it, such as windows-1252 for cp1252."""
    codec = codecs.lookup(encoding).name
    return next((name for name in ENCODINGS if codecs.lookup(name).name == codec), codec)


def offered_encodings(data: bytes, used: str) -> list[Option]:
    """Return the encodings, each with the file's first words beyond ASCII as it would read them."""
    labels = {name: f"{label} ({name})" for name, label in ENCODINGS.items()}
    words = re.split(rb'[\s,;"]+', data[:SAMPLED_BYTES])
    sample = b" ".join(word for word in words if not word.isascii())[: 4 * SAMPLE_LENGTH]
    offered = [
        Option(name, label, one_line(decode(sample, name), SAMPLE_LENGTH))
        for name, label in labels.items()
    ]
    return offered if used in labels else [Option(used, used), *offered]
