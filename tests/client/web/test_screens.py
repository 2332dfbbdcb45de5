"""The screens, with long names: axe-core finds nothing, and all fits at every size."""

from functools import partial

import pytest

from support import browser_host
from support.browser import DESKTOP, PHONE, play_on
from support.browser_checks import (
    PHONE_SIZES,
    add_axe,
    assert_no_faults,
    guest_layout_faults,
    host_layout_faults,
    violations,
)
from support.browser_tour import LONG_NAMES, open_hall, tour

PUPILS = ["Maximiliane-Frida Huber", "Александра Константинова", "王小明", *browser_host.CLASS[:5]]


def test_a_guests_main_screens(hall, programs, new_tab):
    tab = new_tab(hall)
    add_axe(tab)
    owner, *others = [programs.client(hall, name) for name in LONG_NAMES[1:]]
    code = owner.ok("create", game="24", options={"rounds": 1})["room"]
    for other in others:
        other.ok("join", room=code)

    def screens():
        tab.open().sees(".splash input")
        yield "welcome"
        tab.give_name(LONG_NAMES[0])
        tab.sees(".lobby .rows .primary")
        yield "lobby"
        tab.press("Join")
        tab.sees(".waiting")
        yield "waiting"
        owner.ok("start")
        play_on([tab, owner, *others], lambda state: state["view"]["cards"])
        tab.sees(".tiles")
        yield "24-cards"
        tab.move()
        tab.sees(".result")
        yield "24-result"
        owner.ok("set_options", game="quick-match")
        owner.ok("start")
        tab.sees(".hand")
        yield "quick-match"

    assert_no_faults(tab, screens(), violations, guest_layout_faults)


def test_a_hosts_main_screens(hall, programs, new_tab):
    tab, host = new_tab(hall, DESKTOP), browser_host.host_of(programs, hall)
    add_axe(tab)
    code = host.ok("open_meet", format="lesson", game="24", options={"rounds": 3})["meet"]
    pupils = browser_host.seat(programs, hall, code, PUPILS[:4])

    def screens():
        browser_host.open_as_host(tab, host, landing=".projector .join-panel")
        host.ok("steer", meet=code, do="start")
        browser_host.solve(pupils[0])
        browser_host.miss(pupils[1], 3)
        tab.sees(".ranking .points")
        yield "projector"
        tab.press("Teacher's board")
        tab.sees("tr.stuck")
        yield "board"
        tab.press("Back")
        tab.sees(".guest-list .row")
        yield "home"

    assert_no_faults(tab, screens(), violations, host_layout_faults)


@pytest.mark.long
@pytest.mark.parametrize(
    ("device", "sizes"),
    [(PHONE, PHONE_SIZES), (DESKTOP, [(1280, 800), (1024, 640), (768, 1024)])],
    ids=["phone", "desktop"],
)
def test_every_screen_of_a_guest(programs, new_tab, device, sizes):
    hall = open_hall(programs)
    tab = new_tab(hall, device)
    add_axe(tab)
    layout_faults = partial(guest_layout_faults, sizes=sizes)
    assert_no_faults(tab, tour(tab, programs, hall), violations, layout_faults)


@pytest.mark.long
def test_every_screen_of_the_host_and_the_projector(programs, hall, new_tab):
    tab = new_tab(hall, DESKTOP)
    add_axe(tab)
    screens = browser_host.tour(tab, programs, hall, PUPILS)
    assert_no_faults(tab, screens, violations, host_layout_faults)
