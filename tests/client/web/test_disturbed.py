"""Whole evenings, lessons and tournaments end with the same scores, however they are disturbed.

What each person does depends only on their name and their cards. The first run is by the library,
undisturbed. The second has reloads, dropped connections, double clicks and a killed hall. The seed
fixes their order, and the machine's timing decides at which instant of a request each one lands.
"""

import time
from collections import Counter
from itertools import cycle
from random import Random
from threading import Timer

import pytest

from cardhall.engine.cards import card_values
from cardhall.engine.registry import GAMES
from cardhall.engine.twenty_four.solver import solve
from cardhall.server.players import host_key
from support.browser import DESKTOP, PHONE
from support.browser_wifi import Wifi
from support.devices import Browser, Library
from support.meets import report_of

pytestmark = pytest.mark.long

MISHAPS = ["reload", "drop", "kill"]
RETRY_SECONDS = 2  # until someone tries again what has shown no effect
STUCK_SECONDS = 60  # without anyone having something new to do


class Run:
    """One hall and its devices. `rate` is the share of attempts that meet with a mishap."""

    def __init__(self, programs, folder, seed, new_tab=None, rate=0):
        self.mishaps = Counter()
        self._programs, self._folder, self._new_tab, self._rate = programs, folder, new_tab, rate
        self._chance = Random(seed)
        # Apart from the other choices, whose number depends on how often something is tried again.
        self._fate = Random(seed)
        self._kinds = cycle(self._chance.sample(MISHAPS, len(MISHAPS)))
        self._flags = "--data", folder, "--seed", seed
        self._hall = programs.serve(*self._flags)
        self._devices = []
        # By device: what it last attempted, and when.
        self._attempts = {}
        self._last_progress = time.monotonic()

    def library(self, name, host=False):
        key = host_key.read(self._folder) if host else None
        self._devices.append(self._programs.keep(Library(name, self._new_wifi(), key)))
        return self._devices[-1]

    def device(self, name, host=False):
        """A browser, if this run has them."""
        if not self._new_tab:
            return self.library(name, host)
        wifi = self._new_wifi()
        tab = self._new_tab(wifi, DESKTOP if host else PHONE)
        self._devices.append(Browser(name, wifi, tab, self._chance))
        return self._devices[-1]

    def observer(self, name):
        """A host whom nothing disturbs, to set things up or to read the scores."""
        return self._programs.client(self._hall, name, host_key=host_key.read(self._folder))

    def _new_wifi(self):
        return self._programs.keep(Wifi(self._hall))

    def attempt(self, device, occasion, do, *arguments):
        """Do something, unless it has just been tried on the same occasion."""
        now, what = time.monotonic(), (occasion, do.__name__, arguments)
        before, at = self._attempts.get(device, (None, 0))
        if what == before and now < at + RETRY_SECONDS:
            return
        if what != before:
            self._last_progress = now
        mishap = what != before and self._fate.random() < self._rate and next(self._kinds)
        twice = self._rate > 0 and self._chance.random() < 0.4
        victim = self._chance.choice([device, self._chance.choice(self._devices)])
        cut = self._hall.close if mishap == "kill" else victim.wifi.drop
        timer = Timer(self._chance.expovariate(1 / (0.08 if self._new_tab else 0.002)), cut)
        if mishap in ("drop", "kill"):
            timer.start()
        do(*arguments, twice)
        self.mishaps.update([mishap, twice and "double click"])
        if mishap == "reload":
            victim.reload()
        elif mishap:
            timer.join()
            victim.wifi.up = True
        if mishap == "kill":
            self._hall = self._programs.serve(*self._flags, port=self._hall.port)
        self._attempts[device] = what, time.monotonic()

    def until(self, finished, *steps):
        """Let everyone take their `steps` again and again, until the event is over."""
        while not finished():
            for device in self._devices:
                device.look()
            for step in steps:
                step()
            time.sleep(0.005)
            assert time.monotonic() < self._last_progress + STUCK_SECONDS, self._describe()

    def _describe(self):
        return "\n".join(
            f"{device.name}: {self._attempts.get(device)}\n{device.heard[-3:]}\n"
            + (device.tab.page.inner_text("body") if isinstance(device, Browser) else "")
            for device in self._devices
        )


def play(run, device, choose):
    """Make this player's move, if they have one. `choose` decides a hand of 24 Points."""
    state = device.last("state", "left")
    if not (state and state.get("prompt")):
        return
    view, occasion = state["view"], (device.last("room")["room"], state["prompt"])
    if view["game"] == "quick-match" or not view["cards"]:
        action = GAMES[view["game"]].fallback(view, state["legal"])
    else:
        action = choose(device, state)
    if action == "hint":
        run.attempt(device, occasion, device.hint)
    elif action:
        run.attempt(device, occasion, device.move, action)


def right_answer(view):
    return {"type": "answer", "text": solve(card_values(view["cards"]))}


def race(device, state):
    """One player solves the hand while the others think, or else all give up."""
    solver = Random(str(state["view"]["cards"])).choice([*sorted(state["names"]), None])
    if solver is None:
        return {"type": "pass"}
    return right_answer(state["view"]) if solver == device.name else None


