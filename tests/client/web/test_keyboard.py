"""By keyboard alone, the focus can always be seen, and is on the next thing to do."""

import re

import pytest

from cardhall.engine.cards import card_values
from support.browser import DESKTOP, best_move, play_on, steps_to_24
from support.browser_checks import focus_faults
from support.browser_tour import open_hall, tour

SMALL_WINDOW = {"viewport": {"width": 640, "height": 400}}  # a laptop, at twice the size


def assert_focus_on(tab, selector, text=""):
    tab.sees(f"{selector}:focus", text)
    assert [*focus_faults(tab)] == []


def tab_to(tab, name):
    """Walk with Tab to the control that has this name, and press Enter."""
    control = tab.button(name).first
    control.wait_for()
    for _ in range(40):
        if control.evaluate("control => control === document.activeElement"):
            return tab.page.keyboard.press("Enter")
        tab.page.keyboard.press("Tab")
    raise AssertionError(f"Tab never reaches {name}")


def come_in_by_keyboard(tab, path=""):
    tab.open(path).sees(".splash input")
    tab.page.keyboard.type("Ann\n")


def cards_in(tab, within):
    return tab.page.locator(f"{within} .card").evaluate_all("all => all.map(c => c.dataset.card)")


def start_quick_match(tab, ben):
    come_in_by_keyboard(tab)
    tab_to(tab, "Play now")
    tab.sees("footer :focus", "Start with bots")
    ben.ok("join", room=tab.room["room"])
    tab.sees("footer :focus", re.compile("^Start$"))
    tab.page.keyboard.press("Enter")


def test_a_turn_of_quick_match_by_enter_alone(hall, programs, new_tab):
    tab, ben = new_tab(hall, SMALL_WINDOW), programs.client(hall, "Ben")
    start_quick_match(tab, ben)
    assert_focus_on(tab, ".pile")
    tab.page.keyboard.press("Enter")
    tab.sees(".newest:focus")
    tab.page.keyboard.press("Enter")
    tab.sees(".pile[aria-disabled=true]:focus")
    tab.page.reload()
    tab.sees(".pile:focus")


@pytest.mark.long
def test_the_check_finds_a_focus_that_is_lost_covered_or_faint(hall, new_tab):
    tab = new_tab(hall, SMALL_WINDOW).come_in("Ann")
    tab.make_room("Quick Match")
    tab.page.evaluate("document.activeElement.blur()")
    assert "lost" in next(focus_faults(tab))
    tab.page.keyboard.press("Shift")
    change = tab.button("Change")
    change.focus()
    assert [*focus_faults(tab)] == []
    change.evaluate("node => node.style.setProperty('--ring', 'var(--line)')")
    assert "no ring" in next(focus_faults(tab))
    change.evaluate("node => scrollBy(0, node.getBoundingClientRect().bottom - innerHeight)")
    assert "covered" in next(focus_faults(tab))


@pytest.mark.long
def test_quick_match_and_its_replay(hall, programs, new_tab):
    tab, ben = new_tab(hall, DESKTOP), programs.client(hall, "Ben")
    keys = tab.page.keyboard
    start_quick_match(tab, ben)
    while not (state := tab.state)["result"]:
        action = state["prompt"] and best_move(state)
        by_letter = state["view"]["turns"] % 4 == 2
        if not action:
            assert_focus_on(tab, ".pile")
            ben.until(lambda: ben.ok("ping") and ben.state["prompt"])
            ben.move()
        elif action["type"] != "discard":
            assert_focus_on(tab, ".pile")
            if {"type": "take"} in state["legal"]:
                keys.press("ArrowRight")
                assert_focus_on(tab, ".discards")
                if action["type"] == "draw":
                    keys.press("ArrowLeft")
            keys.press(action["type"][0] if by_letter else "Enter")
        else:
            assert_focus_on(tab, ".newest")
            shown = cards_in(tab, ".hand")
            place = shown.index(action["card"])
            arrows = ["ArrowRight"] * ((place - shown.index(state["view"]["hand"][-1])) % 6)
            for key in [str(place + 1)] if by_letter else [*arrows, "Enter"]:
                keys.press(key)
        tab.until(lambda state=state: tab.state is not state)
        if action and action["type"] == "discard":
            assert tab.state["view"]["discards"][-1] == action["card"]
            tab.sees("#spoken", re.compile(r"You discarded the \w+ of \w+s"))
    assert_focus_on(tab, "footer button", "Rematch")
    hands = tab.state["result"]["hands"]

    keys.press("Escape")
    tab_to(tab, "Leave")
    assert_focus_on(tab, ".lobby h1")
    tab_to(tab, "History")
    tab_to(tab, re.compile("wins"))
    tab.sees(".prompt", "The deal")
    assert_focus_on(tab, '[aria-label="Step on"]')
    keys.press("ArrowRight")
    tab.sees(".prompt", "Ann drew the")
    tab.page.get_by_role("slider").press("End")
    tab.sees(".prompt", "wins")
    shown = cards_in(tab, ".seat")
    assert [set(shown[:5]), set(shown[5:])] == [set(hand) for hand in hands]


