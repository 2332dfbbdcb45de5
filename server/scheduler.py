"""Runs the hall's work (requests, timers and closed connections) in a fair order."""

import logging
from collections.abc import Callable
from dataclasses import dataclass
from heapq import heappop, heappush, heapreplace
from itertools import count
from typing import Generic, TypeVar

from .. import language
from ..language import ENGLISH, Language
from .accounts import Account, Address
from .clock import Alarm, Clock
from .storage.committer import Committer

# JOINED

Work = TypeVar("Work")
# Within an address, work lines up as if it had come later by so many times its account's recent
# cost. Strictly by cost, a bot that has just ended a game would wait behind hundreds of its like.
HANDICAP = 10


class FairQueue(Generic[Work]):
    def __init__(self) -> None:
        # A heap of the addresses that have work waiting, each with a heap of that work.
        self.waiting: list[tuple[float, int, Address]] = []
        self._work: dict[Address, list[tuple[float, int, Work]]] = {}
        self._arrivals = count()

    def add(self, account: Account, work: Work, now: float) -> None:
        address, arrival = account.address, next(self._arrivals)
        if address not in self._work:
            self._work[address] = []
            heappush(self.waiting, (address.load, arrival, address))
        place = now + HANDICAP * 2.0 ** (account.load - now)
        heappush(self._work[address], (place, arrival, work))

    def take(self) -> Work:
        load, arrival, address = self.waiting[0]
        while load != address.load:  # it has been charged since it took its place
            heapreplace(self.waiting, (address.load, arrival, address))
            load, arrival, address = self.waiting[0]
        its_work = self._work[address]
        work = heappop(its_work)[2]
        if not its_work:
            heappop(self.waiting)
            del self._work[address]
        return work


# JOINED

log = logging.getLogger(__name__)
# After so much work the hall sends what it has, and looks for what has come in the meantime.
PASS_SECONDS = 0.001
# Moves from the host's own machine fill a pass so many times more slowly. Each pass costs a commit,
# and a thousand bots at full speed would otherwise spend much of their time on those.
OWN_MOVES = 10
# Sending comes later, and for everyone together, so it is charged by this estimate.
SECONDS_A_FRAME = 5e-6
SECONDS_A_BYTE = 2e-9  # not counted for a move, whose frames are small


@dataclass(eq=False, slots=True)
class Task:
    work: Callable[[], None]
    account: Account
    # Ends what a fault in `work` may have left broken.
    on_fault: Callable[[], None] | None = None
    # It changes nothing but by moves, which can be taken back. So it may share their commit.
    batched: bool = False
    language: Language = ENGLISH
    alarm: Alarm | None = None
    cancelled: bool = False

    def cancel(self) -> None:
        self.cancelled = True
        if self.alarm:
            self.alarm.cancel()
            self.alarm = None


class Scheduler:
    """Runs each task in its language, contains its faults and charges its cost.

    At the end of each pass of the event loop it commits, and only then lets the outbox go.
    """

    def __init__(self, committer: Committer, clock: Clock) -> None:
        # For the work that the hall does on nobody's behalf.
        self.own_account = Account(Address(""))
        self._committer = committer
        self._frames = committer.outbox.frames
        self._moves = committer.moves
        self._clock = clock
        self._stopwatch = clock.stopwatch
        self._urgent = FairQueue[Task]()
        self._patient = FairQueue[Task]()
        self._spent = 0.0
        self._running = False
        self._pass_open = False
        self._closed = False

    def run(self, task: Task) -> None:
        """At once, however busy the hall is."""
        if task.cancelled or self._closed:
            return
        if not self._pass_open:
            self._open_pass()
        stopwatch, frames, moves = self._stopwatch, len(self._frames), len(self._moves)
        began, self._running = stopwatch(), True
        spoken = language.current.get()
        try:
            if task.language is not spoken:  # looking is much cheaper than setting
                language.current.set(task.language)
            if not task.batched:
                self.settle()
            task.work()
        except Exception:
            self.contain(task.on_fault)
        finally:
            if language.current.get() is not spoken:
                language.current.set(spoken)
            self._running = False
        now = stopwatch()
        if len(self._moves) > moves:
            cost = now - began + SECONDS_A_FRAME * (len(self._frames) - frames)
            self._spent += cost / OWN_MOVES if task.account.address.own else cost
        else:
            sizes = [len(frame) for _, frame in self._frames[frames:]]
            cost = now - began + SECONDS_A_FRAME * len(sizes) + SECONDS_A_BYTE * sum(sizes)
            self._spent += cost
        task.account.charge(cost, now)

    def submit(self, task: Task) -> None:
        """At once if the hall has time to spare, or else after those who have cost it less."""
        if self._running or self._urgent.waiting or self._spent > PASS_SECONDS:
            self._urgent.add(task.account, task, self._stopwatch())
            self._open_pass()
        else:
            self.run(task)

    def submit_last(self, task: Task) -> None:
        """After all that `submit` was given, though a busy hall still does one in each pass."""
        self._patient.add(task.account, task, self._stopwatch())
        self._open_pass()

    def later(self, seconds: float, task: Task) -> Task:
        task.alarm = self._clock.later(seconds, lambda: self._ring(task))
        return task

    def settle(self) -> None:
        """Commit the moves so far: what the running task does next cannot be taken back."""
        self._committer.commit()

    def apart(self, work: Callable[[], None], on_fault: Callable[[], None]) -> None:
        """Do a part of the running task, which goes on even if this part fails."""
        try:
            work()
        except Exception:
            self.contain(on_fault)

    def close(self, last: Task) -> None:
        """Run `last` and send everything. Nothing runs after it."""
        self.run(last)
        self._committer.flush()
        self._closed = True

    def contain(self, on_fault: Callable[[], None] | None) -> None:
        """Call it while handling an exception."""
        log.exception("The hall has run into a fault")
        try:
            self.settle()
            if on_fault:
                on_fault()
        except Exception:
            log.exception("Clearing up after that fault failed too")

    def _ring(self, task: Task) -> None:
        task.alarm = None
        self.submit(task)

    def _open_pass(self) -> None:
        if not self._pass_open:
            self._pass_open = True
            self._clock.soon(self._end_pass)

    def _end_pass(self) -> None:
        if self._closed:
            return
        urgent, patient = self._urgent, self._patient
        self._spent = 0.0  # or a flood of what runs at once would keep the queue from moving
        while urgent.waiting and self._spent <= PASS_SECONDS:
            self.run(urgent.take())
        while patient.waiting:
            self.run(patient.take())
            if urgent.waiting or self._spent > PASS_SECONDS:
                break
        self._pass_open, self._spent = False, 0.0
        if urgent.waiting or patient.waiting:
            self._open_pass()
        self._committer.flush()
