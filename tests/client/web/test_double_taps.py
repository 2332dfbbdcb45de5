"""A double click or tap does one thing, and what is done offline is sent later, in order."""

import pytest

from cardhall.engine.cards import card_values
from support.browser import DESKTOP, PHONE, offer, play_on, steps_to_24
from support.browser_wifi import Wifi


def sent_by(tab):
    """Return a list that the tab's requests are added to, as text."""
    sent = []
    tab.page.on("websocket", lambda socket: socket.on("framesent", lambda text: sent.append(text)))
    return sent


def count(sent, type):
    return sum(text.startswith(f'{{"type":"{type}"') for text in sent)


@pytest.mark.parametrize(
    "device", [PHONE, pytest.param(DESKTOP, marks=pytest.mark.long)], ids=["phone", "desktop"]
)
def test_the_second_tap_does_not_land_on_what_the_first_has_brought(hall, new_tab, device):
    tab = new_tab(hall, device)
    sent = sent_by(tab)
    tab.come_in("Ann").double_tap(
        tab.button("Make a room", offer("24 Points")), lambda: tab.sees("dialog")
    )
    tab.tap("summary")
    tab.choose("Rounds", "3")
    tab.double_tap(tab.button("Open the room"), lambda: tab.sees("footer button", "Start"))
    tab.double_tap(tab.button("Start"), lambda: tab.sees(".draw"))
    tab.double_tap(".draw", lambda: tab.sees(".tiles"))
    assert tab.page.locator("dialog, [aria-pressed=true]").count() == 0
    assert [count(sent, type) for type in ("create", "start", "act")] == [1, 1, 1]
    play_on([tab])
    tab.double_tap(tab.button("Rematch"))
    tab.sees(".draw")
    assert (count(sent, "start"), tab.last("error")) == (2, None)


@pytest.mark.long
def test_two_quick_taps_discard_a_card_and_undo_two_steps(hall, programs, new_tab):
    tab, ben = new_tab(hall).come_in("Ann"), programs.client(hall, "Ben")
    tab.press("Play now", offer("Quick Match"))
    ben.ok("join", room=tab.room["room"])
    tab.press("Start")
    tab.move()
    tab.sees(".newest")
    tab.double_tap(".hand > :last-child")
    tab.until(lambda: tab.state["view"]["discards"])
    tab.press("Leave")
    tab.press("Leave")
    tab.press("Play bots", offer("24 Points"))
    tab.choose("Bots", "None")
    tab.press("Start")
    tab.tap_on_table(".draw")
    tab.merge((0, "+", 1), (2, "+", 3))
    tab.double_tap(tab.button("Undo"))
    tab.until(lambda: tab.page.locator(".merged").count() == 0)


@pytest.mark.long
def test_a_wrong_answer_and_the_right_one_are_both_sent_after_a_drop(hall, programs, new_tab):
    wifi = programs.keep(Wifi(hall))
    tab, ben = new_tab(wifi), programs.client(hall, "Ben")
    tab.page.clock.install()
    tab.come_in("Ann", ben.ok("create", game="24", options={"rounds": 1})["room"])
    ben.ok("start")
    play_on([tab, ben], lambda state: state["view"]["cards"])
    wifi.drop()
    for _ in range(2):  # the same answer again is no new try
        tab.merge((0, "-", 1), (1, "-", 2), (2, "-", 3))
        for _ in range(3):
            tab.press("Undo")
    tab.page.clock.fast_forward(9000)
    tab.sees("#connection-status", "Reconnecting")
    tab.merge(*steps_to_24(card_values(tab.state["view"]["cards"])))
    wifi.up = True
    tab.sees(".result", "You win!")
    (game,) = ben.ok("history")["games"]
    assert len(ben.ok("replay", record=game["id"])["record"]["wrong_answers"]) == 1
