"""The page in its guest's language, with no English left and nothing cut off."""

import re

import pytest

from cardhall.language.catalogues import PSEUDO
from support import browser_host
from support.browser import DESKTOP, PHONE
from support.browser_checks import assert_no_faults, guest_layout_faults, host_layout_faults
from support.browser_languages import SCRIPTS, sentences_of, use_language
from support.browser_tour import open_hall, tour

NAMES = ("Ann", "Ben", "Cy", "Dee")
PUPILS = ["Ann Kim", "Ben Wu", "Cy Kim", "Dee Wu", "Eve Kim", "Flo Wu", "Gus Kim", "Hal Wu"]
# What people wrote, and codes and commands, which no language changes.
UNTRANSLATED = re.compile(
    r"\b(Ann|Ben|Cy|Dee|Eve|Flo|Gus|Hal|Kim|Wu|Grandma|Robo|Bartholomew|Chidi|Class|[A-Z]{4})\b"
    r"|cardhall( join --room| manage --open)?|The Okafor family's hall|The Friday cup|http://"
)
# The browser words dates, and takes the pseudo-language for English.
DATE = re.compile(r"\b[A-Z][a-z]{2} \d+|\b[AP]M\b")
WORDS = """() => {
    const found = [];
    for (const node of document.querySelectorAll("body *:not(noscript, time, option, .lines *)")) {
        for (const child of node.childNodes) if (child instanceof Text) found.push(child.data);
        for (const name of ["aria-label", "title", "alt", "placeholder"])
            found.push(node.getAttribute(name) ?? "");
    }
    return [...found, document.title];
}"""


def test_babel_finds_each_call_of_t_and_plural():
    for path in SCRIPTS:
        calls = re.findall(r"\b(?:t|plural)\(", path.read_text(encoding="utf-8"))
        assert len(sentences_of(path)) == len(calls), path
    assert sum(len(sentences_of(path)) for path in SCRIPTS) > 100


def english_left(tab):
    for text in tab.page.evaluate(WORDS):
        rest = text
        while "⟦" in rest and (outer := re.sub("⟦[^⟦⟧]*⟧", "", rest)) != rest:
            rest = outer
        if re.search("[A-Za-z]{2}", UNTRANSLATED.sub("", DATE.sub("", rest))):
            yield text


@pytest.mark.long
@pytest.mark.parametrize("tag", [PSEUDO, "es", "zh"])
def test_every_screen_of_a_guest(programs, new_tab, tag):
    hall = open_hall(programs, NAMES)
    tab = new_tab(hall, {**PHONE, "locale": tag})
    use_language(tab, tag)
    checks = [guest_layout_faults, english_left] if tag == PSEUDO else [guest_layout_faults]
    assert_no_faults(tab, tour(tab, programs, hall, NAMES), *checks)


@pytest.mark.long
@pytest.mark.parametrize("tag", [PSEUDO, "es", "zh"])
def test_every_screen_of_the_host(programs, new_hall, new_tab, tag):
    hall = new_hall(seed="a", title="The Okafor family's hall")
    tab = new_tab(hall, {**DESKTOP, "locale": tag})
    use_language(tab, tag)
    checks = [host_layout_faults, english_left] if tag == PSEUDO else [host_layout_faults]
    assert_no_faults(tab, browser_host.tour(tab, programs, hall, PUPILS), *checks)


@pytest.mark.long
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
