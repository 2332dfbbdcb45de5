"""Playing by touch, and stepping through it afterwards."""

import re
from itertools import cycle

import pytest

from support.browser import offer
from support.clients import seat_together


@pytest.mark.long
def test_a_replay_that_comes_in_several_pages_is_whole(hall, programs, new_tab):
    players = [programs.client(hall, name) for name in ("Ben", "Cy")]
    seat_together(players)
    moves = 0
    for player in cycle(players):
        player.ok("ping")
        if player.state["result"]:
            break
        if moves < 60:  # they get nowhere at first
            player.act("draw")
            player.act("discard", card=player.view["hand"][-1])
            moves += 2
        while player.state["prompt"]:
            player.move()
            moves += 1
    (game,) = players[0].ok("history")["games"]
    tab = new_tab(hall).come_in("Ann", f"#replay/{game['id']}")
    tab.sees(".last-move", f"Move 0 of {moves} ")
    assert sum("steps" in frame for frame in tab.heard) > 1


HOLD_BACK_REPLIES = """
    const {set} = Object.getOwnPropertyDescriptor(WebSocket.prototype, "onmessage");
    const isHeld = (event) => window.holding && JSON.parse(event.data).type === "ok";
    Object.defineProperty(WebSocket.prototype, "onmessage", {
        set(handler) { set.call(this, handler && ((event) => isHeld(event) || handler(event))); },
    });
"""


def test_a_move_is_taken_between_its_prompt_and_the_reply_to_the_move_before(hall, new_tab):
    tab = new_tab(hall)
    tab.page.add_init_script(HOLD_BACK_REPLIES)
    tab.come_in("Ann").make_room("24 Points")
    tab.press("Start")
    tab.sees(".draw")
    tab.page.evaluate("window.holding = true")
    tab.move()
    tab.move()
    tab.sees(".recap", "You take")


@pytest.mark.long
def test_a_slip_costs_no_card_and_a_drag_discards(hall, programs, new_tab):
    tab, ben = new_tab(hall).come_in("Ann"), programs.client(hall, "Ben")
    tab.press("Play now", offer("Quick Match"))
    ben.ok("join", room=tab.room["room"])
    tab.press("Start")
    tab.move()
    first, second, third, *_ = tab.state["view"]["hand"]
    finger = tab.page.context.new_cdp_session(tab.page)

    def drag(card, distance):
        box = tab.page.locator(f'.hand [data-card="{card}"]').bounding_box()
        for type, up in ("touchStart", 0), ("touchMove", distance / 2), ("touchMove", distance):
            point = {"x": box["x"] + 24, "y": box["y"] + 40 - up}
            finger.send("Input.dispatchTouchEvent", {"type": type, "touchPoints": [point]})
        finger.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    tab.tap_card(first)
    tab.tap_card(second)
    drag(second, 40)
    drag(third, 200)
    tab.until(lambda: tab.state["view"]["discards"])
    assert tab.state["view"]["discards"] == [third]


@pytest.mark.long
def test_a_hint_outlasts_a_step_and_a_wrong_claim_is_explained(hall, new_tab):
    tab = new_tab(hall).come_in("Ann")
    tab.make_room("24 Points", Deal="Any")
    tab.press("Start")
    tab.move()
    tab.press("Hint")
    tab.merge((0, "+", 1))
    tab.sees(".bubble", re.compile("aim for", re.I))
    tab.press("Impossible")
    tab.press("It is impossible")
    tab.sees(".bubble", "It was not impossible")
    tab.sees(".recap", "The house takes")
