"""Running a schedule on several cores, and going on when a strategy takes its process down."""

import multiprocessing
import os
import signal
from collections import deque
from collections.abc import Callable, Generator
from contextlib import contextmanager, suppress
from multiprocessing.connection import wait

from ..strategies.strategy import StrategyError, sentence
from .referee import LOADING_SECONDS, CannotLoad, Fault, Outcome, Stopwatch, Trail, too_slow
from .schedule import Schedule
from .worker import OURS, Batch, Loaded, Message, Stuck, work

# How long a worker has to end by itself, which it cannot while one long operation holds the GIL.
GRACE = 1
HASH_SEED = "0"
# After so many seconds of loading, people wonder what the arena is doing.
SLOW_TO_LOAD = 2


def cores() -> int:
    allowed = getattr(os, "sched_getaffinity", None)
    return len(allowed(0)) if allowed else os.cpu_count() or 1


def outcomes(
    schedule: Schedule, jobs: int, waiting_for: Callable[[int], None] = lambda _: None
) -> Generator[Outcome]:
    """The outcome of every game, in any order. Raises `CannotLoad`, or `StrategyError`.

    `waiting_for` is called, again and again, with a player that is slow to load.
    """
    batches = deque(Batch(numbers, {}) for numbers in schedule.batches())
    # Windows waits for some 60 pipes at most.
    jobs = min(jobs, 60) if os.name == "nt" else jobs
    workers: list[_Worker] = []
    try:
        while batches or any(worker.batch for worker in workers):
            for worker in workers:
                if batches and not worker.batch:
                    worker.give(batches.popleft())
            while batches and len(workers) < jobs:
                workers.append(_Worker(schedule, waiting_for))
                workers[-1].give(batches.popleft())
            ready = wait([worker.pipe for worker in workers], timeout=0.1)
            for worker in workers.copy():
                news = worker.receive() if worker.pipe in ready else worker.check()
                if isinstance(news, Batch):
                    workers.remove(worker)
                    worker.end()
                    batches.appendleft(news)
                else:
                    yield from news
    finally:
        for worker in workers:
            worker.pipe.close()
        for worker in workers:
            worker.end()


class _Worker:
    """A worker from the outside. Its news is outcomes or, if it is lost, the rest of its batch."""

    def __init__(self, schedule: Schedule, waiting_for: Callable[[int], None]) -> None:
        self.batch: Batch | None = None
        self._loading = True
        self._schedule = schedule
        self._waiting_for = waiting_for
        self._stopwatch = Stopwatch()
        self._trail = Trail()
        context = multiprocessing.get_context("spawn")
        self.pipe, theirs = context.Pipe()
        shared = self._stopwatch, self._trail
        self._process = context.Process(target=work, args=(schedule, *shared, theirs))
        with theirs, _inheritance():
            self._process.start()

    def give(self, batch: Batch) -> None:
        self.batch, self._loading = batch, True
        with suppress(OSError):  # `receive` will find that it has ended
            self.pipe.send(batch)

    def receive(self) -> list[Outcome] | Batch:
        try:
            message: Message = self.pipe.recv()
        except (EOFError, OSError):
            self.end()
            return self._lost(f"it ended Python with code {self._process.exitcode}", hung=False)
        match message:
            case CannotLoad():
                raise message
            case Loaded():
                self._loading = False
                return []
            case Stuck(player, fault):
                return self._rest(player, fault)
            case _:
                assert self.batch
                rest = self.batch.numbers[len(message) :]
                self.batch = Batch(rest, {}) if rest else None
                return message

    def check(self) -> list[Outcome] | Batch:
        player, overdue = self._stopwatch.player, self._stopwatch.overdue
        if self.pipe.poll():
            return []
        if self._loading and player is not None and LOADING_SECONDS + overdue > SLOW_TO_LOAD:
            self._waiting_for(player)
        if overdue < GRACE:
            return []
        self._process.kill()
        not_loaded = f"it has not loaded after {LOADING_SECONDS} s"
        return self._lost(not_loaded if self._loading else too_slow(self._schedule), hung=True)

    def _lost(self, problem: str, hung: bool) -> Batch:
        player = self._stopwatch.player
        if player is None:
            raise StrategyError("A process of the arena was ended from outside: run it again.")
        report = sentence(self._schedule.entries[player].strategy, problem)
        if self._loading:
            raise CannotLoad(player, report)
        return self._rest(player, Fault(report, self._trail.moves(), hung))

    def _rest(self, player: int, fault: Fault) -> Batch:
        assert self.batch
        return Batch(self.batch.numbers, {**self.batch.faults, player: fault})

    def end(self) -> None:
        self.pipe.close()
        self._process.join(GRACE)
        self._process.kill()
        self._process.join()


@contextmanager
def _inheritance() -> Generator[None]:
    """A worker leaves Ctrl-C to the arena from its first moment, and orders sets like the rest.

    It starts without the current folder on its path, where a select.py would hide Python's own.
    """
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    ours = {"PYTHONHASHSEED": HASH_SEED, "PYTHONSAFEPATH": os.environ.get("PYTHONSAFEPATH") or OURS}
    before = {name: os.environ[name] for name in ours if name in os.environ}
    os.environ.update(ours)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)
        for name in ours:
            del os.environ[name]
        os.environ.update(before)
