"""The page in its guest's language, with no English left and nothing cut off."""

import re
from pathlib import Path

import pytest
from babel.messages.extract import extract_from_file

from cardhall.language.pseudo import disguised
from support.browser import PHONE
from support.browser_tour import MISFITS, PHONE_SIZES, open_hall, tour

WEB = Path(__file__).parents[3] / "client" / "web"
SCRIPTS = [path for path in sorted(WEB.rglob("*.js")) if path.name != "language.js"]
NAMES = ("Ann", "Ben", "Cy", "Dee")
# What people wrote, and codes, which no language changes.
UNTRANSLATED = re.compile(
    r"\b(Ann|Ben|Cy|Dee|Grandma|Robo|Bartholomew|Chidi|Class|[A-Z]{4})\b"
    r"|cardhall|The Okafor family's hall"
)
WORDS = """() => {
    const found = [];
    for (const node of document.querySelectorAll("body *:not(noscript, time, option, .lines *)")) {
        for (const child of node.childNodes) if (child instanceof Text) found.push(child.data);
        for (const name of ["aria-label", "title", "alt", "placeholder"])
            found.push(node.getAttribute(name) ?? "");
    }
    return [...found, document.title];
}"""


def sentences_of(path):
    found = extract_from_file("javascript", path, {"t": None, "plural": (1, 2)})
    return [message for _, message, *_ in found]


def test_babel_finds_each_call_of_t_and_plural():
    for path in SCRIPTS:
        calls = re.findall(r"\b(?:t|plural)\(", path.read_text(encoding="utf-8"))
        assert len(sentences_of(path)) == len(calls), path
    assert sum(len(sentences_of(path)) for path in SCRIPTS) > 100


def speak_pseudo(device):
    """The hall has that language for its own messages, and serves no catalogue of it."""
    texts = {}
    for message in (message for path in SCRIPTS for message in sentences_of(path)):
        if isinstance(message, str):
            texts[message] = disguised(message)
        else:
            texts[message[0]] = [*map(disguised, message)]
    catalogue = {"forms": "10" + "1" * 198, "texts": texts}
    names = {"en": "English", "en-XA": "Pseudo"}
    device.route("**/languages.json", lambda route: route.fulfill(json=names))
    device.route("**/languages/en-XA.json", lambda route: route.fulfill(json=catalogue))


def in_disguise(english, whole=False):
    if not english:
        return english
    if isinstance(english, re.Pattern):
        return re.compile("^" + in_disguise(english.pattern.removeprefix("^")).pattern)
    accented = [disguised(letter).strip("⟦⟧") for letter in english]
    letters = [f"[{re.escape(a)}{re.escape(b)}]" for a, b in zip(english, accented, strict=True)]
    pattern = "[⟦~⟧]*".join(["", *letters, ""])
    return re.compile(f"^{pattern}$" if whole else pattern)


def english_in(text):
    while "⟦" in text and (outer := re.sub("⟦[^⟦⟧]*⟧", "", text)) != text:
        text = outer
    return re.search("[A-Za-z]{2}", UNTRANSLATED.sub("", text))


@pytest.mark.long
def test_every_screen_in_the_pseudo_language(programs, new_tab):
    hall = open_hall(programs, NAMES)
    tab = new_tab(hall, {**PHONE, "locale": "en-XA"})
    speak_pseudo(tab.page.context)
    tab.reads = in_disguise
    faults = []
    for screen in tour(tab, programs, hall, NAMES):
        faults += [f"{screen}: {text}" for text in tab.page.evaluate(WORDS) if english_in(text)]
        for width, height in PHONE_SIZES:
            tab.page.set_viewport_size({"width": width, "height": height})
            faults += [f"{screen}, {width} wide: {each}" for each in tab.page.evaluate(MISFITS)]
        tab.page.set_viewport_size(PHONE["viewport"])
    assert not faults, "\n".join(faults)


def test_the_language_is_the_browsers_until_another_is_chosen(hall, new_tab):
    tab = new_tab(hall, {**PHONE, "locale": "es-MX"}).open()
    tab.sees('html[lang="es"] select')
    tab.page.get_by_role("combobox").select_option(label="简体中文")
    tab.sees('html[lang="zh"] select')
    later = new_tab(hall, beside=tab)
    tab.page.close()
    later.open().page.locator("input").first.fill("安")
    later.tap(".primary")
    later.sees('html[lang="zh"] .lobby')
    assert [frame["language"] for frame in later.heard if "token" in frame] == ["zh"]
