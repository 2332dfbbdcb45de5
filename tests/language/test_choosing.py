"""Which language someone means, and what the page is given of it."""

import json

import pytest

from cardhall.language import catalogues, tr, use_language
from cardhall.language.catalogues import best_match, load, preferred_by_environment
from cardhall.server.transport.site import Page

POLISH = """
msgid ""
msgstr ""
"Content-Type: text/plain; charset=UTF-8\\n"
"Plural-Forms: nplurals=3; plural=(n==1 ? 0 : n%10>=2 && n%10<=4 && (n%100<12 || n%100>14) ? 1 : 2);\\n"
"X-Names: Polski, Polish\\n"

msgid "Your turn"
msgstr "Twój ruch"

#. page
msgid "{count} card"
msgid_plural "{count} cards"
msgstr[0] "{count} karta"
msgstr[1] "{count} karty"
msgstr[2] "{count} kart"
"""  # noqa: E501


@pytest.mark.parametrize(
    ("wishes", "tag"),
    [
        *(
            ([wish], "es")
            for wish in ("es", "es_MX.UTF-8", "ES-419", " Español", "espanol", "spanish")
        ),
        *(([wish], "zh") for wish in ("zh_CN.utf8", "zh-Hans-SG", "中文", "Chinese")),
        (["fr-CA", "es;q=0.8", "en"], "es"),
        (["en-GB", "es"], "en"),
        (["fr", "", "../es"], None),
    ],
)
def test_a_wish_is_read_however_it_is_written(wishes, tag):
    assert best_match(wishes) == tag


@pytest.mark.parametrize(
    ("environment", "tag"),
    [
        ({"LANG": "es_ES.UTF-8"}, "es"),
        ({"LANG": "es_ES.UTF-8", "LC_ALL": "zh_CN.UTF-8"}, "zh"),
        ({"LANG": "fr_FR.UTF-8", "LANGUAGE": "fr:es"}, "es"),
        ({"LANG": "C.UTF-8", "LANGUAGE": "es"}, "en"),
        ({}, None),
    ],
)
def test_the_systems_language_is_read_as_gettext_reads_it(environment, tag):
    assert best_match(preferred_by_environment(environment)) == tag


@pytest.fixture
def with_polish(tmp_path, monkeypatch):
    (tmp_path / "pl.po").write_text(POLISH, "utf-8")
    monkeypatch.setattr(catalogues, "FOLDER", tmp_path)
    catalogues._language_names.cache_clear()
    yield
    catalogues._language_names.cache_clear()


def test_one_file_adds_a_language_to_the_terminal_and_the_page(with_polish, tmp_path):
    with use_language(load(best_match(["Polish"]))):
        assert (tr("Your turn"), tr("Not in the file")) == ("Twój ruch", "Not in the file")
    (tmp_path / "index.html").touch()
    page = Page(tmp_path)
    assert json.loads(page.files["languages.json"].body) == {"en": "English", "pl": "Polski"}
    polish = json.loads(page.files["languages/pl.json"].body)
    (cards,) = polish["texts"].values()
    assert [cards[int(polish["forms"][n])] for n in (1, 22, 112)] == [
        "{count} karta",
        "{count} karty",
        "{count} kart",
    ]


@pytest.mark.parametrize(
    ("language_id", "tag"),
    [
        (0x580A, "es"),
        (0x5C0A, "es"),
        (0x080A, "es"),
        (0x7804, "zh"),
        (0x4C09, "en"),
        (0x1000, None),
    ],
)
def test_a_region_of_windows_that_python_lacks_goes_by_its_language(language_id, tag):
    assert best_match(catalogues.locales_of_windows_id(language_id)) == tag
