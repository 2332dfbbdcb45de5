"""A class's names, in short and as children type them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardhall.engine.game import Refused
from cardhall.protocol.text import check_new_name, lookalike_key
from cardhall.server.meets.roster import find, make_roster


@pytest.mark.parametrize(
    ("typed", "shorts"),
    [
        ([" Ann\u00a0 Kim ", "", "Li, Ben"], ["Ann K.", "Ben L."]),
        (["Ann Kim", "Ann Kimball", "Ann Ott"], ["Ann Kim", "Ann Kimb.", "Ann O."]),
        (["Ann Kim", "ANN KIM", "Ann"], ["Ann K.", "Ann K. 2", "Ann"]),
        (["Ann Marie Kim", "Ann Zoe Kim"], ["Ann M. K.", "Ann Z. K."]),
        (["王小明", "राम शर्मा"], ["王小明", "राम श."]),
    ],
)
def test_names_are_as_short_as_tells_them_apart(typed, shorts):
    assert [entry.short.lower() for entry in make_roster(typed)] == [*map(str.lower, shorts)]


def test_two_of_one_name_are_told_apart():
    names = [entry.name for entry in make_roster(["Ann Kim", "Ann Kim (2)", "Kim, Ann"])]
    assert names == ["Ann Kim", "Ann Kim (2)", "Ann Kim (3)"]


@pytest.mark.parametrize(
    ("typed", "index"),
    [("jose garcia", 0), ("JOSÉ", 0), ("josé g", 0), ("Ann Ott", 2), ("Ann", None), (".", None)],
)
def test_a_name_is_found_as_it_is_typed_if_it_fits_only_one(typed, index):
    assert find(make_roster(["José García", "Ann Kim", "Ann Ott"]), typed) == index


def test_a_name_that_two_could_mean_is_neither():
    assert find(make_roster(["Ann Kim", "Ann Kim"]), "Ann Kim") is None


WORDS = st.sampled_from(["Ann", "Änn", "K", "K.", "Kim", "2", "(2)", ",", "x" * 30, "王", "\u200b"])


@given(st.lists(st.lists(WORDS, max_size=3).map(" ".join), max_size=8))
def test_every_entry_can_be_picked_by_a_name_of_its_own(typed):
    try:
        roster = make_roster(typed)
    except Refused as refusal:
        assert refusal.code == "bad_option"
        return
    assert len({lookalike_key(entry.name) for entry in roster}) == len(roster)
    assert [find(roster, check_new_name(entry.short)) for entry in roster] == [*range(len(roster))]
