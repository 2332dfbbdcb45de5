"""Does a meet's work twice a second, in steps between which the hall's tables can move."""

import logging
from collections.abc import Callable, Iterator

from ...engine.game import Refused
from ..gate import Task
from ..links.account import Account
from .boards.audience import PUSH_SECONDS, Audience
from .meet import Meet

log = logging.getLogger(__name__)


class Runner:
    """`finished` is called when the meet is over and its report is stored."""

    def __init__(self, meet: Meet, finished: Callable[["Runner"], None]) -> None:
        self.meet = meet
        self.audience = Audience(meet)
        self.stored = False
        self._finished = finished
        self._gate = meet.services.gate
        self._account = Account(self._gate.own_account.address)
        self._steps: Iterator[None] | None = None
        self._alarm = self._gate.later(PUSH_SECONDS, Task(self._begin, self._account))

    def settle(self) -> Iterator[None]:
        """Yields until the tables have followed all that was changed so far."""
        while self._steps:
            yield
        if not self.stored:
            self._begin()
        while self._steps:
            yield

    def stop(self) -> None:
        self._alarm.cancel()

    def _begin(self) -> None:
        self._alarm.cancel()
        self._steps = self._work()
        self._gate.submit_last(Task(self._step, self._account, self._fail))

    def _work(self) -> Iterator[None]:
        meet = self.meet
        if not meet.services.committer.failing:
            try:
                yield from meet.arrange()
                if meet.saved.status == "over":
                    yield from self._wind_up()
                    return
            except Refused as refusal:
                log.warning("%s: held up (%s)", meet.saved.code, refusal.code)
        yield from self.audience.publish()

    def _wind_up(self) -> Iterator[None]:
        yield from self.audience.publish(last=True)
        yield from self.meet.book.refresh()
        yield from self.meet.wind_up()
        self.stored = True
        self._finished(self)

    def _step(self) -> None:
        assert self._steps
        for _ in self._steps:
            self._gate.submit_last(Task(self._step, self._account, self._fail))
            return
        self._rest()

    def _rest(self) -> None:
        self._steps = None
        if not self.stored:
            self._alarm = self._gate.later(PUSH_SECONDS, Task(self._begin, self._account))

    def _fail(self) -> None:
        """A fault ends the meet, with the marks so far. After a second, it waits for a restart."""
        log.error("%s: failed", self.meet.saved.code)
        was_over = self.meet.saved.status == "over"
        self.meet.end()
        self._rest()
        if was_over:
            self.stop()
