"""Which letters pass for others, by Unicode's list of confusables (UTS #39).

The list is made for domain names, and as it stands would join real names: Amie and Arnie, 士 and
土, עידו and עידן. So a letter is only ever taken for one of another script, or for one in ASCII.
"""

import unicodedata
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path

import msgspec

# Turkish, Icelandic and Armenian readers do not take these for i, p, գ and ո.
_LETTERS_OF_THEIR_OWN = "ıþզռ"
# One letter each, as a Persian and as an Arabic keyboard type it.
_PERSIAN = {"ی": "ي", "ک": "ك"}


class _Entry(msgspec.Struct):
    text: str = msgspec.field(name="c")


@cache
def confusables() -> dict[str, msgspec.Raw]:
    """Importing the package would take 40 ms and 16 MB, so only its data is read, and lazily."""
    package = find_spec("confusable_homoglyphs")
    if not (package and package.origin):
        raise ModuleNotFoundError("No module named 'confusable_homoglyphs'")
    data = Path(package.origin).with_name("confusables.json").read_bytes()
    return msgspec.json.decode(data, type=dict[str, msgspec.Raw])


@lru_cache(maxsize=2048)
def passes_for(char: str, initial: bool) -> str:
    """What a case-folded character passes for, case-folded too.

    The Greek ν is a v, but as a capital it is an N: an `initial` is first tried as a capital.
    """
    if char.isascii() or char in _LETTERS_OF_THEIR_OWN or unicodedata.category(char)[0] == "M":
        return char
    if unicodedata.bidirectional(char) in ("R", "AL"):
        return _PERSIAN.get(char, char)
    forms = (char.upper(), char) if initial else (char, char.upper())
    models = [_model(form) for form in forms if len(form) == 1]
    for model in models:
        if model.isascii():
            # The list's model of a capital I is the small L.
            return "i" if model == "l" and char != char.upper() else model.lower()
    foreign = (model for model in models if _script(model) != _script(char))
    return next(foreign, char).casefold()


def _model(char: str) -> str:
    """The one character that stands for all that look like `char`."""
    twins = _twins(char)
    if len(twins) != 1 or len(twins[0]) != 1:
        return char
    # The data goes both ways. A model lists all its copies, and a copy only its model.
    return twins[0] if len(_twins(twins[0])) > 1 else min(char, twins[0])


def _twins(char: str) -> list[str]:
    entries = confusables().get(char, b"[]")
    return [entry.text for entry in msgspec.json.decode(entries, type=list[_Entry])]


def _script(char: str) -> str:
    return unicodedata.name(char, "").partition(" ")[0]
