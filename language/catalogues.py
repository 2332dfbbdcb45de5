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


def disguised(template: str) -> str:
    if not re.search("[A-Za-z]", re.sub(r"\{.*?\}", "", template)):
        return template
    words = re.sub(r"\{.*?\}|[^{]+", _accented, template)
    return f"⟦{words}{'~' * (len(template) // 10)}⟧"


def _accented(part: re.Match[str]) -> str:
    return part[0] if part[0].startswith("{") else part[0].translate(_ACCENTED)


class Pseudo(Language):
    def gettext(self, message: str) -> str:
        return disguised(message)

    def ngettext(self, msgid1: str, msgid2: str, n: int) -> str:
        return disguised(msgid1 if n == 1 else msgid2)


# JOINED

FOLDER = Path(__file__).with_name("po")
# English in disguise, to show what has not been marked, and what will not fit.
PSEUDO = "en-XA"
MOST_WISHES = 10


@cache
def _names() -> dict[str, list[str]]:
    names = {"en": ["English"]}
    for path in sorted(FOLDER.glob("*.po")):
        with path.open(encoding="utf-8") as file:
            header = re.search(r'"X-Names: (.+)\\n"', file.read(2000))
        names[path.stem] = header[1].split(", ") if header else [path.stem]
    return names


def available() -> dict[str, str]:
    """Each tag, with the name that its speakers know it by."""
    return {tag: names[0] for tag, names in _names().items()}


def best_match(wishes: Iterable[str]) -> str | None:
    """The first that cardhall has of wishes such as `es_MX.UTF-8`, `zh-Hans` or `Spanish`."""
    known = {_folded(word): tag for tag, names in _names().items() for word in (tag, *names)}
    known[_folded(PSEUDO)] = PSEUDO
    for wish in wishes:
        parts = re.split("[.@;]", _folded(wish[:50]))[0].split("-")
        for length in range(len(parts), 0, -1):
            if tag := known.get("-".join(parts[:length])):
                return tag
    return None


def negotiate(wishes: str) -> str:
    """For a guest's list, with commas."""
    return best_match(wishes.split(",", MOST_WISHES)[:MOST_WISHES]) or "en"


def preferred_by_environment(environment: Mapping[str, str]) -> list[str]:
    """As gettext reads them: the first locale that is set, after LANGUAGE unless it is C."""
    locale = next(filter(None, map(environment.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), "")
    if locale.partition(".")[0] in ("C", "POSIX"):
        return ["en"]
    return [wish for wish in (*environment.get("LANGUAGE", "").split(":"), locale) if wish]


def preferred_by_windows() -> list[str]:
    if sys.platform != "win32":
        return []
    import ctypes
    from locale import windows_locale

    return [windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")]


def load(tag: str) -> Language:
    """`tag` is one that `best_match` or `available` gave."""
    if tag in ("en", PSEUDO):
        return ENGLISH if tag == "en" else Pseudo()
    return _read(tag)


def page_catalogue(tag: str, host: bool) -> dict[str, object]:
    """The page's own sentences. A browser may run no formula, so `forms` has each count's form."""
    file = _read(tag)
    texts = {
        english: file.texts[english] if english in file.with_plurals else file.texts[english][0]
        for english, comment in file.comments.items()
        if comment == ON_THE_PAGE or (host and comment == ON_THE_HOSTS_PAGE)
    }
    return {"forms": "".join(str(file.form_of(count)) for count in range(200)), "texts": texts}


@cache
def _read(tag: str) -> PoFile:
    return PoFile(FOLDER / f"{tag}.po")


def _folded(text: str) -> str:
    bare = unicodedata.normalize("NFKD", text.strip().casefold())
    return "".join(char for char in bare if not unicodedata.combining(char)).replace("_", "-")
