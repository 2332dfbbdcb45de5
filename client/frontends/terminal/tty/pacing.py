"""When the next frame is drawn: once for a burst of changes, and later if the last was costly."""

import asyncio
from collections.abc import Callable, Generator
from contextlib import contextmanager
from time import thread_time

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
