"""The host's page by keyboard alone: the focus can be seen, and outlasts each new board."""

import pytest

from support.browser import DESKTOP
from support.browser_checks import focus_faults
from support.browser_host import (
    CLASS,
    code_of,
    host_of,
    miss,
    open_as_host,
    seat,
    solve,
    store_class,
)

pytestmark = pytest.mark.long


def walk_to(tab, text, key="Tab"):
    """Press a key until a control with this text has the focus, which must then show."""
    name = "(node => node.ariaLabel ?? node.textContent)(document.activeElement)"
    for _ in range(60):
        tab.page.keyboard.press(key)
        if tab.page.evaluate("document.activeElement === document.body"):
            continue  # the browser's own bar
        if tab.page.evaluate(name).startswith(text):
            return assert_focus_on(tab, text)
    raise AssertionError(f"{key} never reaches {text}")


def assert_focus_on(tab, text):
    tab.sees(":focus", text)
    assert [*focus_faults(tab)] == []


def test_a_lesson_from_its_form_to_its_marks(programs, hall, new_tab):
    tab, host = new_tab(hall, DESKTOP), host_of(programs, hall)
    keys = tab.page.keyboard
    open_as_host(tab, host)
    walk_to(tab, "Run a lesson")
    keys.press("Enter")
    tab.sees("[list=classes]:focus")
    keys.type("5b\n")
    code = code_of(tab)
    pupils = seat(programs, hall, code, CLASS)
    walk_to(tab, "Start")
    keys.press("Enter")
    assert_focus_on(tab, "Pause")
    walk_to(tab, "Teacher's board")
    keys.press("Enter")
    tab.sees("tbody .row")

    walk_to(tab, "Zoe")
    walk_to(tab, "Ben", "Shift+Tab")  # up to the heading that stays in place
    walk_to(tab, "Wen")
    solve(pupils[-2])
    miss(pupils[-2], 3)
    tab.sees("tr.stuck")
    assert_focus_on(tab, "Wen")

    walk_to(tab, "Lock", "Shift+Tab")
    keys.press("Enter")
    assert_focus_on(tab, "Unlock")
    for name in "Late", "Later":
        programs.client(hall, name).refused("join", room=code)
    tab.sees(".knocks", "Later")
    walk_to(tab, "Let in")
    keys.press("Enter")
    tab.sees("tbody", "Late")
    assert_focus_on(tab, "Let in")
    keys.press("Enter")
    tab.sees("tbody", "Later")
    assert [*focus_faults(tab)] == []

    walk_to(tab, "End")
    keys.press("Enter")
    tab.sees("dialog :focus", "End")
    keys.press("Enter")
    assert_focus_on(tab, "Report")
    keys.press("Enter")
    tab.sees(".report")
    walk_to(tab, "Download for Excel")
    with tab.page.expect_download():
        keys.press("Enter")
    walk_to(tab, "Zoe")


def test_a_class_from_its_pupils_to_a_lesson_with_levels(programs, hall, new_tab):
    tab, host = new_tab(hall, DESKTOP), host_of(programs, hall)
    keys = tab.page.keyboard
    store_class(host, "5b", CLASS)
    open_as_host(tab, host, landing=".class-row")

    def press(text, key="Tab"):
        walk_to(tab, text, key)
        keys.press("Enter")

    def tab_to(selector):
        tab.until(lambda: keys.press("Tab") or tab.page.locator(f"{selector}:focus").count())
        assert [*focus_faults(tab)] == []

    press("5b")
    tab.sees(".pupils li")
    walk_to(tab, "Quinn")
    tab_to("[type=radio]")
    keys.press("ArrowLeft")
    tab.sees(".suggestions", "Level 1: 1")
    assert [*focus_faults(tab)] == []
    press("Quinn", "Shift+Tab")
    press("Rename")
    keys.type("Aaron\n")
    assert_focus_on(tab, "Aaron Taylor")
    keys.press("Enter")
    press("Retire")
    tab.sees("h2", "Retired")
    assert_focus_on(tab, "Amara")

    press("Next lesson", "Shift+Tab")
    assert_focus_on(tab, "Open the lesson")
    press("Hands, levels", "Shift+Tab")
    tab_to(".levels-choice input")
    keys.press("ArrowRight")
    press("Show the hands")
    tab.sees(".values")
    assert_focus_on(tab, "Hide the hands")
    tab_to("select")
    tab_to('[aria-label="Swap hand 9"]')
    ninth = tab.page.locator(".values").nth(8)
    before = ninth.inner_text()
    keys.press("Enter")
    tab.until(lambda: ninth.inner_text() != before)
    tab.sees('[aria-label="Swap hand 9"]:focus')
    press("Open the lesson")
    assert len(host.ok("board", meet=code_of(tab))["info"]["levels"]) == 2
