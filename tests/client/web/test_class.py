"""Tens of real browsers behind one address, with mistyped passwords and a restart of the hall."""

import pytest

from cardhall.server.players import admission

pytestmark = pytest.mark.long


def test_45_browsers_behind_one_address(new_hall, new_tab, monkeypatch):
    monkeypatch.setattr(admission, "is_loopback", lambda _: False)
    hall = new_hall(password="sesame")
    tabs = [new_tab(hall).open() for _ in range(45)]
    for number, tab in enumerate(tabs):
        tab.field("The hall's password").fill(f"sesame {number}")
        tab.give_name(f"Pupil {number}")
        tab.sees(".error", "not this hall's password")
        tab.field("The hall's password").fill("sesame")
        tab.give_name(f"Pupil {number}")
        tab.sees(".lobby")
    hall.close()
    new_hall(port=hall.port, password="sesame")
    for tab in tabs:
        tab.page.reload(wait_until="commit")
    for tab in tabs:
        tab.sees(".lobby")


def test_a_phone_that_tries_https_ends_up_on_the_page(hall, new_tab):
    tab = new_tab(hall, {"ignore_https_errors": True})
    tab.page.goto(f"{tab.address.replace('http:', 'https:')}/")
    tab.give_name("Ann")
    tab.sees(".lobby")
    assert tab.page.url.startswith(tab.address)
