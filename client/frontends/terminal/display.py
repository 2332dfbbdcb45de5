"""`Display`: shows one screen at a time on a terminal, and passes it the keys."""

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
from ...games.typed_input import to_latin_keys
from ...text import wrap_text
from .canvas import WARNING, Canvas
from .dialogs import Waiting
from .screen import Screen
from .tty.frames import Frame, FrameWriter
from .tty.keyboard import Clicked, Event, KeyParser, Paste
from .tty.local import local_terminal
from .tty.terminal import Listener, Terminal

# Takes the CPU seconds that a frame and its keys cost, and returns the pause before the next.
Pace = Callable[[float], float]

# A move arrives as several messages within this time. They share a frame, with no visible delay.
BATCH_SECONDS = 0.005
MIN_FRAME_GAP_SECONDS = 1 / 60

MIN_COLUMNS, MIN_ROWS = 50, 16
MAX_WAITING_KEYS = 100

# The same key again is a double within the first time, and is being held while it comes within the
# second. Keyboards begin to repeat after up to half a second.
DOUBLE_SECONDS = 0.6
HELD_GAP_SECONDS = 0.15


class Display:
    """Connects the screens to a terminal.

    Input goes from `_on_input` to the screen's `press`. After each key, and whenever `changed` is
    called, the screen is refreshed and a frame is requested, which `_draw` then renders.
    """

    def __init__(
        self,
        ascii_only: bool,
        colour: bool,
        banner: Callable[[], str],
        alert: Callable[[], str] = str,
    ) -> None:
        self._ascii_only = ascii_only
        self._colour = colour
        self._banner = banner
        self._alert = alert
        self._repeats = RepeatDetector()
        self._keyboard = KeyParser()
        self._screen: Screen = Waiting("")
        # The context of the flow that showed the screen, which holds the reader's language.
        self._context = copy_context()
        # What `show` is waiting for.
        self._result: asyncio.Future[Any] | None = None
        # Keys that arrive between two screens wait for the second, so that nothing typed is lost.
        # Each comes with whether it is a repeat.
        self._waiting_keys = deque[tuple[str | Paste, bool]]()
        # The last frame, and the screen that it shows.
        self._drawn: tuple[Screen, Frame] | None = None
        self._bell_pending = False
        # These exist only while it is running.
        self._task: asyncio.Task[Any] | None = None
        self._limiter: FrameLimiter | None = None
        self._timers: dict[Callable[[], None], asyncio.TimerHandle] = {}

    @asynccontextmanager
    async def running(
        self, terminal: Terminal | None = None, *, pace: Pace | None = None
    ) -> AsyncGenerator[None]:
        """Take over a terminal, by default this process's, and restore it on any exit."""
        terminal = terminal or local_terminal()
        frames = FrameWriter(terminal.output, terminal.escapes, self._ascii_only, self._colour)
        self._task = asyncio.current_task()
        limiter = self._limiter = FrameLimiter(partial(self._draw, terminal, frames), pace)
        try:
            with terminal.attached(Listener(self._on_input, self.changed, self._cancel_task)):
                try:
                    frames.enter()
                    limiter.request_frame()
                    yield
                finally:
                    with suppress(OSError):  # the terminal itself has gone
                        frames.leave()
        finally:
            limiter.stop()
            self._reset()

    async def show(self, screen: Screen) -> Any:
        """Show a screen until it closes, and return the value that it closes with."""
        result = self._result = asyncio.get_running_loop().create_future()

        def close(value: Any) -> None:
            if not result.done():
                result.set_result(value)

        screen.close, screen.ring_bell = close, self._request_bell
        self.set_screen(screen)
        self.changed()
        self._press_waiting_keys()
        return await result

    def set_screen(self, screen: Screen) -> None:
        """Show a screen until the next one replaces it, without waiting for it."""
        self._screen, self._context = screen, copy_context()
        self._request_frame()

    def changed(self) -> None:
        """Refresh the screen and request a frame, because the state may have changed."""
        self._call_screen(self._screen.refresh)
        self._request_frame()

    def interrupt(self) -> None:
        """Handle Ctrl-C: raise `Quit` from `show`, or cancel the task if no screen is open."""
        if self._result and not self._result.done():
            self._result.set_exception(Quit())
        else:
            self._cancel_task()

    def _cancel_task(self) -> None:
        if self._task:
            self._task.cancel()

    def _reset(self) -> None:
        for timer in self._timers.values():
            timer.cancel()
        self._timers.clear()
        self._waiting_keys.clear()
        self._keyboard, self._screen = KeyParser(), Waiting("")
        self._task = self._limiter = self._result = self._drawn = None

    def _call_screen(self, callback: Callable[[], object]) -> None:
        """Call a method of the open screen. If it raises, `show` raises that error."""
        if self._result and not self._result.done():
            try:
                self._context.copy().run(callback)
            except Exception as error:
                if self._result.done():
                    raise
                self._result.set_exception(error)

    def _set_timer(self, callback: Callable[[], None], seconds: float | None) -> None:
        """Replace the timer of `callback`. None cancels it."""
        if timer := self._timers.pop(callback, None):
            timer.cancel()
        if seconds is not None:
            self._timers[callback] = asyncio.get_running_loop().call_later(seconds, callback)

    # Keys.

    def _on_input(self, text: str) -> None:
        if self._limiter:
            with self._limiter.measuring_cost():
                self._handle_events(self._keyboard.feed(text))
            self._set_timer(self._on_input_timeout, self._keyboard.timeout)

    def _on_input_timeout(self) -> None:
        self._handle_events(self._keyboard.flush())

    def _handle_events(self, events: list[Event]) -> None:
        for event in events:
            is_repeat = self._repeats.is_repeat(event, asyncio.get_running_loop().time())
            if isinstance(event, Clicked):
                if not (is_repeat and "click" in self._screen.single_keys):
                    self._handle_click(event)
            elif event == "c-c":
                self.interrupt()
            elif isinstance(event, str) and event.startswith("wheel-"):
                self._call_screen(partial(self._screen.handle_key, event))
                self.changed()
            elif len(self._waiting_keys) < MAX_WAITING_KEYS:
                self._waiting_keys.append((event, is_repeat))
                self._press_waiting_keys()

    def _press_waiting_keys(self) -> None:
        while self._waiting_keys and self._result and not self._result.done():
            key, is_repeat = self._waiting_keys.popleft()
            if isinstance(key, Paste):
                self._call_screen(partial(self._screen.paste, key.text))
            elif not (is_repeat and to_latin_keys(key) in self._screen.single_keys):
                self._call_screen(partial(self._screen.press, key))
            self.changed()

    def _handle_click(self, place: Clicked) -> None:
        """Run what was drawn at that place, unless another screen has opened since."""
        if self._drawn:
            screen, frame = self._drawn
            if screen is self._screen and (click := frame.click_at(*place)):
                self._call_screen(click)
                self.changed()

    # Frames.

    def _request_frame(self) -> None:
        if self._limiter:
            self._limiter.request_frame()

    def _request_bell(self) -> None:
        self._bell_pending = True
        self._request_frame()

    def _draw(self, terminal: Terminal, frames: FrameWriter) -> None:
        self._call_screen(self._screen.refresh)
        try:
            size = terminal.size()
            frame = Frame(*size, frames.shown, pictures=self._colour and not self._ascii_only)
            self._context.copy().run(self._render, Canvas(frame, 0, 0, *size))
            self._drawn = self._screen, frame
            ring_bell, self._bell_pending = self._bell_pending, False
            frames.show(frame, ring_bell)
        except OSError:
            self._cancel_task()

    def _render(self, canvas: Canvas) -> None:
        if canvas.width < MIN_COLUMNS or canvas.height < MIN_ROWS:
            canvas.paragraph(0, tr("Make this window larger: cardhall needs 60 by 18."))
            return
        if alert := self._alert():
            line = canvas.middle(canvas.width - 2)
            top = canvas.height - min(2, len(wrap_text(alert, line.width)))
            line.paragraph(top, alert, WARNING)
            canvas = canvas.part(height=top)
        try:
            self._screen.render(canvas, self._banner())
            self._set_timer(self.changed, self._screen.seconds_to_redraw())
        except Exception as error:
            if self._result and not self._result.done():
                self._result.set_exception(error)


