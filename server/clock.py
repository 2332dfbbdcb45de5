"""The hall's only source of time, so that tests can hand it another."""

import asyncio
import time
from collections.abc import Callable
from typing import Protocol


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
