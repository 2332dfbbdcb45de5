"""The child process that plays batches of games for the arena."""

import os
import signal
import sys
import traceback
from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import suppress
from queue import SimpleQueue
from threading import Lock, Thread
from time import monotonic
from typing import Any, NamedTuple, NoReturn, Protocol, TextIO

from ....language import tr
from . import ArenaError
from .referee import (
    CannotLoad,
    Fault,
    Faults,
    Outcome,
    Referee,
    SharedMoveLog,
    SharedTimer,
    describe_timeout,
)
from .schedule import Schedule

POLL_SECONDS = 0.05
REPORT_SECONDS = 0.5
# Waiting for a move that is only this late is cheaper than starting a new process.
LATE_MOVE_SECONDS = 0.05
# The value of PYTHONSAFEPATH if it was set only to start this process, and not by the user.
SET_BY_ARENA = "arena"


class Pipe(Protocol):
    """What multiprocessing's pipes, which differ between platforms, have in common."""

    def send(self, obj: Any) -> None: ...
    def recv(self) -> Any: ...
    def poll(self, timeout: float | None = ...) -> bool: ...


class Batch(NamedTuple):
    """The numbers of games to play. `faults` are those in the first that ended earlier workers."""

    numbers: range
    faults: Faults


class Loaded(NamedTuple):
    """The worker has loaded the strategies for its batch."""


class MoveTimedOut(NamedTuple):
    """The worker is about to exit, because this player's move has not returned."""

    player: int
    fault: Fault


WorkerMessage = Loaded | list[Outcome] | MoveTimedOut | CannotLoad | ArenaError


def run_worker(schedule: Schedule, timer: SharedTimer, move_log: SharedMoveLog, pipe: Pipe) -> None:
    """Set up the process, and play each batch that arrives until the pipe is closed."""
    # A signal would end the worker without stopping its strategies' programs.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        signal.signal(signal.SIGHUP, signal.SIG_IGN)
    if os.environ.get("PYTHONSAFEPATH") == SET_BY_ARENA:
        del os.environ["PYTHONSAFEPATH"]  # or a strategy's program would not find its own modules
    # What a strategy prints goes to stderr, since stdout is for the results.
    os.dup2(2, 1)
    prefixes: dict[int | None, str] = dict(enumerate(entry.prefix for entry in schedule.entries))
    if any(prefixes.values()):
        sys.stderr = PrefixedStream(sys.stderr, lambda: prefixes.get(timer.player, ""))
    sys.stdout = sys.stderr
    if not os.environ.get("PYTHONBREAKPOINT"):
        sys.breakpointhook = _refuse_breakpoint
    _Worker(schedule, timer, move_log, pipe).run()


def _refuse_breakpoint(*_: object, **__: object) -> NoReturn:
    # A worker has no keyboard. The report of this fault gives a command that does stop here.
    raise RuntimeError(tr("breakpoint() cannot stop the arena"))


class _Worker:
    """The main thread plays. A watchdog thread receives batches, and exits if a move hangs."""

    def __init__(
        self, schedule: Schedule, timer: SharedTimer, move_log: SharedMoveLog, pipe: Pipe
    ) -> None:
        self._referee = Referee(schedule, timer, move_log)
        self._schedule = schedule
        self._timer = timer
        self._move_log = move_log
        self._pipe = pipe
        self._batches = SimpleQueue[Batch]()
        self._send_lock = Lock()

    def run(self) -> None:
        Thread(target=self._run_watchdog, daemon=True).start()
        try:
            while True:
                self._play(self._batches.get())
        except CannotLoad as error:
            self._send(error)
        except Exception:
            traceback.print_exc()
            self._send(ArenaError(tr("The game's own code has failed, as shown above.")))
        self._exit()

    def _play(self, batch: Batch) -> None:
        self._referee.load_strategies()
        self._send(Loaded())
        outcomes: list[Outcome] = []
        losses, sent_at = Counter[int](), monotonic()
        for number in batch.numbers:
            outcome = self._referee.play(number, batch.faults if number == batch.numbers[0] else {})
            self._drop_unneeded_moves(outcome, losses)
            outcomes.append(outcome)
            # Send after each game if there is a strategy, since it may crash the process. Slow
            # games are sent too, for the progress bar.
            is_due = number == batch.numbers[-1] or monotonic() - sent_at > REPORT_SECONDS
            if self._referee.strategies or is_due:
                self._send(outcomes)
                outcomes, sent_at = [], monotonic()

    def _drop_unneeded_moves(self, outcome: Outcome, losses: Counter[int]) -> None:
        """Clear the moves, unless this is one of a player's first losses in the batch."""
        if wanted := self._schedule.losses_to_save:
            losses.update(outcome.losers)
            if any(losses[player] <= wanted for player in outcome.losers):
                return
        outcome.moves.clear()

    def _send(self, message: WorkerMessage) -> None:
        with self._send_lock, suppress(OSError):
            self._pipe.send(message)

    def _run_watchdog(self) -> None:
        with suppress(EOFError, OSError):  # the parent has finished, or has died
            while True:
                if self._pipe.poll(POLL_SECONDS):
                    self._batches.put(self._pipe.recv())
                with self._send_lock:
                    self._exit_if_timed_out()
        self._exit()

    def _exit_if_timed_out(self) -> None:
        player, strategies = self._timer.player, self._referee.strategies
        if player in strategies and self._timer.overdue_seconds > LATE_MOVE_SECONDS:
            message = strategies[player].with_location(describe_timeout(self._schedule))
            fault = Fault(message, self._move_log.read(), timed_out=True)
            self._pipe.send(MoveTimedOut(player, fault))
            self._exit()

    def _exit(self) -> NoReturn:
        try:
            self._referee.close_strategies()
            sys.stderr.flush()
        finally:  # writing fails once the terminal has been closed
            os._exit(0)


class PrefixedStream:
    """Wraps a text stream, and starts each line with the prefix of the entry that printed it.

    It writes whole lines only, so that the output of two workers does not mix within a line.
    """

    def __init__(self, stream: TextIO, current_prefix: Callable[[], str]) -> None:
        self._stream = stream
        self._current_prefix = current_prefix
        # The unfinished line of each prefix.
        self._pending: dict[str, str] = {}

    def write(self, text: str) -> int:
        if not (prefix := self._current_prefix()):
            return self._stream.write(text)
        *lines, self._pending[prefix] = (self._pending.get(prefix, "") + text).split("\n")
        self._stream.write("".join(f"{prefix}{line}\n" for line in lines))
        return len(text)

    def writelines(self, lines: Iterable[str]) -> None:
        self.write("".join(lines))

    def flush(self) -> None:
        pending, self._pending = self._pending, {}
        self._stream.write("".join(f"{prefix}{line}\n" for prefix, line in pending.items() if line))
        self._stream.flush()

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)