class RepeatDetector:
    """Tells a held or doubled key or click from one that is meant."""

    def __init__(self) -> None:
        self._last: Event | None = None
        self._repeats_until = 0.0

    def is_repeat(self, event: Event, now: float) -> bool:
        if event == self._last and now < self._repeats_until:
            self._repeats_until = max(self._repeats_until, now + HELD_GAP_SECONDS)
            return True
        self._last, self._repeats_until = event, now + DOUBLE_SECONDS
        return False


class FrameLimiter:
    """Merges requests for a frame, and keeps a pause between frames."""

    def __init__(self, draw: Callable[[], None], pace: Pace | None) -> None:
        self._draw = draw
        self._pace = pace
        self._loop = asyncio.get_running_loop()
        self._timer: asyncio.TimerHandle | None = None
        self._earliest_frame = 0.0
        self._cost = 0.0

    def request_frame(self) -> None:
        if not self._timer:
            when = max(self._loop.time() + BATCH_SECONDS, self._earliest_frame)
            self._timer = self._loop.call_at(when, self._draw_frame)

    def stop(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None

    @contextmanager
    def measuring_cost(self) -> Generator[None]:
        """Add the CPU time of this block to the next frame's cost."""
        start = thread_time()
        try:
            yield
        finally:
            self._cost += thread_time() - start

    def _draw_frame(self) -> None:
        try:
            with self.measuring_cost():
                self._draw()
        finally:
            self._timer = None
        cost, self._cost = self._cost, 0.0
        pause = self._pace(cost) if self._pace else 0
        self._earliest_frame = self._loop.time() + max(pause, MIN_FRAME_GAP_SECONDS)
