"""Sharing a few worker processes among all the bots that search. This runs in the parent."""

import asyncio
import logging
import os
from collections.abc import Callable
from contextlib import suppress
from math import inf
from typing import Self
from weakref import WeakValueDictionary

from msgspec.structs import asdict

from ...engine.game import Action, Plan
from ...engine.thinking import Answer, Question
from .messages import FatalError, Think, Thinking, Thought
from .spawn import ChildConnection, spawn_child

log = logging.getLogger(__name__)

# At least two, so that one stuck game holds up no other.
WORKERS = max(2, min(4, (os.cpu_count() or 1) - 1))
# With more askers than this for each worker, all searches get a smaller share of their budget.
ASKERS_AT_FULL_DEPTH = 2
# A smaller share would be no quicker, so the asker goes by the rule of thumb instead.
MIN_SHARE = 0.05
IDLE_SECONDS = 300
REPLY_TIMEOUT_SECONDS = 60
# A worker may have been killed from outside, so a question gets a second one.
ATTEMPTS = 2
# How long bots go by the rule of thumb after workers have failed to start.
RETRY_SECONDS = 60


class GameFault(Exception):
    """A game's code has raised an exception in a search, hung, or ended its process."""


class ThinkerPool:
    """A `Thinker` for the length of an `async with` block. A worker starts when it is needed.

    Each asker has one question in the queue at a time, so none can hold up the others.
    """

    def __init__(self, workers: int = WORKERS, idle_seconds: float = IDLE_SECONDS) -> None:
        self._loop = asyncio.get_running_loop()
        self._capacity = workers * ASKERS_AT_FULL_DEPTH
        self._idle_seconds = idle_seconds
        self._free = asyncio.Semaphore(workers)
        # A lock exists for as long as its asker has a question.
        self._turns = WeakValueDictionary[object, asyncio.Lock]()
        self._askers = 0
        self._idle: dict[_Worker, asyncio.TimerHandle] = {}
        self._workers: set[_Worker] = set()
        self._answers: set[Answer] = set()
        self._retry_at = -inf

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        self._retry_at = inf
        for answer in [*self._answers]:
            answer.cancel()
        for worker in self._workers:
            self._stop(worker)
        if self._workers:
            await asyncio.wait([worker.task for worker in self._workers])

    def __call__(self, question: Question, asker: object, is_wanted: Callable[[], bool]) -> Answer:
        turn = self._turns.setdefault(asker, asyncio.Lock())
        answer = asyncio.run_coroutine_threadsafe(
            self._queue(question, turn, is_wanted), self._loop
        )
        self._answers.add(answer)
        answer.add_done_callback(self._answers.discard)
        return answer

    async def _queue(
        self, question: Question, turn: asyncio.Lock, is_wanted: Callable[[], bool]
    ) -> Plan[Action] | None:
        async with turn:
            if self._capacity / (self._askers + 1) < MIN_SHARE:
                return None
            self._askers += 1
            try:
                async with self._free:
                    if not is_wanted() or self._loop.time() < self._retry_at:
                        return None
                    share = min(1, self._capacity / self._askers)
                    return await self._search(Think(asdict(question), share))
            finally:
                self._askers -= 1

    async def _search(self, request: Think) -> Plan[Action] | None:
        deaths = 0
        for attempt in range(ATTEMPTS):
            worker = self._take_idle_worker() if attempt == 0 else None
            worker = worker or self._start_worker()
            reply = None
            try:
                reply = await worker.ask(request)
            finally:
                if isinstance(reply, Thought):
                    self._idle[worker] = self._loop.call_later(
                        self._idle_seconds, self._stop, worker
                    )
                else:
                    self._stop(worker)
            if isinstance(reply, Thought):
                return reply.plan and Plan(*reply.plan)
            if isinstance(reply, FatalError):
                raise GameFault(reply.message)
            deaths += isinstance(reply, Thinking)
        # The rule of thumb runs the game's code in this process, which that code must not end too.
        if deaths == ATTEMPTS:
            raise GameFault("Its search has ended or frozen each process that tried it.")
        if not deaths:
            log.warning("No process could be started for the bots: they play without searching")
            self._retry_at = self._loop.time() + RETRY_SECONDS
        return None

    def _take_idle_worker(self) -> "_Worker | None":
        """The one that was used last, so that spare ones stay idle and are stopped."""
        if not self._idle:
            return None
        worker, timer = self._idle.popitem()
        timer.cancel()
        return worker

    def _start_worker(self) -> "_Worker":
        worker = _Worker()
        self._workers.add(worker)
        worker.task.add_done_callback(lambda _: self._workers.discard(worker))
        return worker

    def _stop(self, worker: "_Worker") -> None:
        if timer := self._idle.pop(worker, None):
            timer.cancel()
        worker.stop()


class _Worker:
    """One child process, which lives as long as `task` runs."""

    def __init__(self) -> None:
        self._child: asyncio.Future[ChildConnection] = asyncio.get_running_loop().create_future()
        self._stopping = False
        self.task = asyncio.create_task(self._run())

    async def ask(self, request: Think) -> object:
        """Return the child's last message: `Thinking` if it died in the search, None if before."""
        reply = None
        with suppress(TimeoutError):
            async with asyncio.timeout(REPLY_TIMEOUT_SECONDS):
                child = await asyncio.shield(self._child)
                child.send(request)
                if isinstance(reply := await child.receive(), Thinking):
                    return await child.receive() or reply
        return reply

    def stop(self) -> None:
        if not self._stopping:  # a second cancellation would interrupt the wait for its exit
            self._stopping = True
            self.task.cancel()

    async def _run(self) -> None:
        try:
            # With a fixed hash seed, a game that iterates over a set is searched alike everywhere.
            async with spawn_child(variables={"PYTHONHASHSEED": "0"}) as child:
                self._child.set_result(child)
                await asyncio.Event().wait()
        except OSError:
            self._child.set_result(ChildConnection(None))
