"""Running a test that names buttons and texts in English on a page in another language."""

import re
from functools import cache, partial

import polib
from babel.messages.extract import extract_from_file

from cardhall import language
from cardhall.classroom.meet_form import describe_settings
from cardhall.language.catalogues import FOLDER, PSEUDO, load, pseudo_translate
from support.commands import PAGE

SCRIPTS = [path for path in sorted(PAGE.rglob("*.js")) if path.name != "language.js"]
FIELD = re.compile(r"\{\w+\}")


def use_language(tab, tag):
    """Make the tab look for its texts in this language, which must be its device's locale."""
    if tag == PSEUDO:
        _serve_pseudo(tab.page.context)
        tab.reads = _in_disguise
    elif tag != "en":
        tab.reads = partial(_translated, tag)


@cache
def sentences_of(path):
    found = extract_from_file("javascript", path, {"t": None, "plural": (1, 2)})
    return [message for _, message, *_ in found]


@cache
def translations(tag):
    """Each English template with its translation; a plural has a pair for each of its forms."""
    pairs = []
    for entry in polib.pofile(FOLDER / f"{tag}.po"):
        for english in filter(None, (entry.msgid, entry.msgid_plural)):
            pairs += [(english, text) for text in entry.msgstr_plural.values() or [entry.msgstr]]
    return pairs


def _translated(tag, english, whole=False):
    """Matches the text itself, and any sentence that holds it in English, with the same numbers."""
    if not english:
        return english
    if isinstance(english, re.Pattern):
        return re.compile("^" + _translated(tag, english.pattern.removeprefix("^")).pattern)
    words = re.sub(r"\d+\w*", "", english).strip()
    found = [re.escape(english)]
    for template, text in translations(tag):
        bare = FIELD.sub("", template).strip()
        if template == english or (words and not whole and words in bare):
            found.append(".*".join(map(re.escape, FIELD.split(text))))
    pattern = "(?:{})".format("|".join(found).replace("/", r"\/"))
    numbers = "".join(f"(?=.*{number})" for number in re.findall(r"\d+", english))
    return re.compile(f"^{pattern}$" if whole else f"{numbers}.*{pattern}" if numbers else pattern)


def _serve_pseudo(device):
    """The hall has that language for its own messages, and serves no catalogue of it."""
    texts = {}
    for message in (message for path in SCRIPTS for message in sentences_of(path)):
        if isinstance(message, str):
            texts[message] = pseudo_translate(message)
        else:
            texts[message[0]] = [*map(pseudo_translate, message)]
    catalogue = {"forms": "10" + "1" * 198, "texts": texts}
    names = {"en": "English", PSEUDO: "Pseudo"}
    device.route("**/languages.json", lambda route: route.fulfill(json=names))
    device.route(f"**/languages/{PSEUDO}.json", lambda route: route.fulfill(json=catalogue))
    with language.use_language(load(PSEUDO)):
        forms = describe_settings()
    device.route(f"**/meet-forms/{PSEUDO}.json", lambda route: route.fulfill(json=forms))


def _in_disguise(english, whole=False):
    if not english:
        return english
    if isinstance(english, re.Pattern):
        return re.compile("^" + _in_disguise(english.pattern.removeprefix("^")).pattern)
    accented = [pseudo_translate(letter).strip("⟦⟧") for letter in english]
    letters = [f"[{re.escape(a)}{re.escape(b)}]" for a, b in zip(english, accented, strict=True)]
    pattern = "[⟦~⟧]*".join(["", *letters, ""])
    return re.compile(f"^{pattern}$" if whole else pattern)
