"""Choosing a game in the lobby, filling a table with bots, and a match with a head start."""

import re

import pytest

from support.browser import offer, play_on
from support.browser_checks import guest_layout_faults


def test_the_lobby_says_whom_each_game_suits_and_one_tap_plays_alone(hall, new_tab):
    tab = new_tab(hall).come_in("Ann")
    titles = tab.page.locator(".game-offer h2").all_inner_texts()
    assert titles[:3] == ["Quick Match", "24 Points", "Go Fish"]
    tab.sees(offer("Go Fish"), re.compile(r"Age 4\+.*10 min.*2–6 players"))
    assert [*guest_layout_faults(tab)] == []
    tab.press("Play alone", offer("Go Fish"))
    tab.sees(".table")
    assert (len(tab.room["seats"]), tab.room["rotate"], tab.state["clock"]) == (2, True, None)


@pytest.mark.long
def test_starting_hearts_fills_the_seats_and_a_switch_keeps_its_value(hall, programs, new_tab):
    tab, ben = new_tab(hall).come_in("Ann"), programs.client(hall, "Ben")
    tab.press("Play now", offer("Hearts"))
    tab.sees(".rows li", "Waiting for 3 players")
    tab.press("Change")
    tab.choose("Passing", "Off")
    tab.press("Save")
    tab.sees(".settings", re.compile(r"Passing\s*Off"))
    tab.press("Change")
    tab.press("Save")
    tab.press("Start with bots")
    ben.ok("join", room=tab.room["room"])
    tab.press("Start")
    tab.sees(".table")
    assert [seat["bot"] for seat in tab.room["seats"]] == [False, False, True, True]
    assert tab.room["options"]["passing"] is False


@pytest.mark.long
def test_a_child_with_a_head_start_wins_two_matches_at_a_table_of_eight(hall, programs, new_tab):
    mum = new_tab(hall).come_in("Mum")
    mum.make_room("24 Points", Match="2", Seats="8", Rounds="3")
    kid = new_tab(hall).come_in("Kid", mum.room["room"])
    others = [programs.client(hall, f"Grandparent {number}") for number in range(6)]
    for other in others:
        other.ok("join", room=mum.room["room"])
    mum.press("Head start")
    mum.choose("Kid", "60")
    mum.press("Save")
    kid.sees(".rows small", "60 s head start")
    for label in "Start", "Next game", "New match", "Next game":
        mum.press(label)
        kid.sees(".draw")
        play_on([kid, mum, *others], lambda state: state["view"]["cards"])
        mum.sees(".prompt", "Head start for Kid")
        assert mum.page.locator(".table [data-card]:visible").count() == 0
        if label == "Start":
            assert [*guest_layout_faults(mum), *guest_layout_faults(kid)] == []
        play_on([kid, mum, *others])
    kid.sees(".result h2", "You win the match!")
    mum.sees(".result", re.compile(r"Kid wins the match!\s*2\s*Kid"))


@pytest.mark.long
def test_open_rooms_come_before_the_games_but_do_not_bury_them(hall, programs, new_tab):
    tab = new_tab(hall).come_in("Ann")
    for number in range(5):
        programs.client(hall, f"Owner {number}").ok("create", game="gin-rummy")
    tab.sees(".rows button", "All 5 rooms")
    assert tab.button("Join").count() == 3
    assert (
        tab.button("Join").last.bounding_box()["y"] < tab.page.locator(".games").bounding_box()["y"]
    )
    tab.press("All 5 rooms")
    assert tab.button("Join").count() == 5
