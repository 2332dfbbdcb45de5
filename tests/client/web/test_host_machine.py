"""The host's screens and their machine: its sleep, its addresses and its disk."""

import pytest

from support.browser import DESKTOP
from support.browser_checks import host_layout_faults
from support.browser_host import downloaded, open_as_host, seat, solve

pytestmark = pytest.mark.long
# Only a page on the hall's own machine has this API. The stand-in counts the locks that are held.
COUNT_WAKE_LOCKS = """
    window.locks = 0;
    navigator.wakeLock = {async request() {
        locks++;
        return {release: async () => void locks--};
    }};
"""


@pytest.fixture
def code(host):
    return host.ok("open_meet", format="lesson", game="24")["meet"]


def set_addresses(hall, *addresses):
    hall.change(lambda inner: inner.admission.guest_addresses.update([*addresses]))


def set_disk(hall, full):
    hall.change(lambda inner: inner.committer.journal.db.execute(f"PRAGMA query_only = {full}"))


def test_the_hosts_screens_stay_awake_while_a_meet_is_open(hall, host, code, new_tab):
    tab = new_tab(hall, DESKTOP)
    tab.page.add_init_script(COUNT_WAKE_LOCKS)

    def holds(count):
        tab.until(lambda: tab.page.evaluate("locks") == count)

    open_as_host(tab, host, landing=".join-panel")
    holds(1)
    assert "sleep" not in tab.page.inner_text("body")
    for button, screen in ("Teacher's board", ".counts li"), ("Back", ".rows .row"):
        tab.press(button)
        tab.sees(screen)
        holds(1)
    host.ok("steer", meet=code, do="end")
    holds(0)


def test_a_projector_that_cannot_stay_awake_says_so_before_the_start(hall, host, code, new_tab):
    wall = new_tab(hall, DESKTOP).open(f"board/{code}")
    wall.sees(".projector p", "This screen may go to sleep")
    host.ok("steer", meet=code, do="start")
    wall.page.get_by_text("This screen may go to sleep").wait_for(state="hidden")


def test_the_wall_follows_the_address_and_the_host_switches_it(hall, host, code, new_tab):
    tab, wall, pictures = new_tab(hall, DESKTOP), new_tab(hall, DESKTOP), []
    wall.page.on("response", lambda got: "qr.svg" in got.url and pictures.append(got))
    set_addresses(hall, "192.0.2.7")
    open_as_host(tab, host, landing=".join-panel")
    wall.open(f"board/{code}").sees(".join-panel .address", f"http://192.0.2.7:{hall.port}/{code}")
    assert tab.page.get_by_role("radio").count() == 0
    assert hall.fingerprint[:9] not in tab.page.inner_text("body")
    first = wall.until(lambda: pictures)[-1].body()

    set_addresses(hall, "192.0.2.8", "198.51.100.9")
    for each in tab, wall:
        each.sees(".join-panel .address", "http://192.0.2.8:")
    wall.until(lambda: pictures[-1].body() != first)
    assert not [*host_layout_faults(tab)]
    tab.choose("If guests cannot get in", "198.51.100.9")
    for each in tab, wall:
        each.sees(".join-panel .address", "http://198.51.100.9:")
    assert wall.page.get_by_role("radio").count() == 0

    tab.press("Start")
    tab.press("Teacher's board")
    tab.press("Invite others")
    tab.choose("If guests cannot get in", "192.0.2.8")
    tab.sees("dialog .address", f"http://192.0.2.8:{hall.port}/{code}")
    wall.sees("header .address", "http://192.0.2.8:")


def test_a_full_disk_stays_in_view_and_the_marks_come_out(hall, host, code, programs, new_tab):
    (ann,) = seat(programs, hall, code, ["Ann"])
    host.ok("steer", meet=code, do="start")
    solve(ann)
    set_disk(hall, full=True)
    assert ann.act("draw")["code"] == "unavailable"

    tab = new_tab(hall, DESKTOP)
    open_as_host(tab, host)
    tab.sees(".warning", "disk is full")
    tab.tap(tab.page.get_by_role("button", name="Under way"))
    tab.sees('tbody [data-outcome="solved"]')
    tab.page.reload()
    tab.sees(".warning", "disk is full")
    tab.until(lambda: tab.page.evaluate("document.body.offsetHeight <= innerHeight"))
    tab.press("Marks so far")
    assert b"Ann" in downloaded(tab, "Download CSV", "Download")
    tab.sees(".warning", "disk is full")

    set_disk(hall, full=False)
    tab.sees("#notices", "The hall can save again")
    assert tab.page.inner_text(".warning") == ""
