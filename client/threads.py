"""Waiting for something that blocks, and that may never return."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Future
from threading import Thread
from typing import TypeVar

T = TypeVar("T")


def run_in_daemon_thread(work: Callable[[], T]) -> asyncio.Future[T]:
    """Unlike `asyncio.to_thread`, it lets the program end while `work` is still at it."""
    outcome = Future[T]()
    outcome.set_running_or_notify_cancel()

    def run() -> None:
        try:
            outcome.set_result(work())
        except Exception as problem:
            outcome.set_exception(problem)

    Thread(target=run, daemon=True).start()
    return asyncio.wrap_future(outcome)
