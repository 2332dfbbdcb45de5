"""`Stills`: the moments, such as a finished trick, that a screen shows before the present."""

from collections.abc import Callable
from typing import NamedTuple

from ....engine.kit.types import Still

MIN_SECONDS, MAX_SECONDS = 0.01, 10


class Queued(NamedTuple):
    still: Still
    # How many lines of moves the log had once this moment had come.
    lines_logged: int

    @property
    def seconds(self) -> float:
        return min(MAX_SECONDS, self.still.get("seconds") or 0)


class Stills:
    """Shows each still for its time, and keeps the screen from falling behind the game."""

    def __init__(self, now: Callable[[], float]) -> None:
        self._now = now
        self._queue: list[Queued] = []
        self._shown_since = 0.0

    @property
    def current(self) -> Queued | None:
        return self._queue[0] if self._queue else None

    @property
    def seconds_left(self) -> float | None:
        if not (shown := self.current):
            return None
        return max(MIN_SECONDS, self._shown_since + shown.seconds - self._now())

    def advance(self) -> None:
        """Drop the stills whose time is up. A screen calls it before it draws, not meanwhile."""
        while self._queue and self._now() >= self._shown_since + self._queue[0].seconds:
            self._shown_since += self._queue.pop(0).seconds

    def add(self, stills: list[Queued]) -> None:
        """Queue a move's stills. Of those that are still waiting, only the latest score is kept."""
        self.advance()
        if not self.current:
            self._shown_since = self._now()
        if stills:
            scores = [each for each in self._queue[1:] + stills if "points" in each.still]
            self._queue[1:] = [each for each in scores[-1:] if each not in stills]
            self._queue += stills

    def skip(self) -> None:
        if self.current:
            self._queue.pop(0)
            self._shown_since = self._now()
