"""Showing one screen at a time on a terminal, and passing it the keys."""

import asyncio
from collections import deque
from collections.abc import AsyncGenerator, Callable, Generator
from contextlib import asynccontextmanager, contextmanager, suppress
from contextvars import copy_context
from functools import partial
from time import thread_time
from typing import Any

from ....language import tr
from ...errors import Quit
from .canvas import Canvas
from .dialogs import Waiting
from .screen import Screen
from .tty.frames import Frames, Sheet
from .tty.keyboard import Clicked, Event, Keyboard, Paste
from .tty.local import local_terminal
from .tty.terminal import Listener, Terminal

# JOINED

# Given the CPU seconds that a frame and its keys took, the seconds to rest before the next.
Pace = Callable[[float], float]

# A move is several messages, which come within this time. Nobody can see so short a delay.
GATHER_SECONDS = 0.005
LEAST_REST = 1 / 60


class Pacer:
    def __init__(self, draw: Callable[[], None], pace: Pace | None) -> None:
        self._draw = draw
        self._pace = pace
        self._loop = asyncio.get_running_loop()
        self._due: asyncio.TimerHandle | None = None
        self._rested_at = 0.0
        self._cost = 0.0

    def want_frame(self) -> None:
        if not self._due:
            when = max(self._loop.time() + GATHER_SECONDS, self._rested_at)
            self._due = self._loop.call_at(when, self._frame)

    def stop(self) -> None:
        if self._due:
            self._due.cancel()
            self._due = None

    @contextmanager
    def charged(self) -> Generator[None]:
        """Count this work towards the next frame's cost."""
        start = thread_time()
        try:
            yield
        finally:
            self._cost += thread_time() - start

    def _frame(self) -> None:
        try:
            with self.charged():
                self._draw()
        finally:
            self._due = None
        cost, self._cost = self._cost, 0.0
        rest = self._pace(cost) if self._pace else 0
        self._rested_at = self._loop.time() + max(rest, LEAST_REST)


# JOINED

SMALLEST = (50, 16)
KEYS_KEPT = 100