def habit_of(name, hand):
    habits = ["solves", "misses first", "takes a hint", "gives up", "dreams"]
    return habits[(len(name) + hand) % len(habits)]


def work_alone(device, state):
    view, heard = state["view"], [*device.heard_in_this_hand()]
    habit = habit_of(device.name, view["round"])
    if habit == "misses first" and not any(each.get("code") == "wrong_answer" for each in heard):
        return {"type": "answer", "text": "-".join(map(str, card_values(view["cards"])))}
    if habit == "takes a hint" and not any("hint" in each for each in heard):
        return "hint"
    if habit == "dreams" and device.last("room")["meet"]["title"] == "together":
        return None
    return {"type": "pass"} if habit == "gives up" else right_answer(view)


def evening(run, game, options, games=3):
    setter = run.library("Setter")
    code = setter.open_room(game, options)
    family = [run.device(name) for name in ("Ann", "Ben", "Chloé")]
    for device in family:
        device.join(code)
    setter.ok("leave")
    ann = family[0]

    def games_played(device):
        return device.last("room").get("games_played", 0)

    def start_the_next():
        room = ann.last("room")
        is_owner = room["owner"] == room["you"]
        if is_owner and room["status"] != "playing" and games_played(ann) < games:
            run.attempt(ann, games_played(ann), ann.start)

    run.until(
        lambda: all(games_played(device) == games for device in family),
        start_the_next,
        *(lambda device=device: play(run, device, race) for device in family),
    )
    history = run.observer("Reader").ok("history")["games"]
    return {
        "tallies": [device.last("room")["tally"] for device in family],
        "games": [([each["name"] for each in game["players"]], game["result"]) for game in history],
    }


def meet(run, names, choose, **settings):
    """Run a lesson or a tournament, and return its marks."""
    observer = run.observer("Setter")
    code = observer.ok("open_meet", **settings)["meet"]
    members = [run.device(name) for name in names[:3]] + [run.library(name) for name in names[3:]]
    for device in members:
        device.join(code)
    hosts = [run.device("Teacher", host=True)]
    if isinstance(hosts[0], Library):
        hosts.append(run.library("Second screen", host=True))
    for host in hosts:
        host.follow(code, observer)

    def steer(host):
        board = host.board
        dreamers = sum(habit_of(name, board["round"]) == "dreams" for name in names)
        together = board["info"]["pace"] == "together"
        if board["status"] in ("waiting", "paused"):
            do = "start" if board["status"] == "waiting" else "resume"
            run.attempt(host, run.mishaps["kill"], host.steer, do)
        elif together and dreamers and board["done"] == len(names) - dreamers:
            run.attempt(host, board["round"], host.steer, "next")

    def is_finished():
        board = hosts[0].board
        own_pace_done = board["info"]["pace"] == "own" and board["done"] == len(names)
        return board["status"] == "over" or own_pace_done

    run.until(
        is_finished,
        *(lambda host=host: steer(host) for host in hosts),
        *(lambda device=device: play(run, device, choose) for device in members),
    )
    return [*map(marks_of, report_of(run.observer("Reader"), code)["rows"])]


def marks_of(row):
    """Leave out the times, and which of a hand's solutions was given."""
    totals = {key: row[key] for key in ("name", "place", "points", "solved", "wrong", "hints")}
    hands = [
        (hand["cards"], hand["points"], hand["hinted"], hand["tries"]) for hand in row["hands"]
    ]
    return {**totals, "hands": hands, "games": row["games"]}


CLASS = ["Ann", "Lena", "Chloé", "Dmitri"]
LESSON = {"format": "lesson", "game": "24", "options": {"rounds": 6}, "hints": True}
TOURNAMENT = {"format": "tournament", "game": "24", "options": {"rounds": 3}, "games": 3}
# Each with the rate of its mishaps.
EVENTS = {
    "evening of Quick Match": (lambda run: evening(run, "quick-match", {"seconds": 0}), 0.15),
    "evening of 24 Points": (lambda run: evening(run, "24", {"rounds": 3}), 0.25),
    "lesson": (lambda run: meet(run, CLASS, work_alone, **LESSON), 0.2),
    "lesson together": (
        lambda run: meet(run, CLASS, work_alone, **LESSON, pace="together", title="together"),
        0.3,
    ),
    "tournament": (lambda run: meet(run, [*CLASS, "Eve"], race, **TOURNAMENT), 0.2),
}


@pytest.mark.parametrize("by", ["library", "browser"])
@pytest.mark.parametrize("event", EVENTS)
def test_mishaps_change_no_score(event, by, programs, new_tab, tmp_path):
    hold, rate = EVENTS[event]
    seed = f"{event} by {by}"
    undisturbed = hold(Run(programs, tmp_path / "calm", seed))
    run = Run(programs, tmp_path / "rough", seed, new_tab if by == "browser" else None, rate)
    assert hold(run) == undisturbed
    assert all(run.mishaps[kind] for kind in [*MISHAPS, "double click"]), run.mishaps
