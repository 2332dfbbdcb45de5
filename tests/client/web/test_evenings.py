"""An evening in one room, the children's hands, and playing alone."""

import re

import pytest

from support.browser import play_on

pytestmark = pytest.mark.long


def test_the_wins_last_through_a_switch_and_a_watcher_takes_a_seat(hall, programs, new_tab):
    ann, ben = new_tab(hall).come_in("Ann"), programs.client(hall, "Ben")
    ann.make_room("24 Points", **{"Kind of game": re.compile("young children"), "Rounds": "3"})
    assert ann.room["options"]["operations"] == "add-subtract"
    ben.ok("join", room=ann.room["room"])
    ann.press("Start")
    play_on([ann, ben], lambda state: state["view"]["cards"])
    ann.sees(".hand-value", "+ and − are enough")
    cy = new_tab(hall).come_in("Cy", ann.room["room"])
    cy.press("Watch")
    play_on([ann, ben])
    ben.ok("leave")
    cy.press("Take a seat")
    ann.press("Change")
    ann.choose("Game", "Quick Match")
    ann.choose("First turn", "Goes round")
    ann.press("Save")
    cy.sees("h1", "Quick Match")
    cy.sees(".tally li", re.compile(r"1\s*Ann"))
    ann.press("Start")
    cy.sees(".prompt", "Your turn")
    ann.sees(".prompt", "Cy is to move")


def test_a_best_is_announced_and_listed(new_hall, new_tab):
    tab = new_tab(new_hall()).come_in("Ann")
    tab.make_room("24 Points")
    tab.press("Start")
    play_on([tab])
    tab.sees(".result p.won", "364")
    tab.press("Leave")
    tab.press("Personal bests")
    tab.sees(".rows li", re.compile(r"Easy.*Fastest.*364"))


def test_the_days_line_is_copied_outside_a_secure_context(hall, new_tab):
    tab = new_tab(hall).come_in("Ann")
    tab.press("Today's hands")
    tab.press("Play now")
    play_on([tab])
    tab.sees(".day", "1 day in a row")
    tab.press("Copy")
    tab.sees("#notices", "Copied")
    tab.press("Chat")
    tab.field("Your message").press("Control+v")
    assert "🟩" * 5 in tab.page.get_by_label("Your message").input_value()