class Display:
    def __init__(self, ascii_only: bool, colour: bool, banner: Callable[[], str]) -> None:
        self._ascii = ascii_only
        self._colour = colour
        self._banner = banner
        self._keyboard = Keyboard()
        self._screen: Screen = Waiting("")
        # That of the flow which showed the screen: it holds the reader's language.
        self._context = copy_context()
        self._answer: asyncio.Future[Any] | None = None
        # Keys that come while no screen is up wait for the next, so that nothing typed is lost.
        self._keys = deque[str | Paste]()
        self._drawn: tuple[Screen, Sheet] | None = None
        self._ring = False
        # These exist only while it is running.
        self._task: asyncio.Task[Any] | None = None
        self._pacer: Pacer | None = None
        self._timers: dict[Callable[[], None], asyncio.TimerHandle] = {}

    @asynccontextmanager
    async def running(
        self, terminal: Terminal | None = None, *, pace: Pace | None = None
    ) -> AsyncGenerator[None]:
        """Take a terminal over, by default our own, and put it back on every way out."""
        terminal = terminal or local_terminal()
        frames = Frames(terminal.output, terminal.escapes, self._ascii, self._colour)
        self._task = asyncio.current_task()
        pacer = self._pacer = Pacer(partial(self._draw, terminal, frames), pace)
        try:
            with terminal.attached(Listener(self._typed, self.changed, self._gone)):
                try:
                    frames.enter()
                    pacer.want_frame()
                    yield
                finally:
                    with suppress(OSError):  # the terminal itself has gone
                        frames.leave()
        finally:
            pacer.stop()
            self._forget()

    async def show(self, screen: Screen) -> Any:
        """Show a screen until it closes, and return what it closes with."""
        answer = self._answer = asyncio.get_running_loop().create_future()

        def close(value: Any) -> None:
            if not answer.done():
                answer.set_result(value)

        screen.close, screen.ring = close, self._ring_soon
        self.hold(screen)
        self.changed()
        self._press_waiting_keys()
        return await answer

    def hold(self, screen: Screen) -> None:
        """Show a screen that asks nothing, until the next."""
        self._screen, self._context = screen, copy_context()
        self._want_frame()

    def changed(self) -> None:
        self._on_screen(self._screen.refresh)
        self._want_frame()

    def interrupt(self) -> None:
        if self._answer and not self._answer.done():
            self._answer.set_exception(Quit())
        else:
            self._gone()

    def _gone(self) -> None:
        if self._task:
            self._task.cancel()

    def _forget(self) -> None:
        for timer in self._timers.values():
            timer.cancel()
        self._timers.clear()
        self._keys.clear()
        self._keyboard, self._screen = Keyboard(), Waiting("")
        self._task = self._pacer = self._answer = self._drawn = None

    def _on_screen(self, do: Callable[[], object]) -> None:
        """What a screen raises goes to the flow that is waiting for it."""
        if self._answer and not self._answer.done():
            try:
                self._context.copy().run(do)
            except Exception as problem:
                if self._answer.done():
                    raise
                self._answer.set_exception(problem)

    def _set_timer(self, do: Callable[[], None], seconds: float | None) -> None:
        if timer := self._timers.pop(do, None):
            timer.cancel()
        if seconds is not None:
            self._timers[do] = asyncio.get_running_loop().call_later(seconds, do)

    # Keys.

    def _typed(self, text: str) -> None:
        if self._pacer:
            with self._pacer.charged():
                self._take(self._keyboard.feed(text))
            self._set_timer(self._typing_paused, self._keyboard.patience)

    def _typing_paused(self) -> None:
        self._take(self._keyboard.give_up())

    def _take(self, events: list[Event]) -> None:
        for event in events:
            if isinstance(event, Clicked):
                self._click(event)
            elif event == "c-c":
                self.interrupt()
            elif isinstance(event, str) and event.startswith("wheel-"):
                self._on_screen(partial(self._screen.typed, event))
                self.changed()
            elif len(self._keys) < KEYS_KEPT:
                self._keys.append(event)
                self._press_waiting_keys()

    def _press_waiting_keys(self) -> None:
        while self._keys and self._answer and not self._answer.done():
            key = self._keys.popleft()
            if isinstance(key, Paste):
                self._on_screen(partial(self._screen.paste, key.text))
            else:
                self._on_screen(partial(self._screen.press, key))
            self.changed()

    def _click(self, place: Clicked) -> None:
        """A click is for what was in sight, and never for a screen that has not been drawn yet."""
        if self._drawn:
            screen, sheet = self._drawn
            if screen is self._screen and (click := sheet.click_at(*place)):
                self._on_screen(click)
                self.changed()

    # Frames.

    def _want_frame(self) -> None:
        if self._pacer:
            self._pacer.want_frame()

    def _ring_soon(self) -> None:
        self._ring = True
        self._want_frame()

    def _draw(self, terminal: Terminal, frames: Frames) -> None:
        self._on_screen(self._screen.refresh)
        try:
            size = terminal.size()
            sheet = Sheet(*size, frames.shown, pictures=self._colour and not self._ascii)
            self._context.copy().run(self._paint, Canvas(sheet, 0, 0, *size))
            self._drawn = self._screen, sheet
            ring, self._ring = self._ring, False
            frames.show(sheet, ring)
        except OSError:
            self._gone()

    def _paint(self, canvas: Canvas) -> None:
        if canvas.width < SMALLEST[0] or canvas.height < SMALLEST[1]:
            canvas.paragraph(0, tr("Make this window larger: cardhall needs 60 by 18."))
            return
        try:
            self._screen.paint(canvas, self._banner())
            self._set_timer(self.changed, self._screen.redraw_in())
        except Exception as problem:
            if self._answer and not self._answer.done():
                self._answer.set_exception(problem)
