"""What names and chat may hold, and when two names are the same."""

import re
import unicodedata

from ..language import tr
from . import limits
from .characters import LONGEST_CLUSTER, clusters, unicode_pattern
from .errors import BadRequest
from .lookalikes import confusables, passes_for

# In code points. Normalising takes quadratic time, so nothing longer is looked at.
LONGEST_NAME = 5 * limits.NAME

# Control characters, line breaks, direction overrides and isolates, and halves of surrogate pairs.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
# Unicode counts the empty Braille cell, the null note head and U+FFFC as symbols. They are blank.
_BLANK = re.compile("[\u2800\U0001d159\ufffc]")
_INVISIBLE = r"[\p{Default_Ignorable_Code_Point}\p{Format}]"
_VISIBLE = r"[^\p{Mark}\s]"
# Tibetan and pointed Hebrew put up to five marks on a letter.
_HEAP_OF_MARKS = r"[\p{Nonspacing_Mark}\p{Enclosing_Mark}]{6}"
_GREEK_ACCENT = re.compile("(?<=[α-ω])[\u0300-\u036f]+")


def harmless(text: str) -> str:
    """`text` without the characters that a terminal would obey instead of showing."""
    return _UNSAFE.sub("", text)


def name_key(name: str) -> str:
    """The same for names that differ only in letter case, spacing or format characters.

    Key files, SSH codes and stored games are found by it, so its results can never change.
    """
    folded = unicodedata.normalize("NFKC", name).casefold()
    return " ".join("".join(c for c in folded if unicodedata.category(c) != "Cf").split())


def likeness(name: str) -> str:
    """The same for names with one `name_key`, and for those that a reader could not tell apart."""
    seen = _as_seen(name)
    if seen.isascii():
        return seen
    return " ".join(
        "".join(passes_for(char, place == 0) for place, char in enumerate(word))
        for word in seen.split()
    )


def search_key(name: str) -> str:
    """The same for a name in any language's capitals: İpek and ipek, IŞIK and Işık, ΖΩΗ and Ζωή."""
    seen = _as_seen(name).replace("ı", "i").replace("i\u0307", "i")
    return unicodedata.normalize("NFC", _GREEK_ACCENT.sub("", seen))


def check_name(name: str) -> str:
    """The name, trimmed, or `BadRequest`."""
    name = name.strip()
    if len(name) > LONGEST_NAME or _length(name) > limits.NAME or not name_key(name):
        raise BadRequest(
            "bad_name", tr("A name must have 1 to {most} characters.", most=limits.NAME)
        )
    if _UNSAFE.search(name):
        raise BadRequest("bad_name", tr("A name cannot hold control or direction characters."))
    return name


def check_new_name(name: str) -> str:
    """As `check_name`, which has to let in every name that a hall may have stored, but stricter."""
    name = check_name(name)
    if name.isascii():
        return name
    seen = _as_seen(name)
    if not unicode_pattern(_VISIBLE).search(seen):
        raise BadRequest("bad_name", tr("A name needs a letter or a sign that can be seen."))
    if (
        unicode_pattern(_HEAP_OF_MARKS).search(seen)
        or max(map(len, clusters(name))) > LONGEST_CLUSTER
    ):
        raise BadRequest("bad_name", tr("A name cannot have so many accents on one letter."))
    return name


def load_name_data() -> None:
    """Do now what the first name that is not ASCII would have to wait for."""
    confusables()
    check_new_name("é")


def room_code(text: str) -> str:
    """The code that someone means by `kq zt`."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", text))).upper()


def _length(name: str) -> int:
    return len(clusters(unicodedata.normalize("NFC", name)))


def _as_seen(name: str) -> str:
    """Its key without what cannot be seen, and with accents apart from their letters."""
    key = name_key(name[:LONGEST_NAME])[:LONGEST_NAME]
    if key.isascii():
        return key
    words = unicode_pattern(_INVISIBLE).sub("", _BLANK.sub(" ", key)).split()
    return unicodedata.normalize("NFD", " ".join(words))
