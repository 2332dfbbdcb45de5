"""An evening on phones that sleep, reload and go Back, and games that end oddly."""

import re

import pytest

from cardhall.engine.cards import card_values
from support.browser import kills_the_hall, offer, play_on, read_host_key
from support.browser_checks import guest_layout_faults
from support.browser_wifi import Wifi

WAKE = "document.dispatchEvent(new Event('visibilitychange', {bubbles: true}))"
long = pytest.mark.long


class Phone:
    """A tab on its own Wi-Fi, which can be locked and unlocked."""

    def __init__(self, programs, new_tab, hall, name, path=""):
        self.wifi = programs.keep(Wifi(hall))
        self.tab = new_tab(self.wifi)
        self.tab.page.clock.install()
        self.tab.come_in(name, path)

    def lock(self):
        self.wifi.drop()

    def unlock(self):
        self.tab.heard.clear()
        self.wifi.up = True
        self.tab.page.evaluate(WAKE)
        self.tab.until(lambda: any("games" in frame for frame in self.tab.heard))


def one_hand_with(ben):
    return ben.ok("create", game="24", options={"rounds": 1})["room"]


def unread(tab):
    return tab.button("Chat").get_attribute("data-unread")


def test_back_asks_in_a_room_that_was_opened_by_its_link(hall, programs, new_tab):
    ben = programs.client(hall, "Ben")
    tab = new_tab(hall).come_in("Ann", code := one_hand_with(ben))
    ben.ok("start")
    for answer in "Close", "Leave":
        tab.sees(".table")
        tab.page.evaluate("history.back()")
        tab.sees("dialog", "Leave this game?")
        assert tab.page.url.endswith(code)
        tab.press(answer)
        if answer == "Close":
            tab.page.reload()
    tab.sees(".lobby")
    tab.page.wait_for_url(f"{tab.address}/")


@pytest.mark.long
def test_nobody_wins_if_all_pass_and_the_last_solution_stays(hall, programs, new_tab):
    ben = programs.client(hall, "Ben")
    tab = new_tab(hall, motion="no-preference").come_in("Ann", one_hand_with(ben))
    tab.speed_up_animations()
    tab.page.evaluate("""() => {
        window.tones = [];
        window.OscillatorNode = class extends OscillatorNode {
            start(at) { tones.push(this.frequency.value); super.start(at) }
        };
    }""")
    ben.ok("start")
    play_on([tab, ben], lambda state: state["view"]["cards"])
    ben.ok("ping")
    ben.act("pass")
    tab.press("Give up")
    tab.press("Give up")
    tab.sees("#spoken", "Nobody wins")
    tab.sees(".result", re.compile("Nobody wins.*Nobody solved a hand"))
    assert tab.page.locator(".victory, .won").count() == 0
    assert 1047 not in tab.page.evaluate("tones")  # the last note of the winner's tune
    shown = re.findall(r"\d+", tab.page.inner_text(".result .ending p"))
    assert sorted(map(int, shown)) == sorted([*card_values(tab.state["view"]["last"]["cards"]), 24])
    tab.press("Leave")
    tab.press("History")
    tab.press(re.compile("^Nobody wins"))
    tab.page.get_by_role("slider").press("End")
    tab.sees(".prompt", "Nobody wins")


def test_the_chat_outlasts_a_reload_and_a_drop(hall, programs, new_tab):
    ben = programs.client(hall, "Ben")
    phone = Phone(programs, new_tab, hall, "Ann", one_hand_with(ben))
    tab = phone.tab
    ben.ok("chat", text="one")
    tab.press("Chat")
    tab.sees(".lines", "one")
    tab.press("Close")
    ben.ok("chat", text="two")
    tab.page.reload()
    tab.until(lambda: unread(tab) == "1")
    phone.lock()
    ben.ok("chat", text="three")
    phone.unlock()
    tab.until(lambda: unread(tab) == "2")
    tab.press("Chat")
    tab.sees(".lines", "three")
    assert tab.page.locator(".lines p > :last-child").all_inner_texts() == ["one", "two", "three"]
    tab.press("Close")
    assert unread(tab) is None


@long
def test_a_form_shows_its_own_error_and_no_chat_line(hall, programs, new_tab):
    tab, ben = new_tab(hall).come_in("Ann"), programs.client(hall, "Ben")
    tab.make_room("24 Points")
    ben.ok("join", room=tab.room["room"])
    tab.press("Change")
    tab.choose("Rounds", "Other")
    tab.page.get_by_role("spinbutton", name="Rounds").fill("1.5")
    tab.press("Save")
    tab.sees(".error", re.compile("Rounds.*whole number"))
    ben.ok("chat", text="hurry up")
    tab.sees("#notices", "hurry up")
    assert "whole number" in tab.page.inner_text(".error")


@long
def test_there_is_no_chat_button_or_key_with_chat_off(new_hall, new_tab):
    tab = new_tab(new_hall(chat=False)).come_in("Ann")
    tab.make_room("24 Points")
    for screen in ".waiting", ".table":
        tab.sees(screen)
        tab.page.keyboard.press("c")
        assert tab.button("Chat").count() == tab.page.locator("dialog").count() == 0
        if screen == ".waiting":
            tab.press("Start")


