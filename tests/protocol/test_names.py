"""Names that look alike are one name, and real names that differ stay apart."""

from unicodedata import normalize

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardhall.protocol.errors import BadRequest
from cardhall.protocol.text import check_name, check_new_name, lookalike_key, name_key, search_key

# The default alphabet of `st.text`, without the seconds that Hypothesis takes to work it out.
CHARACTERS = st.characters(exclude_categories=["Cs"])

REAL = [
    *["Ann", "Anne", "Amie", "Arnie", "Ian", "Lan", "Ila", "Lia", "René", "Rene", "Sıla", "Sila"],
    *["Þór", "Pór", "Łukasz", "Lukasz", "Søren", "Soren", "Nguyễn", "Nguyên", "Bot 1", "Bot l"],
    *["Анна", "Anna", "Инна", "Нина", "Nina", "Вера", "Vera", "Άννα", "Νίκος", "Ζωή"],
    *["राम", "रमा", "रीमा", "लक्ष्मी", "சிவா", "சிவ", "শ্রেয়া", "น้ำ", "นำ", "བསྒྲུབས", "ကျော်"],
    *["עידו", "עידן", "שָׂרָה", "علي", "علا", "حسن", "حسين", "ثريا", "پريا", "علی\u200cرضا"],
    *["王士", "王土", "李未", "李末", "はな", "ばな", "ハナ", "민준", "민주", "각가", "가까"],
    *["Գարիկ", "Զարիկ", "സിത", "സീത"],
    *["👍", "👍🏽", "🇩🇪", "🇩🇰", "DE", "👩‍👩‍👧", "❤️"],
]


def test_real_names_are_welcome_unchanged_and_stay_apart():
    assert [check_new_name(name) for name in REAL] == REAL
    assert len({*map(lookalike_key, REAL)}) == len(REAL)


@pytest.mark.parametrize(
    ("name", "twin"),
    [
        *(("Ann", f"An{unseen}n") for unseen in "\ufe0f\u3164\u034f\u200c\u115f\U000e0100\uffa0"),
        ("Ann", "Ann\u2800"),
        ("Ann Lee", "Ann\u2800\u00a0Lee"),
        ("Ann", "\u0410nn"),
        ("Ann", "\u0391NN"),
        ("Ann", "𝐀𝐧𝐧"),
        ("Robo", "R\u043eb\u03bf"),
        ("Bob", "\u0412ob"),
        ("Nick", "\u039dick"),
        ("Eva", "E\u03bda"),
        ("Ian", "\u0406an"),
        ("Ian", "\u0399an"),
        ("Dana", "D\u0251na"),
        ("Zoë", "Zo\u0451"),
        ("René", "Rene\u200b\u0301"),
        ("O'Neil", "O’Neil"),
        ("Ann-Li", "Ann\u2010Li"),
        ("Сора", "Copa"),
        ("エミ", "工ミ"),
        ("كريم", "کریم"),
        ("❤", "❤️"),
    ],
    ids=ascii,
)
def test_names_that_look_alike_are_one(name, twin):
    assert lookalike_key(name) == lookalike_key(twin)


@given(st.text(CHARACTERS, max_size=6))
def test_names_with_one_key_are_alike(name):
    for twin in (name.upper(), name.lower(), f" {name}\u200b"):
        assert name_key(twin) != name_key(name) or lookalike_key(twin) == lookalike_key(name)


@pytest.mark.parametrize(
    "name", ["\u3164", "\u2800", "\ufe0f", "\u115f\u1160", "\u0301", "Z" + "\u0351\u034f" * 8]
)
def test_a_blank_name_or_a_heap_of_accents_can_come_back_but_not_be_new(name):
    assert check_name(name) == name
    with pytest.raises(BadRequest, match=r"can be seen|so many accents"):
        check_new_name(name)


def test_keys_are_those_under_which_games_and_tokens_are_stored():
    names = ["İpek", "Ann\ufe0f", "\u3164", "علی\u200cرضا", "\u0410NN  Ｌee"]
    assert [*map(name_key, names)] == [
        "i\u0307pek",
        "ann\ufe0f",
        "\u1160",
        "علیرضا",
        "\u0430nn lee",
    ]


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("İpek", "ipek"),
        ("İpek", "IPEK"),
        ("Işık", "IŞIK"),
        ("Νίκος", "ΝΙΚΟΣ"),
        ("Ann\ufe0f", "ann"),
    ],
)
def test_a_name_is_found_in_any_capitals(name, typed):
    assert search_key(name) == search_key(typed)


def test_a_search_keeps_real_names_apart():
    assert len({*map(search_key, REAL)}) == len(REAL) - 1  # Sıla and Sila are both SILA


@pytest.mark.parametrize("cluster", ["क्षि", "👍🏽", "🇩🇪", "q\u0323\u0307"])
def test_a_name_is_measured_in_clusters(cluster):
    assert check_new_name(cluster * 24) == cluster * 24
    with pytest.raises(BadRequest, match="1 to 24"):
        check_name(cluster * 25)


def test_a_name_that_had_24_characters_once_composed_still_comes_back():
    longest = normalize("NFD", "ᾂ" * 24)
    assert len(longest) == 96
    assert check_name(longest) == longest
