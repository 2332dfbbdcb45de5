"""A double click, or two screens of the host's, do one thing."""

import pytest

from support.browser import DESKTOP
from support.browser_host import code_of, open_as_host, seat
from support.clients import seat_together

TOGETHER = {"format": "lesson", "game": "24", "pace": "together"}


@pytest.fixture
def tab(hall, host, new_tab):
    tab = new_tab(hall, DESKTOP)
    open_as_host(tab, host)
    return tab


def refusals(tab):
    tab.last("error")
    return [frame["code"] for frame in tab.heard if frame["type"] == "error"]


@pytest.mark.long
def test_a_double_click_on_next_hand_is_one_hand(tab, hall, host, programs):
    code = host.ok("open_meet", **TOGETHER)["meet"]
    seat(programs, hall, code, ["Ann"])
    tab.open(f"board/{code}")
    tab.double_tap(tab.button("Start"), between=lambda: tab.sees("header", "Hand 1 of"))
    tab.double_tap(tab.button("Next hand"), between=lambda: tab.sees("header", "Hand 2 of"))
    tab.press("Pause")
    tab.sees("header", "Paused")
    assert host.ok("board", meet=code)["round"] == 2


@pytest.mark.long
def test_a_screen_that_is_behind_does_nothing_twice(tab, hall, host, programs):
    def without_boards(socket):
        server = socket.connect_to_server()
        server.on_message(lambda text: '"type":"board"' in text or socket.send(text))

    code = host.ok("open_meet", **TOGETHER)["meet"]
    seat(programs, hall, code, ["Ann"])
    tab.page.route_web_socket("**/ws", without_boards)
    for buttons, command, status, round in (
        (["Start"], "start", "running", 1),
        (["Next hand"], "next", "running", 2),
        (["Pause"], "pause", "paused", 2),
        (["Resume"], "resume", "running", 2),
        (["End", "End"], "end", "over", 2),
    ):
        tab.open(f"board/{code}").button(buttons[0]).wait_for()
        host.ok("steer", meet=code, do=command)
        tab.heard.clear()
        for name in buttons:
            tab.press(name)
        tab.until(lambda: refusals(tab))
        tab.page.locator("dialog").wait_for(state="detached")
        assert tab.page.inner_text("#notices") == ""
        board = host.ok("board", meet=code)
        assert (board["status"], board["round"]) == (status, round)


@pytest.mark.long
def test_a_game_that_ends_during_the_question_is_not_followed_by_another(tab, hall, host, programs):
    how = {"format": "tournament", "game": "24", "games": 3, "options": {"rounds": 1}}
    code = host.ok("open_meet", **how)["meet"]
    seat(programs, hall, code, ["Ann", "Ben"])
    tab.open(f"board/{code}").press("Start")
    tab.press("Next game")
    while host.ok("board", meet=code)["round"] < 2:
        host.ok("steer", meet=code, do="next")
    tab.sees("header", "Game 2 of 3")
    step = host.ok("board", meet=code)["step"]
    tab.press("Next game")
    tab.page.locator("dialog").wait_for(state="detached")
    assert host.ok("board", meet=code)["step"] == step


@pytest.mark.long
def test_double_clicks_open_one_lesson_with_its_names_checked(tab, host):
    tab.double_tap(tab.button("Run a lesson"), between=lambda: tab.sees("dialog"))
    tab.field("Class list").fill("Ann Kim\nBen Ray")
    tab.double_tap(tab.button("Check the names"), between=lambda: tab.sees(".list-preview tbody"))
    assert host.ok("meets")["meets"] == []
    tab.double_tap(tab.button("Open the lesson"))
    code = code_of(tab)
    assert [(each["meet"], each["status"]) for each in host.ok("meets")["meets"]] == [
        (code, "waiting")
    ]


@pytest.mark.long
def test_the_host_is_asked_before_starting_a_room_without_someone(tab, hall, programs):
    ann, _, cy = players = [programs.client(hall, name, hold=True) for name in ("Ann", "Ben", "Cy")]
    seat_together(players, start=False)
    cy.close()
    ann.until(lambda: not all(each["connected"] for each in ann.room["seats"]))
    tab.tap(tab.page.locator(".row", has_text="Quick Match"))
    tab.press("Start")
    tab.sees("dialog h1", "Cy")
    tab.press("Start without them")
    ann.until(lambda: ann.room.get("sitting_out") == ["Cy"])
