"""A display that is fed text: frames are few, paced by their cost, and leave nothing behind."""

import asyncio
import gc
import threading
import weakref
from contextlib import asynccontextmanager
from gettext import NullTranslations

import pytest

from cardhall.client.errors import Quit
from cardhall.client.frontends.terminal.display import Display
from cardhall.client.frontends.terminal.screen import Screen
from cardhall.client.frontends.terminal.tty.terminal import RemoteTerminal
from cardhall.language import tr, use_language


class Recorder(Screen):
    def __init__(self):
        self.got, self.sizes = [], []

    def heading(self):
        return ""

    draw = keys = heading

    def render(self, canvas, banner):
        self.sizes.append((canvas.width, canvas.height))
        canvas.write(0, 0, tr("{count} keys", count=len(self.got)), click=lambda: self.close("hit"))

    def press(self, key):
        self.got.append(key)
        if key == "enter":
            self.close(None)

    paste = press


class Guest:
    """The loop's clock is the test's, and stands still until `later` moves it."""

    def __init__(self):
        self.written, self.size, self.now = [], (80, 24), 0.0
        self.terminal = RemoteTerminal(self.written.append, lambda: self.size)
        self.display = Display(False, True, str)

    async def later(self, seconds):
        for step in (0, seconds):
            self.now += step
            for _ in range(3):
                await asyncio.sleep(0)

    async def show(self, screen):
        self.answer = asyncio.create_task(self.display.show(screen))
        await self.later(1)

    @asynccontextmanager
    async def looking_at(self, screen, **how):
        async with self.display.running(self.terminal, **how):
            await self.show(screen)
            yield screen
            self.answer.cancel()
            await self.later(0)


@pytest.fixture
async def guest(monkeypatch):
    guest = Guest()
    monkeypatch.setattr(asyncio.get_running_loop(), "time", lambda: guest.now)
    return guest


async def test_a_burst_of_keys_and_changes_is_one_frame_and_idling_is_none(guest):
    threads = threading.active_count()
    async with guest.looking_at(Recorder()) as screen:
        await guest.later(1)
        guest.written.clear()
        for _ in range(20):
            guest.terminal.feed("\x1b[A" * 10)
            guest.display.changed()
            await guest.later(0)
        await guest.later(1)
        await guest.later(60)
        assert (len(screen.got), len(screen.sizes), len(guest.written)) == (200, 2, 1)
        assert threading.active_count() == threads


async def test_a_door_holds_frames_back_by_their_cost_but_no_keys(guest):
    costs = []
    async with guest.looking_at(Recorder(), pace=lambda cost: costs.append(cost) or 10) as screen:
        for _ in range(9):
            guest.terminal.feed("x")
            await guest.later(1)
        assert (len(screen.got), len(screen.sizes)) == (9, 1)
        await guest.later(1.5)
        assert len(screen.sizes) == len(costs) == 2
        assert all(0 < cost < 10 for cost in costs)


async def test_what_is_typed_before_a_screen_is_up_reaches_it_in_order(guest):
    guest.terminal.feed("a\rb\x1b[200~1\r2\x1b[201~\x1b")
    async with guest.looking_at(first := Recorder()):
        await guest.show(second := Recorder())
        assert (first.got, second.got) == (["a", "enter"], ["b", "1\n2", "esc"])


async def test_a_click_is_not_for_a_screen_that_is_not_in_sight_yet(guest):
    click = "\x1b[<0;1;1m"
    async with guest.looking_at(Recorder(), pace=lambda _: 10):
        guest.terminal.feed("\r")
        await guest.show(Recorder())
        guest.terminal.feed(click)
        await guest.later(10)
        assert not guest.answer.done()
        guest.terminal.feed(click)
        assert await guest.answer == "hit"


async def test_ctrl_c_quits_after_an_endless_sequence(guest):
    async with guest.looking_at(Recorder()):
        guest.terminal.feed("\x1b[" + "1" * 100_000 + "\x03")
        with pytest.raises(Quit):
            await guest.answer


async def test_a_window_is_never_larger_than_250_by_70(guest):
    async with guest.looking_at(Recorder()) as screen:
        for guest.size in ((2**31, 2**31), (0, 0)):
            guest.display.changed()
            await guest.later(1)
        assert screen.sizes[1:] == [(250, 70), (80, 24)]


async def test_frames_are_in_the_language_of_the_flow_whoever_asks_for_them(guest):
    class Shouting(NullTranslations):
        def gettext(self, message):
            return message.replace("keys", "KEYS")

    async with guest.display.running(guest.terminal):
        with use_language(Shouting()):
            await guest.show(Recorder())
        guest.size = (90, 24)
        guest.display.changed()
        await guest.later(1)
        assert "0 KEYS" in guest.written[-1]
        guest.answer.cancel()


async def test_a_closed_display_keeps_nothing_and_writes_nothing(guest):
    gc.disable()
    try:
        async with guest.looking_at(Recorder()) as screen:
            guest.terminal.feed("x\x1b[200~")
            kept = [weakref.ref(each) for each in (screen, guest.display._drawn[1], guest.display)]
        guest.written.clear()
        guest.terminal.feed("x")
        guest.display.changed()
        await guest.later(60)
        del screen, guest.display, guest.answer
        assert [each() for each in kept] == [None] * 3
        assert guest.written == []
    finally:
        gc.enable()
