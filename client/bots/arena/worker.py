"""The child process that plays batches of games for the arena."""

import os
import signal
import sys
from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import suppress
from queue import SimpleQueue
from threading import Lock, Thread
from typing import Any, NamedTuple, NoReturn, Protocol, TextIO

from ....language import tr
from .referee import CannotLoad, Fault, Faults, Outcome, Referee, Stopwatch, Trail, too_slow
from .schedule import Schedule

# JOINED


class Marked:
    """Stands in for a stream. Lines go out whole, so that those of two workers do not mix."""

    def __init__(self, stream: TextIO, mark_now: Callable[[], str]) -> None:
        self._stream = stream
        self._mark_now = mark_now
        self._begun: dict[str, str] = {}

    def write(self, text: str) -> int:
        if not (mark := self._mark_now()):
            return self._stream.write(text)
        *lines, self._begun[mark] = (self._begun.get(mark, "") + text).split("\n")
        self._stream.write("".join(f"{mark}{line}\n" for line in lines))
        return len(text)

    def writelines(self, lines: Iterable[str]) -> None:
        self.write("".join(lines))

    def flush(self) -> None:
        begun, self._begun = self._begun, {}
        self._stream.write("".join(f"{mark}{line}\n" for mark, line in begun.items() if line))
        self._stream.flush()

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)


# JOINED

# A move that is a little late is waited for, which is cheaper than a new process.
PATIENCE = 0.05
# The value of PYTHONSAFEPATH if the arena has set it, for the worker's start alone.
OURS = "arena"


class Pipe(Protocol):
    """What multiprocessing's pipes, which differ between platforms, have in common."""

    def send(self, obj: Any) -> None: ...
    def recv(self) -> Any: ...
    def poll(self, timeout: float | None = ...) -> bool: ...


class Batch(NamedTuple):
    """Games to play. `faults` are those of its first game that have cost a worker already."""

    numbers: range
    faults: Faults


class Loaded(NamedTuple):
    """The strategies are ready for the batch."""


class Stuck(NamedTuple):
    """A worker's last words: this player's move does not end."""

    player: int
    fault: Fault


Message = Loaded | list[Outcome] | Stuck | CannotLoad


def work(schedule: Schedule, stopwatch: Stopwatch, trail: Trail, pipe: Pipe) -> None:
    # A worker ends when its pipe closes, and takes its strategies' programs with it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        signal.signal(signal.SIGHUP, signal.SIG_IGN)
    if os.environ.get("PYTHONSAFEPATH") == OURS:
        del os.environ["PYTHONSAFEPATH"]  # or a strategy's program would not find its own modules
    # What a strategy prints must not get into the results.
    os.dup2(2, 1)
    marks: dict[int | None, str] = dict(enumerate(entry.mark for entry in schedule.entries))
    if any(marks.values()):
        sys.stderr = Marked(sys.stderr, lambda: marks.get(stopwatch.player, ""))
    sys.stdout = sys.stderr
    if not os.environ.get("PYTHONBREAKPOINT"):
        sys.breakpointhook = _refuse_to_stop
    _Worker(schedule, stopwatch, trail, pipe).run()


def _refuse_to_stop(*_: object, **__: object) -> NoReturn:
    """A worker has no keyboard. The fault's report has the command that stops right here."""
    raise RuntimeError(tr("breakpoint() cannot stop the arena"))


class _Worker:
    """The main thread plays. Another takes orders, and ends the process if a move hangs."""

    def __init__(self, schedule: Schedule, stopwatch: Stopwatch, trail: Trail, pipe: Pipe) -> None:
        self._referee = Referee(schedule, stopwatch, trail)
        self._trail = trail
        self._stopwatch = stopwatch
        self._pipe = pipe
        self._batches = SimpleQueue[Batch]()
        self._speaking = Lock()

    def run(self) -> None:
        Thread(target=self._watch, daemon=True).start()
        try:
            while True:
                self._play(self._batches.get())
        except CannotLoad as error:
            self._send(error)
            self._exit()

    def _play(self, batch: Batch) -> None:
        referee = self._referee
        referee.load_strategies()
        self._send(Loaded())
        outcomes: list[Outcome] = []
        losses = Counter[int]()
        for number in batch.numbers:
            faults = batch.faults if number == batch.numbers[0] else {}
            outcomes.append(self._lightened(referee.play(number, faults), losses))
            # A strategy may take the process down, and with it whatever has not been sent.
            if referee.strategies or number == batch.numbers[-1]:
                self._send(outcomes)
                outcomes = []

    def _lightened(self, outcome: Outcome, losses: Counter[int]) -> Outcome:
        """Without its moves, unless it is among a player's first `losses` of the batch."""
        if kept := self._referee.schedule.losses_kept:
            losses.update(outcome.losers)
            if any(losses[player] <= kept for player in outcome.losers):
                return outcome
        outcome.moves.clear()
        return outcome

    def _send(self, message: Message) -> None:
        with self._speaking, suppress(OSError):
            self._pipe.send(message)

    def _watch(self) -> None:
        with suppress(EOFError, OSError):  # the arena has finished, or is gone
            while True:
                if self._pipe.poll(PATIENCE):
                    self._batches.put(self._pipe.recv())
                with self._speaking:
                    self._give_up_if_stuck()
        self._exit()

    def _give_up_if_stuck(self) -> None:
        player = self._stopwatch.player
        if player in self._referee.strategies and self._stopwatch.overdue > PATIENCE:
            report = self._referee.strategies[player].blame(too_slow(self._referee.schedule))
            self._pipe.send(Stuck(player, Fault(report, self._trail.moves(), hung=True)))
            self._exit()

    def _exit(self) -> NoReturn:
        try:
            self._referee.close_strategies()
            sys.stderr.flush()
        finally:  # writing fails once the terminal has been closed
            os._exit(0)
