"""Sharing the door's one core between its guests, so that none can starve the others."""

import time
from collections.abc import Callable

# Of a core, for all guests together. The rest is what lets a quiet guest be served at once.
BUDGET = 0.5
LINGER = 0.25  # seconds


class Shares:
    """Busy addresses get equal parts, and the busy guests of an address equal parts of its part."""

    def __init__(self, now: Callable[[], float] = time.monotonic) -> None:
        self._now = now
        # For each address, when each of its guests will have waited off what they have cost.
        self._owing: dict[str, dict[object, float]] = {}

    def charge(self, address: str, guest: object, cost: float) -> float:
        """Note `cost` seconds of work, and return how long this guest's next must wait."""
        now = self._now()
        self._forget_the_idle(now)
        neighbours = self._owing.setdefault(address, {})
        until = neighbours.setdefault(guest, now)
        parts = len(self._owing) * len(neighbours)
        neighbours[guest] = until + cost * parts / BUDGET
        return max(neighbours[guest] - now, 0)

    def _forget_the_idle(self, now: float) -> None:
        """A guest counts as busy a moment longer, and so makes up for time spent in the queue."""
        for address, guests in list(self._owing.items()):
            for guest, until in list(guests.items()):
                if until + LINGER < now:
                    del guests[guest]
            if not guests:
                del self._owing[address]
