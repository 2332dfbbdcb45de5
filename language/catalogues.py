"""Choosing a language from a user's preferences, and loading its translations.

A language is one catalogue file, `po/TAG.po`. The header `X-Names` lists the names that a user may
type for it, starting with its own. A plug-in `NAME.py` may have its own beside it, `NAME.TAG.po`.
"""

import re
import sys
import unicodedata
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import cache
from gettext import c2py
from pathlib import Path
from string import Formatter

from . import ENGLISH, Language

FOLDER = Path(__file__).with_name("po")
# A pseudo-language for testing: English with accents and padding. It shows up text that is not
# marked for translation, and text that will not fit when it is longer.
PSEUDO = "en-XA"
MAX_PREFERENCES = 10
# The comments that mark a catalogue's entry as used by the page, or only by the host's page.
PAGE_COMMENT, HOST_PAGE_COMMENT = "page", "host's page"

_ACCENTED = str.maketrans("aeiouyAEIOUY", "áéíóúýÁÉÍÓÚÝ")
_plug_ins: list[Path] = []


class Catalogue(Language):
    """The translations in one .po file. Entries that are empty or marked fuzzy stay English."""

    def __init__(self, path: Path) -> None:
        import polib  # here, so that a command in English never loads it

        super().__init__()
        self._tag = path.stem
        file = polib.pofile(str(path), encoding="utf-8")
        entries = file.translated_entries()
        # By the English text, or its singular: the translation in each plural form.
        self.texts = {
            entry.msgid: [*entry.msgstr_plural.values()] or [entry.msgstr] for entry in entries
        }
        self.comments = {entry.msgid: entry.comment for entry in entries if entry.comment}
        self.with_plurals = {entry.msgid for entry in entries if entry.msgid_plural}
        formula = re.search(r"plural=([^;]+)", file.metadata.get("Plural-Forms", ""))
        self.plural_form = c2py(formula[1] if formula else "n != 1")

    def gettext(self, message: str) -> str:
        if forms := self.texts.get(message):
            return forms[0]
        return _plug_in_texts(self._tag).get(message, message)

    def ngettext(self, msgid1: str, msgid2: str, n: int) -> str:
        if forms := self.texts.get(msgid1):
            return forms[min(self.plural_form(n), len(forms) - 1)]
        return msgid1 if n == 1 else msgid2


class _PseudoLanguage(Language):
    def gettext(self, message: str) -> str:
        return pseudo_translate(message)

    def ngettext(self, msgid1: str, msgid2: str, n: int) -> str:
        return pseudo_translate(msgid1 if n == 1 else msgid2)


def available() -> dict[str, str]:
    """Return each language's tag, with the name that its speakers use for it."""
    return {tag: names[0] for tag, names in _language_names().items()}


def best_match(preferences: Iterable[str]) -> str | None:
    """Return the tag of the first preference that cardhall has a language for, or None.

    A preference may be a locale, a tag or a name: `es_MX.UTF-8`, `zh-Hans` or `Spanish`.
    """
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
    """Return the tag for a guest's comma-separated preferences. The default is English."""
    return best_match(preferences.split(",", MAX_PREFERENCES)[:MAX_PREFERENCES]) or "en"


def preferred_by_environment(environment: Mapping[str, str]) -> list[str]:
    """Return the preferences that the environment variables give, as gettext reads them.

    Those in LANGUAGE come first, then the first locale that is set. The C locale means English.
    """
    locale = next(filter(None, map(environment.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), "")
    if locale.partition(".")[0] in ("C", "POSIX"):
        return ["en"]
    return [*filter(None, [*environment.get("LANGUAGE", "").split(":"), locale])]


def preferred_by_windows() -> list[str]:
    if sys.platform != "win32":
        return []
    import ctypes

    return locales_of_windows_id(ctypes.windll.kernel32.GetUserDefaultUILanguage())


def locales_of_windows_id(language_id: int) -> list[str]:
    """Python lacks some regions, such as Latin America, so add the language's main region too."""
    from locale import windows_locale

    # The low ten bits are the language, and the others number its regions from 1.
    main_region = language_id & 0x3FF | 1 << 10
    return [
        windows_locale[known] for known in (language_id, main_region) if known in windows_locale
    ]


def load(tag: str) -> Language:
    """Return the language for a tag that `best_match` or `available` gave."""
    if tag in ("en", PSEUDO):
        return ENGLISH if tag == "en" else _PseudoLanguage()
    return _read_catalogue(tag)


def add_plug_in(file: Path) -> None:
    """Use a plug-in's catalogues for the sentences that cardhall's own do not have."""
    _plug_ins.append(file)
    _plug_in_texts.cache_clear()


def plug_in_catalogue(file: Path, tag: str) -> Path:
    return file.with_suffix(f".{tag}.po")


def has_known_fields(english: str, translation: str) -> bool:
    """Return whether a translation can be filled in wherever its English can."""
    with suppress(ValueError):
        known, used = (
            {part[1:] for part in Formatter().parse(text) if part[1] is not None}
            for text in (english, translation)
        )
        return used <= known
    return False


def page_catalogue(tag: str, host: bool) -> dict[str, object]:
    """Return the translations that the page needs, with those of the host's page if `host`.

    A page is not allowed to run the plural formula, so `forms` has its result for each count.
    """
    catalogue = _read_catalogue(tag)
    texts = {
        english: catalogue.texts[english]
        if english in catalogue.with_plurals
        else catalogue.texts[english][0]
        for english, comment in catalogue.comments.items()
        if comment == PAGE_COMMENT or (host and comment == HOST_PAGE_COMMENT)
    }
    return {
        "forms": "".join(str(catalogue.plural_form(count)) for count in range(200)),
        "texts": texts,
    }


def pseudo_translate(template: str) -> str:
    """Accent, pad and bracket a template, leaving its fields as they are."""
    if not re.search("[A-Za-z]", re.sub(r"\{.*?\}", "", template)):
        return template
    words = re.sub(r"\{.*?\}|[^{]+", _add_accents, template)
    return f"⟦{words}{'~' * (len(template) // 10)}⟧"


def _add_accents(part: re.Match[str]) -> str:
    return part[0] if part[0].startswith("{") else part[0].translate(_ACCENTED)


@cache
def _read_catalogue(tag: str) -> Catalogue:
    return Catalogue(FOLDER / f"{tag}.po")


@cache
def _plug_in_texts(tag: str) -> dict[str, str]:
    """A catalogue or an entry that is broken is passed over. `cardhall check` names it."""
    texts: dict[str, str] = {}
    for file in _plug_ins:
        with suppress(OSError, ValueError):
            for english, (text, *_) in Catalogue(plug_in_catalogue(file, tag)).texts.items():
                if has_known_fields(english, text):
                    texts.setdefault(english, text)
    return texts


@cache
def _language_names() -> dict[str, list[str]]:
    """Return each language's names by its tag, reading only the headers of the files."""
    names = {"en": ["English"]}
    for path in sorted(FOLDER.glob("*.po")):
        with path.open(encoding="utf-8") as file:
            header = re.search(r'"X-Names: (.+)\\n"', file.read(2000))
        names[path.stem] = header[1].split(", ") if header else [path.stem]
    return names


def _comparison_key(text: str) -> str:
    decomposed = unicodedata.normalize("NFKD", text.strip().casefold())
    return "".join(char for char in decomposed if not unicodedata.combining(char)).replace("_", "-")
