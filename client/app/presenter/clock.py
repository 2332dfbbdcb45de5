"""The clock of a table, and when it is time to warn."""

from typing import NamedTuple

from ...games.voice import minutes
from ..model import Model

WARN_SECONDS = 10


class Clock(NamedTuple):
    left: float
    total: float
    paused: bool

    def __str__(self) -> str:
        return minutes(self.left)

    @property
    def running_out(self) -> bool:
        return self.left <= min(WARN_SECONDS, self.total / 2)

    @property
    def worth_a_warning(self) -> bool:
        """One that was short from the start is not."""
        return self.total > WARN_SECONDS

    @property
    def next_tick(self) -> float | None:
        """In how many seconds it will read otherwise."""
        return self.left % 1 + 0.01 if self.left and not self.paused else None


def clock_of(model: Model) -> Clock | None:
    left, total = model.clock(), model.state and model.state.get("clock_total")
    if left is None or not total:
        return None
    return Clock(left, total, bool(model.room and model.room.get("paused")))
