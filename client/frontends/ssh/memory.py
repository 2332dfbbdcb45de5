"""Giving the memory of guests who have left back to the system."""

import asyncio
import ctypes
import gc
import sys

AFTER_SECONDS = 3  # guests tend to leave together


class Sweeper:
    def __init__(self) -> None:
        self._due: asyncio.TimerHandle | None = None
        self._again = False

    def soon(self) -> None:
        # One who leaves just before a sweep is still being seen off, and needs the next.
        self._again = self._due is not None
        self._due = self._due or asyncio.get_running_loop().call_later(AFTER_SECONDS, self._sweep)

    def cancel(self) -> None:
        if self._due:
            self._due.cancel()

    def _sweep(self) -> None:
        self._due = None
        if self._again:
            self.soon()
        # A connection is full of cycles, and a door that has gone quiet would never collect them.
        gc.collect()
        # glibc keeps what was freed, unless it is asked.
        if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
            trim(0)
