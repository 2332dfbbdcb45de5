"""The host's page with games that have no page code of their own."""

import pytest

from support.browser import DESKTOP
from support.browser_host import code_of, open_as_host, seat, texts
from support.clients import seat_together

pytestmark = pytest.mark.long


@pytest.fixture
def tab(hall, host, new_tab):
    tab = new_tab(hall, DESKTOP)
    open_as_host(tab, host)
    return tab


def table_sizes(tab):
    return texts(tab, "fieldset:has(legend:text('Players at a table')) label")


def test_the_form_offers_each_games_own_tables_and_options(tab, host):
    tab.press("Run a tournament")
    assert table_sizes(tab) == ["2", "3", "4"]
    tab.choose("Game $", "Gin Rummy")
    assert table_sizes(tab) == []
    tab.choose("Game $", "Crazy Eights")
    assert table_sizes(tab) == [*"234567"]
    tab.choose("Players at a table", "7")
    tab.choose("Special cards", "On")
    tab.press("Open the tournament")
    info = host.ok("board", meet=code_of(tab))["info"]
    assert (info["game"], info["table"], info["options"]["specials"]) == ("crazy-eights", 7, True)


def test_a_tournament_of_hearts_from_the_form_to_the_report(tab, programs, hall, host):
    tab.press("Run a tournament")
    tab.choose("Games", "3")
    tab.choose("Game $", "Hearts")
    tab.tap(tab.page.locator("summary").first)
    tab.choose("Passing", "Off")
    tab.choose("Deals", "1")
    tab.press("Open the tournament")
    code = code_of(tab)
    entrants = seat(programs, hall, code, ["Ann", "Bob", "Cy"])
    tab.press("Start")
    ann = entrants[0]
    ann.until(lambda: ann.state)
    assert (ann.state["names"][3], ann.room["options"]["passing"]) == ("Robo", False)
    host.ok("steer", meet=code, do="next")
    ann.until(lambda: ann.state["result"])
    scores = dict(zip(ann.state["names"][:3], ann.state["result"]["scores"], strict=False))
    host.ok("steer", meet=code, do="end")
    tab.sees(".podium", min(scores, key=scores.get))
    assert "Robo" not in tab.page.inner_text("body")
    tab.press("Report")
    tab.sees("h2", "Standings")


def test_the_host_changes_the_options_of_a_room(tab, programs, hall):
    ann = programs.client(hall, "Ann")
    seat_together([ann], "crazy-eights", start=False, specials=True)
    tab.tap(tab.page.get_by_role("button", name="Crazy Eights"))
    tab.press("Options")
    tab.choose("Clock", "30")
    tab.press("Save")
    ann.until(lambda: ann.room["options"] == {"seconds": 30, "specials": True})
