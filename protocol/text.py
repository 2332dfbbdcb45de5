"""What names and chat may hold."""

import re
import unicodedata

from . import limits
from .errors import BadRequest

# Control characters, line breaks, direction overrides and isolates, and halves of surrogate pairs.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def harmless(text: str) -> str:
    """`text` without the characters that a terminal would obey instead of showing."""
    return _UNSAFE.sub("", text)


def name_key(name: str) -> str:
    """The same for names that differ only in letter case, spacing or invisible characters."""
    folded = unicodedata.normalize("NFKC", name).casefold()
    return " ".join("".join(c for c in folded if unicodedata.category(c) != "Cf").split())


def check_name(name: str) -> str:
    """The name, trimmed, or `BadRequest`."""
    name = name.strip()
    length = len(unicodedata.normalize("NFC", name[: limits.OTHER_TEXT]))
    if length > limits.NAME or not name_key(name):
        raise BadRequest("bad_name", f"A name must have 1 to {limits.NAME} characters.")
    if _UNSAFE.search(name):
        raise BadRequest("bad_name", "A name cannot hold control or direction characters.")
    return name


def room_code(text: str) -> str:
    """The code that someone means by `kq zt`."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", text))).upper()
