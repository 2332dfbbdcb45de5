"""What names and chat may hold, and when two names count as the same.

The list is made for domain names, and as it stands would join real names: Amie and Arnie, 士 and
土, עידו and עידן. So a letter is only ever taken for one of another script, or for one in ASCII.
"""

import re
import unicodedata
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec

from ..language import tr
from . import limits
from .errors import BadRequest

# JOINED

if TYPE_CHECKING:
    from regex import Pattern

# In code points. The longest emoji has ten, and so has about the longest Indic conjunct.
MAX_CLUSTER_CODE_POINTS = 12

# Latin letters, punctuation, arrows, borders and suits: all visible, and none joins its neighbour.
_PLAIN = re.compile("[ -~\xa0-\xac\xae-\u02ff\u2010-\u2027\u2190-\u2319\u2500-\u27ff]*")
# \X alone would do, but for each flag in a row it counts back over all those before it.
_CLUSTER = r"\p{Regional_Indicator}{2}(?![\p{GCB=Extend}\p{GCB=ZWJ}\p{GCB=SpacingMark}])|\X"


def is_plain(text: str) -> bool:
    """If so, each code point is a cluster. Most of what is drawn is plain."""
    return _PLAIN.fullmatch(text) is not None


def clusters(text: str) -> list[str]:
    return list(text) if is_plain(text) else unicode_pattern(_CLUSTER).findall(text)


@cache
def unicode_pattern(pattern: str) -> "Pattern[str]":
    """A pattern with Unicode's properties, which `re` lacks. Most commands never need one."""
    import regex

    return regex.compile(pattern)


# JOINED

# Turkish, Icelandic and Armenian readers do not take these for i, p, գ and ո.
_DISTINCT_LETTERS = "ıþզռ"
# One letter each, as a Persian and as an Arabic keyboard type it.
_PERSIAN_TO_ARABIC = {"ی": "ي", "ک": "ك"}


class _Confusable(msgspec.Struct):
    text: str = msgspec.field(name="c")


@cache
def _load_confusables() -> dict[str, msgspec.Raw]:
    """Importing the package would take 40 ms and 16 MB, so only its data is read, and lazily."""
    package = find_spec("confusable_homoglyphs")
    if not (package and package.origin):
        raise ModuleNotFoundError("No module named 'confusable_homoglyphs'")
    data = Path(package.origin).with_name("confusables.json").read_bytes()
    return msgspec.json.decode(data, type=dict[str, msgspec.Raw])


@lru_cache(maxsize=2048)
def _fold_lookalike(char: str, initial: bool) -> str:
    """What a case-folded character passes for, case-folded too.

    The Greek ν is a v, but as a capital it is an N: an `initial` is first tried as a capital.
    """
    if char.isascii() or char in _DISTINCT_LETTERS or unicodedata.category(char)[0] == "M":
        return char
    if unicodedata.bidirectional(char) in ("R", "AL"):
        return _PERSIAN_TO_ARABIC.get(char, char)
    forms = (char.upper(), char) if initial else (char, char.upper())
    models = [_prototype(form) for form in forms if len(form) == 1]
    for model in models:
        if model.isascii():
            # The list's model of a capital I is the small L.
            return "i" if model == "l" and char != char.upper() else model.lower()
    foreign = (model for model in models if _script(model) != _script(char))
    return next(foreign, char).casefold()


def _prototype(char: str) -> str:
    """The one character that stands for all that look like `char`."""
    twins = _lookalikes(char)
    if len(twins) != 1 or len(twins[0]) != 1:
        return char
    # The data goes both ways. A model lists all its copies, and a copy only its model.
    return twins[0] if len(_lookalikes(twins[0])) > 1 else min(char, twins[0])


def _lookalikes(char: str) -> list[str]:
    entries = _load_confusables().get(char, b"[]")
    return [entry.text for entry in msgspec.json.decode(entries, type=list[_Confusable])]


def _script(char: str) -> str:
    return unicodedata.name(char, "").partition(" ")[0]


# JOINED