@long
def test_a_pupil_alone_at_a_table_has_no_chat_button(hall, programs, new_tab):
    host = programs.client(hall, "Teacher", host_key=read_host_key())
    tab = new_tab(hall).come_in("Ann", host.ok("open_meet", format="lesson", game="24")["meet"])
    tab.sees("footer", "Waiting for the host")
    assert (tab.button("Rules").count(), tab.button("Chat").count()) == (1, 0)


@long
def test_what_the_stand_in_played_is_said_once(programs, new_hall, new_tab):
    hall = new_hall(seed="a", grace=0.05)
    ben = programs.client(hall, "Ben")
    phone = Phone(programs, new_tab, hall, "Ann", ben.ok("create", game="quick-match")["room"])
    tab = phone.tab
    ben.ok("start")
    tab.sees(".table")
    phone.lock()
    for _ in range(2):
        ben.move()
    ben.until(lambda: ben.view["turns"] == 2)
    card = ben.view["discards"][-1]
    phone.unlock()
    tab.page.clock.fast_forward(4900)
    tab.sees("dialog", re.compile(f"While you were away.*You discarded the {card[:-1]}"))
    tab.press("Close")
    tab.page.reload()
    tab.sees(".hand")
    assert tab.page.locator("dialog").count() == 0


@long
def test_a_double_tap_on_hint_gives_one_and_the_next_tap_the_next(hall, new_tab):
    tab = new_tab(hall).come_in("Ann")
    tab.press("Play now", offer("24 Points"))
    tab.press("Start")
    tab.move()
    tab.double_tap(tab.button("Hint"), lambda: tab.sees(".bubble"))
    tab.press("Hint")
    tab.until(lambda: [frame["stage"] for frame in tab.heard if "stage" in frame] == [1, 2])


@long
def test_the_owner_is_asked_and_the_sleeper_plays_in_the_next_game(hall, programs, new_tab):
    ann, ben = new_tab(hall).come_in("Ann"), programs.client(hall, "Ben")
    ann.make_room("24 Points", Rounds="3")
    ben.ok("join", room=ann.room["room"])
    cy = Phone(programs, new_tab, hall, "Cy", ann.room["room"])
    ann.press("Start")
    cy.tab.sees(".draw")
    for player in ann, ben:
        player.until(lambda player=player: player.last("state"))
    play_on([cy.tab, ann, ben])
    cy.lock()
    ann.sees("li", "away")
    ann.press("Rematch")
    ann.sees("dialog h1", "Cy is away")
    ann.press("Wait")
    ann.press("Rematch")
    ann.sees("dialog")
    cy.unlock()
    ann.until(lambda: not ann.page.locator("dialog").count())
    assert ann.room["status"] == "over"
    cy.lock()
    ann.sees("li", "away")
    ann.press("Rematch")
    ann.press("Start without them")
    ann.sees("#notices", "Cy plays in the next game")
    cy.unlock()
    cy.tab.sees(".table .next-game", re.compile(r"You play in the next game.*after 1 game.*Cy\s1"))
    assert [*guest_layout_faults(cy.tab)] == []
    cy.tab.page.evaluate("history.back()")
    cy.tab.press("Close")
    ann.press("Players and sound")
    ann.sees("dialog li", re.compile("Cy.*plays in the next game"))
    ann.press("Close")
    play_on([ann, ben])
    ann.press("Rematch")
    cy.tab.sees(".seat", "You")


@long
def test_a_sleeper_who_was_removed_is_told_why(hall, programs, new_tab):
    ben = programs.client(hall, "Ben")
    phone = Phone(programs, new_tab, hall, "Ann", one_hand_with(ben))
    phone.lock()
    ben.until(lambda: not ben.room["seats"][-1]["connected"])
    ben.ok("remove", seat=1)
    phone.unlock()
    phone.tab.sees(".lobby")
    phone.tab.sees("dialog", re.compile("While you were away.*removed"))


@long
@kills_the_hall
def test_a_room_outlasts_its_owners_reload_and_a_kill_between_games(hall, new_hall, new_tab):
    ann = new_tab(hall).come_in("Ann")
    ann.make_room("24 Points", Rounds="3")
    ben = new_tab(hall).come_in("Ben", ann.room["room"])
    ann.press("Start")
    ann.sees(".table")
    ann.page.reload()
    ann.sees(".table")
    play_on([ann, ben])
    ben.sees("footer", "Waiting for Ann to start")
    before = ben.page.inner_text(".top")
    hall.close()
    ben.sees("#connection-status", "Reconnecting")
    ben.heard.clear()
    new_hall(port=hall.port)
    ben.page.reload()
    ben.sees(".result", "Ann wins")
    assert ben.page.inner_text(".top") == before
    ann.until(lambda: not ann.page.inner_text("#connection-status"))
    ann.press("Rematch")
    ben.sees(".draw")
