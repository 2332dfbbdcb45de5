"""A class's progress on the host's page, and what a lesson's report leads to."""

import pytest

from cardhall.engine.cards import card_values
from support.browser import DESKTOP
from support.browser_checks import add_axe, violations
from support.browser_host import look, open_as_host, seat, solve, texts

pytestmark = pytest.mark.long
CLASS = {"class": "5b"}


@pytest.fixture
def tab(hall, host, programs, new_tab):
    """At the report of a lesson in which Ann solved all eight hands, and Bo passed them."""
    fields = {"format": "lesson", "game": "24", "hands": [[5, 5, 5, 5]] * 8, **CLASS}
    code = host.ok("open_meet", **fields)["meet"]
    ann, bo = seat(programs, hall, code, ["Ann", "Bo"])
    host.ok("steer", meet=code, do="start")
    for _ in range(8):
        solve(ann), look(bo), bo.act("pass")
    host.ok("steer", meet=code, do="end")
    tab = new_tab(hall, DESKTOP)
    add_axe(tab)
    open_as_host(tab, host)
    tab.open(f"host#/report/{code}").sees(".chart")
    return tab


def test_progress_opens_with_who_needs_help_and_its_chart_has_figures(tab):
    tab.press("The class's progress")
    tab.sees(".content > :first-child", "Help with dividing: Bo")
    assert tab.page.locator(".plot [data-stars='1'] circle").count() == 1
    tab.page.get_by_text("The chart's figures").click()
    assert texts(tab, "details .rate") == ["50% of 16"]
    assert list(violations(tab)) == []


def test_a_rows_work_moves_to_the_right_child(tab, host):
    host.ok("edit_pupil", do="add", given="Cy", family="", **CLASS)
    tab.press("Bo")
    tab.press("Someone else did this")
    tab.page.get_by_label("Who really did it").select_option(label="Cy")
    tab.press("Move work")
    tab.sees("tbody button", "Cy")


def test_the_worksheet_has_each_pupils_missed_hands(tab):
    tab.press("Print a worksheet")
    tab.choose("Hands", "Again: what each pupil missed")
    tab.press("Print")
    assert "Bo" in tab.page.locator("iframe").get_attribute("srcdoc")


def test_again_opens_a_lesson_of_the_missed_hands(tab, host, programs, hall):
    tab.press("Again")
    tab.press("Open the lesson")
    tab.sees(".projector .join-panel")
    latest = host.ok("meets")["meets"][0]
    (di,) = seat(programs, hall, latest["meet"], ["Di"])
    host.ok("steer", meet=latest["meet"], do="start")
    look(di)
    assert (latest["class"], card_values(di.view["cards"])) == ("5b", [5, 5, 5, 5])
