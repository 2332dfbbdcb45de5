"""The page on a slow phone: how soon a name can be typed and a tap shows, and what it weighs."""

import os
import sys
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from unittest.mock import patch

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from support import browser, browser_kit
from support.browser_wifi import Wifi
from support.programs import Programs

SLOWER = 4
RUNS = 5
# Each time is taken in a task after the frame, so that it includes style, layout and paint.
STOPWATCH = """
window.times = {taps: []};
const afterFrame = note => requestAnimationFrame(() => setTimeout(() => note(performance.now())));
let touched = 0;
addEventListener("pointerup", event => {
    touched = event.target.closest(".table") ? event.timeStamp : 0;
}, true);
new MutationObserver(changes => {
    if (document.querySelector(".splash input")) afterFrame(now => { times.name ??= now });
    const since = touched;
    if (!since || !changes.some(change => change.target.closest(".middle, .hand, .signs"))) return;
    touched = 0;
    afterFrame(now => times.taps.push(now - since));
}).observe(document, {subtree: true, childList: true, attributes: true});
"""


def visit(chromium, programs: Programs, hall, name: str) -> dict:
    """A first visit, with a turn of Quick Match and a round of 24 Points."""
    wifi = programs.keep(Wifi(hall))
    with chromium.new_context(**browser.PHONE) as device:
        tab = browser.Tab(device, browser.address_of(wifi))
        tab.page.add_init_script(STOPWATCH)
        device.new_cdp_session(tab.page).send("Emulation.setCPUThrottlingRate", {"rate": SLOWER})
        tab.open().page.wait_for_timeout(2000)  # Playwright's own scripts would slow the loading
        tab.give_name(name)
        weights = []
        for title in "24 Points", "Quick Match":
            tab.press("Play bots", browser.offer(title))
            tab.press("Start")
            tab.sees(".table")
            tab.move()
            tab.until(lambda: tab.state["prompt"])
            tab.move()
            weights.append(wifi.received)
            tab.press("Leave")
            tab.press("Leave")
        return tab.page.evaluate("times") | {"bytes": weights}


def weigh_hearts(chromium, programs: Programs, hall) -> int:
    """A first visit with the heaviest of the kit's games, up to the player's first move."""
    wifi = programs.keep(Wifi(hall))
    with chromium.new_context(**browser.PHONE) as device:
        tab = browser.Tab(device, browser.address_of(wifi)).come_in("Ann")
        tab.press("Play now", browser.offer("Hearts"))
        for name in "Ben", "Cy", "Dee":
            programs.client(hall, name).ok("join", room=tab.room["room"])
        tab.press("Start")
        browser_kit.move_by_taps(tab)
        return wifi.received


def visits() -> Iterator[dict]:
    with (
        TemporaryDirectory() as home,
        closing(Programs()) as programs,
        browser.chromium() as chromium,
    ):
        with patch.dict(os.environ, CARDHALL_HOME=home, CARDHALL_NO_DISCOVERY="1"):
            hall = programs.serve("--seed", "a")
        hearts = weigh_hearts(chromium, programs, hall)
        for run in range(RUNS):
            yield visit(chromium, programs, hall, f"Guest {run}") | {"hearts": hearts}


def measure() -> dict[str, float]:
    runs = list(visits())
    return {
        "name_ms": median(run["name"] for run in runs),
        "tap_ms": median(tap for run in runs for tap in run["taps"]),
        "slowest_tap_ms": median(max(run["taps"]) for run in runs),
        "one_game_kb": max(run["bytes"][0] for run in runs) / 1000,
        "hearts_kb": runs[0]["hearts"] / 1000,
        "both_games_kb": max(run["bytes"][1] for run in runs) / 1000,
    }


if __name__ == "__main__":
    for what, figure in measure().items():
        print(f"{what:16}{figure:8.1f}")