# In code points. Normalising takes quadratic time, so nothing longer is looked at.
MAX_NAME_CODE_POINTS = 5 * limits.MAX_NAME_LENGTH

# Control characters, line breaks, direction overrides and isolates, and halves of surrogate pairs.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
# Unicode counts the empty Braille cell, the null note head and U+FFFC as symbols. They are blank.
_BLANK = re.compile("[\u2800\U0001d159\ufffc]")
_INVISIBLE = r"[\p{Default_Ignorable_Code_Point}\p{Format}]"
_VISIBLE = r"[^\p{Mark}\s]"
# Tibetan and pointed Hebrew put up to five marks on a letter.
_TOO_MANY_MARKS = r"[\p{Nonspacing_Mark}\p{Enclosing_Mark}]{6}"
_GREEK_ACCENT = re.compile("(?<=[α-ω])[\u0300-\u036f]+")


def strip_controls(text: str) -> str:
    """`text` without the characters that a terminal would obey instead of showing."""
    return _UNSAFE.sub("", text)


def name_key(name: str) -> str:
    """The same for names that differ only in letter case, spacing or format characters.

    Key files, SSH codes and stored games are found by it, so its results can never change.
    """
    folded = unicodedata.normalize("NFKC", name).casefold()
    return " ".join("".join(c for c in folded if unicodedata.category(c) != "Cf").split())


def lookalike_key(name: str) -> str:
    """The same for names with one `name_key`, and for those that a reader could not tell apart."""
    seen = _visible_form(name)
    if seen.isascii():
        return seen
    return " ".join(
        "".join(_fold_lookalike(char, place == 0) for place, char in enumerate(word))
        for word in seen.split()
    )


def search_key(name: str) -> str:
    """The same for a name in any language's capitals: İpek and ipek, IŞIK and Işık, ΖΩΗ and Ζωή."""
    seen = _visible_form(name).replace("ı", "i").replace("i\u0307", "i")
    return unicodedata.normalize("NFC", _GREEK_ACCENT.sub("", seen))


def check_name(name: str) -> str:
    """The name, trimmed, or `BadRequest`."""
    name = name.strip()
    if (
        len(name) > MAX_NAME_CODE_POINTS
        or _cluster_count(name) > limits.MAX_NAME_LENGTH
        or not name_key(name)
    ):
        raise BadRequest(
            "bad_name", tr("A name must have 1 to {most} characters.", most=limits.MAX_NAME_LENGTH)
        )
    if _UNSAFE.search(name):
        raise BadRequest("bad_name", tr("A name cannot hold control or direction characters."))
    return name


def check_new_name(name: str) -> str:
    """As `check_name`, which has to let in every name that a hall may have stored, but stricter."""
    name = check_name(name)
    if name.isascii():
        return name
    seen = _visible_form(name)
    if not unicode_pattern(_VISIBLE).search(seen):
        raise BadRequest("bad_name", tr("A name needs a letter or a sign that can be seen."))
    if (
        unicode_pattern(_TOO_MANY_MARKS).search(seen)
        or max(map(len, clusters(name))) > MAX_CLUSTER_CODE_POINTS
    ):
        raise BadRequest("bad_name", tr("A name cannot have so many accents on one letter."))
    return name


def load_name_data() -> None:
    """Do now what the first name that is not ASCII would have to wait for."""
    _load_confusables()
    check_new_name("é")


def parse_room_code(text: str) -> str:
    """The code that someone means by `kq zt`."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", text))).upper()


def _cluster_count(name: str) -> int:
    return len(clusters(unicodedata.normalize("NFC", name)))


def _visible_form(name: str) -> str:
    """Its key without what cannot be seen, and with accents apart from their letters."""
    key = name_key(name[:MAX_NAME_CODE_POINTS])[:MAX_NAME_CODE_POINTS]
    if key.isascii():
        return key
    words = unicode_pattern(_INVISIBLE).sub("", _BLANK.sub(" ", key)).split()
    return unicodedata.normalize("NFD", " ".join(words))