@pytest.mark.long
def test_twenty_four(hall, programs, new_tab):
    tab, ben = new_tab(hall, DESKTOP), programs.client(hall, "Ben")
    keys = tab.page.keyboard
    come_in_by_keyboard(tab, ben.ok("create", game="24", options={"rounds": 3})["room"])
    tab.sees(".waiting")
    ben.ok("leave")
    for next_thing in "footer button", ".draw":
        assert_focus_on(tab, next_thing)
        keys.press("Enter")
    assert_focus_on(tab, ".tile")
    for first, sign, second in steps_to_24(card_values(tab.state["view"]["cards"])):
        places = [f".tile:nth-child({first + 1})", f".sign:nth-child({'+-*/'.index(sign) + 1})"]
        for control in [*places, f".tile:nth-child({second + 1})"]:
            while not tab.page.locator(f"{control}:focus").count():
                keys.press("Tab")
            assert_focus_on(tab, control)
            if not tab.page.locator(f"{control}[aria-pressed=true]").count():
                keys.press("Space")
    assert_focus_on(tab, ".draw")
    keys.press("Enter")
    assert_focus_on(tab, ".tile")
    a, b, c, d = card_values(tab.state["view"]["cards"])
    keys.type(f"{a} x {b}\n")
    tab.sees(".merged", f"{a} × {b}")
    keys.press("Control+z")
    keys.type(f"{a}-{b}-{c}-{d}\n")
    tab.sees(".bubble", "not 24")
    assert tab.page.locator(".merged").count() == 0
    keys.press("F2")
    tab.sees(".bubble", re.compile("aim for", re.I))
    keys.press("Control+a")
    keys.type(best_move(tab.state)["text"] + "\n")
    tab.sees(".recap", f"You take {a + b + c + d}!")
    keys.press("Enter")
    assert_focus_on(tab, "input")
    keys.press("F3")
    assert_focus_on(tab, "dialog .primary")
    keys.press("Enter")
    assert_focus_on(tab, "footer button", "Rematch")
    keys.press("r")
    assert_focus_on(tab, ".draw")


@pytest.mark.long
def test_an_answer_that_comes_too_late_starts_no_rematch(hall, programs, new_tab):
    tab, ben = new_tab(hall, DESKTOP).come_in("Ann"), programs.client(hall, "Ben")
    tab.make_room("24 Points", Rounds="3")
    ben.ok("join", room=tab.room["room"])
    tab.press("Start")
    tab.sees(".draw")
    play_on([tab, ben], lambda state: state["view"]["round"] == 3)
    tab.page.keyboard.type("1+2")
    ben.ok("ping")
    ben.answer()
    assert_focus_on(tab, ".waiting h1")
    tab.page.keyboard.type("+3\nv")
    tab.sees("dialog", "Review")
    assert tab.room["status"] == "over"


@pytest.mark.long
def test_the_focus_outlasts_the_row_that_it_is_in(hall, programs, new_tab):
    tab, ben, cy = new_tab(hall, DESKTOP), *(programs.client(hall, name) for name in ("Ben", "Cy"))
    code = ben.ok("create", game="24")["room"]
    come_in_by_keyboard(tab)
    tab.button("Join").focus()
    cy.ok("join", room=code)
    tab.sees(".rows li", "Cy")
    assert_focus_on(tab, ".rows button", "Join")
    tab.page.keyboard.press("Enter")
    tab.sees(".waiting")
    ben.ok("leave")
    tab.until(lambda: len(tab.room["seats"]) == 2)
    cy.ok("leave")
    tab_to(tab, "Add a bot")
    tab_to(tab, "Add")
    assert_focus_on(tab, "button")
    tab_to(tab, re.compile("^Remove"))
    assert_focus_on(tab, ".rows button", "Add a bot")


@pytest.mark.long
def test_every_stop_of_tab_on_every_screen(programs, new_tab):
    hall = open_hall(programs)
    tab, faults, looked_at = new_tab(hall, SMALL_WINDOW), [], set()
    for screen in tour(tab, programs, hall):
        stops = []
        while (stop := press_tab(tab)) not in stops:
            stops.append(stop)
            if stop and stop[1] not in looked_at:
                looked_at.add(stop[1])
                faults += [f"{screen}: {fault}" for fault in focus_faults(tab)]
    assert not faults, "\n".join(faults)


def press_tab(tab):
    """Return which element has the focus now, and its kind; or None, for the browser's own bar."""
    tab.page.keyboard.press("Tab")
    return tab.page.evaluate("""() => {
        const node = document.activeElement;
        if (node === document.body) return null;
        const place = node.closest("dialog, .table, .page, .splash");
        const kind = [place.className, place.ariaLabel, node.tagName, node.className, node.type];
        const index = [...document.querySelectorAll("*")].indexOf(node);
        return [index, [...kind, node.matches(".card, .tile, .hand *") || node.textContent].join()];
    }""")
