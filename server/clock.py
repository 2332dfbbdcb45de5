"""The hall's only source of time, which tests replace, and a game's clock, which can be paused."""

import asyncio
import time
from collections.abc import Callable
from typing import Protocol

# JOINED


class Alarm(Protocol):
    def cancel(self) -> None: ...


class Clock(Protocol):
    def now(self) -> float:
        """Seconds that never go back."""
        ...

    def wall(self) -> float:
        """Seconds since 1970."""
        ...

    def stopwatch(self) -> float:
        """Seconds too, but fine enough to time one request."""
        ...

    def soon(self, callback: Callable[[], None], /) -> object:
        """Call back at the end of this pass of the event loop."""
        ...

    def later(self, seconds: float, callback: Callable[[], None], /) -> Alarm: ...

    def in_thread(self, work: Callable[[], None], then: Callable[[], None]) -> None:
        """Call `then` on the event loop once `work` is done."""
        ...


class LoopClock:
    def __init__(self) -> None:
        loop = asyncio.get_running_loop()
        self.now = time.monotonic
        self.wall = time.time
        self.stopwatch = time.perf_counter
        self.soon = loop.call_soon
        self.later = loop.call_later

    def in_thread(self, work: Callable[[], None], then: Callable[[], None]) -> None:
        asyncio.get_running_loop().run_in_executor(None, work).add_done_callback(lambda _: then())


# JOINED


class GameTime:
    """It starts paused. It never asks the date, so setting the machine's clock changes nothing."""

    __slots__ = ("_now", "_paused_since", "_played", "origin")

    def __init__(self, clock: Clock, played: float, waited: float) -> None:
        self._now = clock.now
        self._played = played
        self._paused_since = clock.now() - waited
        # While it runs: the hall's time at which nothing had been played.
        self.origin: float | None = None

    def played(self) -> float:
        """All of a game's times are these seconds, so a pause stops them all."""
        return self._played if self.origin is None else self._now() - self.origin

    def waited(self) -> float:
        """The seconds that this pause has lasted."""
        return self._now() - self._paused_since if self.origin is None else 0

    def pause(self) -> None:
        if self.origin is not None:
            self._played, self.origin, self._paused_since = self.played(), None, self._now()

    def resume(self) -> None:
        self.origin = self._now() - self.played()
