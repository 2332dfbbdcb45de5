"""Playing by touch and by keyboard alone, and stepping through it afterwards."""

import random
import re
from fractions import Fraction
from itertools import cycle

import pytest

from cardhall.engine.cards import DECK, card_values
from cardhall.engine.twenty_four import judge
from support.browser import DESKTOP, best_move, offer
from support.clients import seat_together

STEPS = "const steps = await import('/static/games/twenty-four/step-editor.js');"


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


@pytest.mark.long
def test_quick_match_by_keyboard_alone_and_its_replay(hall, programs, new_tab):
    tab, ben = new_tab(hall, DESKTOP), programs.client(hall, "Ben")
    keys = tab.page.keyboard
    come_in_by_keyboard(tab)
    tab_to(tab, "Play now")
    ben.ok("join", room=tab.room["room"])
    tab.sees("footer button", "Start")
    keys.press("Enter")
    while not (state := tab.state)["result"]:
        action = state["prompt"] and best_move(state)
        if not action:
            ben.until(lambda: ben.ok("ping") and ben.state["prompt"])
            ben.move()
        elif action["type"] != "discard":
            keys.press(action["type"][0])
        else:
            shown = tab.page.locator(".hand .card").evaluate_all(
                "all => all.map(c => c.dataset.card)"
            )
            place = shown.index(action["card"])
            by_arrows = ["ArrowRight"] * (place + 1) + ["Enter"]
            for key in by_arrows if state["view"]["turns"] % 4 else [str(place + 1)]:
                keys.press(key)
        tab.until(lambda state=state: tab.state is not state)
        if action and action["type"] == "discard":
            assert tab.state["view"]["discards"][-1] == action["card"]
            tab.sees("#spoken", re.compile(r"You discarded the \w+ of \w+s"))
    tab.sees(".result")
    hands = tab.state["result"]["hands"]

    keys.press("Escape")
    tab_to(tab, "Leave")
    tab_to(tab, "History")
    tab_to(tab, re.compile("wins"))
    tab.sees(".prompt", "The deal")
    keys.press("ArrowRight")
    tab.sees(".prompt", "Ann drew the")
    tab.page.get_by_role("slider").press("End")
    tab.sees(".prompt", "wins")
    shown = tab.page.locator(".seat .card").evaluate_all("all => all.map(c => c.dataset.card)")
    assert [set(shown[:5]), set(shown[5:])] == [set(hand) for hand in hands]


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
def test_twenty_four_by_keyboard_alone(hall, programs, new_tab):
    tab, ben = new_tab(hall, DESKTOP), programs.client(hall, "Ben")
    keys = tab.page.keyboard
    come_in_by_keyboard(tab, ben.ok("create", game="24", options={"rounds": 2})["room"])
    tab.sees(".waiting")
    ben.ok("leave")
    tab.sees("footer button", "Start")
    keys.press("Enter")
    tab.sees(".draw")
    keys.press("Enter")
    tab.sees(".tiles")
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
    tab.sees(".tiles")
    keys.press("F3")
    keys.press("Enter")
    tab.sees(".result")
    assert tab.state["result"]["scores"] == [a + b + c + d]
    keys.press("r")
    tab.sees(".draw")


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


def test_what_the_steps_add_up_to_is_what_the_hall_reads(hall, new_tab):
    chance, cases = random.Random(24), []
    for _ in range(500):
        cards, places, steps = chance.sample(DECK, 4), [0, 1, 2, 3], []
        values = [Fraction(value) for value in card_values(cards)]
        while len(places) > 1:
            first, second = chance.sample(places, 2)
            a, b = values[first], values[second]
            made = {"+": a + b, "−": a - b, "×": a * b} | ({"÷": a / b} if b else {})
            sign, values[second] = chance.choice([*made.items()])
            steps.append([first, sign, second])
            places.remove(first)
        cases.append((cards, steps, values[places[0]]))
    last_tiles = (
        f"async all => {{ {STEPS} return all.map(c => steps.tilesAfter(...c).find(Boolean)) }}"
    )
    tiles = new_tab(hall).open().page.evaluate(last_tiles, [list(case[:2]) for case in cases])
    for (cards, _, value), tile in zip(cases, tiles, strict=True):
        assert (tile["numerator"], tile["denominator"]) == value.as_integer_ratio()
        verdict = judge(tile["expression"], card_values(cards))
        assert verdict.reason == "correct" if value == 24 else f"makes {value}," in verdict.message


@pytest.mark.long
def test_a_step_is_read_as_people_type_it(hall, new_tab):
    expected = {
        "3-8/3": [2, "−", 1],
        "3 − (8/3) = 1/3": [2, "−", 1],
        "ｑ＊３": [3, "×", 2],
        "12:3": [3, "÷", 2],
        "8/3": None,
        "3*3": None,
        "12/(3-8/3)": None,
    }
    read = f"""async texts => {{ {STEPS}
        const tiles = steps.tilesAfter(["8S", "3S", "3H", "QH"], [[0, "÷", 1]]);
        return texts.map(text => steps.parseStep(text, tiles)) }}"""
    assert new_tab(hall).open().page.evaluate(read, [*expected]) == [*expected.values()]
