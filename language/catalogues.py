"""The languages that cardhall has, and which of them someone asks for.

A language is one file, `po/TAG.po`. Its header `X-Names` has its own name, then others for it.
"""

import re
import sys
import unicodedata
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path

from . import ENGLISH, Language
from .po_file import ON_THE_HOSTS_PAGE, ON_THE_PAGE, PoFile

# JOINED

_ACCENTED = str.maketrans("aeiouyAEIOUY", "áéíóúýÁÉÍÓÚÝ")


def pseudo_translate(template: str) -> str:
    if not re.search("[A-Za-z]", re.sub(r"\{.*?\}", "", template)):
        return template
    words = re.sub(r"\{.*?\}|[^{]+", _add_accents, template)
    return f"⟦{words}{'~' * (len(template) // 10)}⟧"


def _add_accents(part: re.Match[str]) -> str:
    return part[0] if part[0].startswith("{") else part[0].translate(_ACCENTED)


class _PseudoLanguage(Language):
    def gettext(self, message: str) -> str:
        return pseudo_translate(message)

    def ngettext(self, msgid1: str, msgid2: str, n: int) -> str:
        return pseudo_translate(msgid1 if n == 1 else msgid2)


# JOINED

FOLDER = Path(__file__).with_name("po")
# English in disguise, to show what has not been marked, and what will not fit.
PSEUDO = "en-XA"
MAX_PREFERENCES = 10


@cache
def _language_names() -> dict[str, list[str]]:
    names = {"en": ["English"]}
    for path in sorted(FOLDER.glob("*.po")):
        with path.open(encoding="utf-8") as file:
            header = re.search(r'"X-Names: (.+)\\n"', file.read(2000))
        names[path.stem] = header[1].split(", ") if header else [path.stem]
    return names


def available() -> dict[str, str]:
    """Each tag, with the name that its speakers know it by."""
    return {tag: names[0] for tag, names in _language_names().items()}


def best_match(preferences: Iterable[str]) -> str | None:
    """The first that cardhall has of wishes such as `es_MX.UTF-8`, `zh-Hans` or `Spanish`."""
    known = {
        _comparison_key(word): tag
        for tag, names in _language_names().items()
        for word in (tag, *names)
    }
    known[_comparison_key(PSEUDO)] = PSEUDO
    for preference in preferences:
        parts = re.split("[.@;]", _comparison_key(preference[:50]))[0].split("-")
        for length in range(len(parts), 0, -1):
            if tag := known.get("-".join(parts[:length])):
                return tag
    return None


def negotiate(preferences: str) -> str:
    """For a guest's list, with commas."""
    return best_match(preferences.split(",", MAX_PREFERENCES)[:MAX_PREFERENCES]) or "en"


def preferred_by_environment(environment: Mapping[str, str]) -> list[str]:
    """As gettext reads them: the first locale that is set, after LANGUAGE unless it is C."""
    locale = next(filter(None, map(environment.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), "")
    if locale.partition(".")[0] in ("C", "POSIX"):
        return ["en"]
    return [
        preference
        for preference in (*environment.get("LANGUAGE", "").split(":"), locale)
        if preference
    ]


def preferred_by_windows() -> list[str]:
    if sys.platform != "win32":
        return []
    import ctypes
    from locale import windows_locale

    return [windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")]


def load(tag: str) -> Language:
    """`tag` is one that `best_match` or `available` gave."""
    if tag in ("en", PSEUDO):
        return ENGLISH if tag == "en" else _PseudoLanguage()
    return _read_catalogue(tag)


def page_catalogue(tag: str, host: bool) -> dict[str, object]:
    """The page's own sentences. A browser may run no formula, so `forms` has each count's form."""
    file = _read_catalogue(tag)
    texts = {
        english: file.texts[english] if english in file.with_plurals else file.texts[english][0]
        for english, comment in file.comments.items()
        if comment == ON_THE_PAGE or (host and comment == ON_THE_HOSTS_PAGE)
    }
    return {"forms": "".join(str(file.form_of(count)) for count in range(200)), "texts": texts}


@cache
def _read_catalogue(tag: str) -> PoFile:
    return PoFile(FOLDER / f"{tag}.po")


def _comparison_key(text: str) -> str:
    bare = unicodedata.normalize("NFKD", text.strip().casefold())
    return "".join(char for char in bare if not unicodedata.combining(char)).replace("_", "-")
