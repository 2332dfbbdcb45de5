"""The hall's only source of time, which tests replace, and a game's clock, which can be paused."""

import asyncio
import time
from collections.abc import Callable
from typing import Protocol


class TimerHandle(Protocol):
    def cancel(self) -> None: ...


class Clock(Protocol):
    """The time and the timers of the event loop."""

    def now(self) -> float:
        """Return monotonic seconds."""
        ...

    def wall(self) -> float:
        """Return the seconds since 1970."""
        ...

    def stopwatch(self) -> float:
        """Return monotonic seconds that are precise enough to time one request."""
        ...

    def soon(self, callback: Callable[[], None], /) -> object:
        """Run the callback at the end of this pass of the event loop."""
        ...

    def later(self, seconds: float, callback: Callable[[], None], /) -> TimerHandle: ...

    def in_thread(self, work: Callable[[], None], then: Callable[[], None]) -> None:
        """Run `work` in a thread, and afterwards `then` on the event loop."""
        ...


class LoopClock:
    """The real `Clock`, on the running asyncio loop."""

    def __init__(self) -> None:
        loop = asyncio.get_running_loop()
        self.now = time.monotonic
        self.wall = time.time
        self.stopwatch = time.perf_counter
        self.soon = loop.call_soon
        self.later = loop.call_later

    def in_thread(self, work: Callable[[], None], then: Callable[[], None]) -> None:
        asyncio.get_running_loop().run_in_executor(None, work).add_done_callback(lambda _: then())


class GameTime:
    """A clock of seconds played, which starts paused.

    All of a game's times are in these seconds, so one pause stops them all. It is monotonic, so
    setting the machine's clock changes nothing.
    """

    __slots__ = ("_now", "_paused_since", "_played", "origin")

    def __init__(self, clock: Clock, played: float, seconds_paused: float) -> None:
        self._now = clock.now
        self._played = played
        self._paused_since = clock.now() - seconds_paused
        # The `Clock.now()` that corresponds to 0 seconds played. None while paused.
        self.origin: float | None = None

    def played(self) -> float:
        return self._played if self.origin is None else self._now() - self.origin

    def seconds_paused(self) -> float:
        """Return how long the current pause has lasted, or 0 while the clock runs."""
        return self._now() - self._paused_since if self.origin is None else 0

    def pause(self) -> None:
        if self.origin is not None:
            self._played, self.origin, self._paused_since = self.played(), None, self._now()

    def resume(self) -> None:
        self.origin = self._now() - self.played()
