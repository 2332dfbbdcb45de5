"""Whose code a worker is running, and until when it may: kept where the arena can see it too."""

from math import inf
from multiprocessing.sharedctypes import RawValue
from time import monotonic


class Stopwatch:
    """It lives in shared memory, so it can still be read when the worker has crashed or hangs."""

    def __init__(self) -> None:
        self._player = RawValue("i", -1)
        self._deadline = RawValue("d", inf)

    def start(self, player: int, seconds: float) -> None:
        self._player.value = player
        self._deadline.value = monotonic() + seconds

    def stop(self) -> None:
        self._deadline.value = inf
        self._player.value = -1

    @property
    def player(self) -> int | None:
        return None if self._player.value < 0 else self._player.value

    @property
    def overdue(self) -> float:
        """By how many seconds; negative while there is time left."""
        return monotonic() - self._deadline.value
