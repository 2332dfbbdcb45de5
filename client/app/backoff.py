"""Pausing between tries, so that no loop can spin."""

import asyncio

SHORTEST = 0.05
LONGEST = 2


class Backoff:
    def __init__(self) -> None:
        self._seconds = 0.0

    def reset(self) -> None:
        self._seconds = 0.0

    async def pause(self) -> None:
        """The first only lets others run. Each after it is longer."""
        seconds, self._seconds = self._seconds, min(LONGEST, max(SHORTEST, 2 * self._seconds))
        await asyncio.sleep(seconds)
