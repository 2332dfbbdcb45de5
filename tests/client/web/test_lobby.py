"""Coming in, finding a room, and the owner's tools."""

import io
import re

import pytest
import zxingcpp
from PIL import Image

from cardhall.language.catalogues import page_catalogue
from support.browser import offer, play_on
from support.browser_wifi import Wifi

HTML = "<img src=x onerror=a()>&"


def assert_the_qr_code_leads_to_the_room(tab, hall):
    tab.page.emulate_media(color_scheme="dark")
    tab.sees(".invitation img")
    tab.page.wait_for_function("() => document.querySelector('img').naturalWidth")
    (found,) = zxingcpp.read_barcodes(Image.open(io.BytesIO(tab.page.screenshot())))
    assert found.text == f"http://{hall.address}/{tab.room['room']}"
    tab.sees(".address", found.text)


def test_a_first_visit_shows_a_qr_code_and_transfers_under_60_kb(hall, programs, new_tab):
    """That counts all that the hall sends for one game: files, headers, the QR code and frames."""
    wifi = programs.keep(Wifi(hall))
    tab, asked = new_tab(wifi), []
    tab.page.on("request", lambda request: asked.append(request.url))
    tab.come_in("Ann").press("Play now", offer("24 Points"))
    assert_the_qr_code_leads_to_the_room(tab, hall)
    tab.press("Start")
    tab.sees(".table")
    tab.move()
    tab.move()
    assert 30_000 < wifi.received < 60_000
    assert [url for url in asked if "/host/" in url] == []


@pytest.mark.parametrize("tag", ["es", "zh"])
def test_a_catalogue_has_no_sentence_of_the_hosts_page_for_a_guest(tag):
    guests, hosts = (page_catalogue(tag, host)["texts"] for host in (False, True))
    assert ("Play now" in guests, "Lock the hall" in guests) == (True, False)
    assert {*guests, "Lock the hall"} <= {*hosts}


def test_a_name_full_of_html_stays_text(programs, new_hall, new_tab):
    hall = new_hall(title=HTML)
    tab, other = new_tab(hall), programs.client(hall, "<b>{name}$&</b>")
    other.ok("create", game="24", options={"rounds": 1})

    def shows(selector, text):
        tab.sees(selector, text)
        assert tab.page.locator("img[src=x], b:text-is('{name}$&')").count() == 0

    tab.come_in(HTML)
    for selector, text in ("h1", HTML), (".inline", HTML), (".rows", other.name):
        shows(selector, text)
    tab.press("Join")
    shows("footer", f"Waiting for {other.name} to start")
    other.ok("chat", text=HTML)
    shows("#notices", HTML)
    tab.press("Chat")
    assert tab.field("Your message").get_attribute("enterkeyhint") == "send"
    shows(".lines", HTML)
    tab.press("Close")
    other.ok("start")
    shows(".seats", other.name)
    play_on([tab, other])
    shows(".result", HTML)
    tab.press("Review")
    shows("dialog", HTML)
    tab.press("Close")
    tab.press("Leave")
    for records in "History", "Leaderboard":
        tab.press(records)
        shows(".records", HTML)
        tab.press("Back")


@pytest.mark.long
def test_passwords_and_a_taken_name(programs, new_hall, new_tab):
    hall = new_hall(password="sesame")
    ben = programs.client(hall, "Ben", password="sesame")
    code = ben.ok("create", game="24", password="tea")["room"]
    tab = new_tab(hall).open(code)
    tab.page.get_by_label("The hall's password").fill("open")
    tab.give_name("Ben")
    tab.sees(".error", "password")
    tab.page.get_by_label("The hall's password").fill("sesame")
    tab.give_name("Ben")
    tab.sees(".error", "Someone here is called Ben")
    tab.give_name(" Ann ")
    tab.page.get_by_label("The room's password").fill("coffee")
    tab.press("Join")
    tab.sees(".error", "password")
    tab.page.get_by_label("The room's password").fill("tea")
    tab.press("Join")
    tab.sees(".waiting")
    tab.page.reload()
    tab.sees(".waiting li", re.compile("Ann.*you"))


@pytest.mark.long
def test_back_and_forward(hall, programs, new_tab):
    tab, ben = new_tab(hall).come_in("Ann", "XXXX"), programs.client(hall, "Ben")
    tab.sees("#notices", "There is no room")
    code = ben.ok("create", game="quick-match")["room"]
    tab.press("Join")
    tab.sees(".waiting")
    assert tab.page.url.endswith(f"/{code}")
    tab.page.evaluate("history.back()")
    tab.sees(".lobby .rows", "1 of 4 seats")
    tab.page.wait_for_url(f"{tab.address}/")
    tab.page.evaluate("history.forward()")
    tab.sees(".waiting")
    ben.ok("start")
    tab.sees(".table")
    tab.page.evaluate("history.back()")
    tab.sees("dialog", "Leave this game?")
    tab.press("Close")
    assert tab.page.url.endswith(f"/{code}")
    tab.page.evaluate("history.back()")
    tab.sees("dialog", "Leave this game?")
    tab.press("Leave")
    tab.sees(".lobby")
    ben.until(lambda: ben.room["seats"][1].get("left"))


@pytest.mark.long
def test_the_owner_changes_options_and_removes_and_lets_in(hall, programs, new_tab):
    tab, ben = new_tab(hall).come_in("Ann"), programs.client(hall, "Ben")
    tab.make_room("24 Points", Rounds="5")
    code = tab.room["room"]
    tab.press("Change")
    tab.choose("Difficulty", "Hard")
    tab.choose("Rounds", "Other")
    tab.page.get_by_role("spinbutton", name="Rounds").fill("7")
    tab.press("Save")
    tab.sees(".settings", "Hard")
    assert {"seconds": 90, "rounds": 7}.items() <= tab.room["options"].items()

    for watch in False, True:
        ben.ok("join", room=code, watch=watch)
        tab.press("Remove Ben")
        tab.press("Remove")
        tab.sees("li", "removed")
        assert ben.refused("join", room=code) == "removed"
        tab.press("Let in")
        tab.until(lambda: "barred" not in tab.room)


@pytest.mark.long
def test_a_removed_guest_is_told_so_in_the_lobby(hall, programs, new_tab):
    ben = programs.client(hall, "Ben")
    tab = new_tab(hall).come_in("Ann", ben.ok("create", game="24")["room"])
    tab.sees(".waiting")
    ben.ok("remove", seat=1)
    tab.sees("#notices", "removed you")
    tab.sees(".lobby .rows", "Ben")
    assert tab.page.url == f"{tab.address}/"
