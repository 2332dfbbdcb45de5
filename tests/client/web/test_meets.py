"""A guest under a host: lessons, tournaments, and the host's powers. The tour has a lesson too."""

import pytest

from support.browser import play_on, read_host_key

pytestmark = pytest.mark.long


@pytest.fixture
def host(hall, programs):
    return programs.client(hall, "Teacher", host_key=read_host_key())


def id_of(host, name):
    return next(each["player"] for each in host.ok("people")["people"] if each["name"] == name)


def test_a_pupil_keeps_their_name_and_work_and_a_miss_is_a_try(hall, host, new_tab):
    how = {"format": "lesson", "game": "24", "roster": ["Ann Kim", "Ben Eze"]}
    meet = host.ok("open_meet", **how)["meet"]
    tab = new_tab(hall).come_in("Annie", meet)
    tab.press("Ann K.")
    tab.sees("footer", "Waiting for the host to start")
    host.ok("steer", meet=meet, do="start")
    tab.move()
    assert tab.button("Hint").count() == 0
    tab.merge((0, "-", 1))
    host.ok("steer", meet=meet, do="pause")
    tab.sees(".prompt", "paused")
    tab.page.reload()
    tab.sees(".merged")
    assert tab.page.url.endswith(meet)
    host.ok("steer", meet=meet, do="resume")
    tab.merge((1, "-", 2), (2, "-", 3))
    tab.sees(".bubble", "not 24")
    (hand,) = host.ok("tries", meet=meet, player=id_of(host, "Ann K."))["row"]["hands"]
    assert [each["reason"] for each in hand["tries"]] == ["not_24"]
    assert not host.ok("board", meet=meet)["rows"][0]["uncounted"]


def test_a_tournament_moves_its_player_and_ends_on_a_podium(hall, host, programs, new_tab):
    how = {"format": "tournament", "game": "24", "options": {"rounds": 1}, "games": 2}
    meet = host.ok("open_meet", **how)["meet"]
    tab, ben = new_tab(hall).come_in("Ann"), programs.client(hall, "Ben", can=["meet"])
    tab.press("Join", ".meets")
    ben.ok("join", room=meet)
    tab.sees(".waiting", "2 have joined")
    for step in "start", "next":
        host.ok("steer", meet=meet, do=step)
        tab.sees(".draw")
        play_on([tab, ben])
        if step == "start":
            tab.sees(".standing", "Game 1 of 2 · Place 1")
            assert tab.page.url.endswith(meet)
    tab.sees('.podium [data-place="1"]', "Ann")
    tab.press("Back to the lobby")
    tab.sees(".lobby")


def test_a_guest_waits_is_let_in_renamed_kicked_and_banned(hall, host, new_tab):
    host.ok("lock", on=True)
    tab = new_tab(hall).open()
    tab.give_name("Rude")
    tab.sees(".splash", "Waiting for the host")
    guest = id_of(host, "Rude")
    host.ok("let_in", player=guest)
    tab.sees(".lobby")
    host.ok("rename", player=guest, name="Ann")
    tab.sees(".lobby .inline", "Ann")
    tab.make_room("24 Points")
    for power in "kick", "ban":
        host.ok(power, player=guest)
        tab.sees(".splash .error", tab.until(lambda: tab.last("bye"))["message"])
        tab.heard.clear()
        tab.press("Come in")
        if power == "kick":
            tab.sees(".lobby")
            assert id_of(host, "Ann") == guest
    assert tab.until(lambda: tab.last("error"))["code"] == "banned"
    tab.sees(".splash .error", tab.last("error")["message"])
