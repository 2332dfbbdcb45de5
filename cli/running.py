"""Running a command on an event loop, with or without a screen, until it ends or is stopped."""

import asyncio
import logging
import os
import signal
import sys
from collections.abc import AsyncGenerator, Awaitable, Callable, Coroutine
from contextlib import asynccontextmanager, suppress
from typing import TYPE_CHECKING, Any

from ..client.errors import Quit
from .flags import Look

if TYPE_CHECKING:
    from ..client.app.frontend import Frontend

STOP_SIGNALS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]


def headless(work: Coroutine[Any, Any, None], interrupted: int = 0) -> None:
    """`interrupted` is the exit status after Ctrl-C or a signal."""
    try:
        from uvloop import new_event_loop
    except ImportError:
        new_event_loop = None
    with asyncio.Runner(loop_factory=new_event_loop) as runner:
        try:
            runner.run(_stoppable(work))
        except asyncio.CancelledError:
            sys.exit(interrupted)


def on_screen(look: Look, flow: Callable[["Frontend"], Awaitable[None]]) -> None:
    """On asyncio's own loop: uvloop would make the terminal non-blocking."""

    async def run() -> None:
        async with _frontend(look) as frontend:
            _on_signal(signal.SIGINT, frontend.interrupt)
            await flow(frontend)

    logging.getLogger().addHandler(logging.NullHandler())  # nothing may write over the screen
    with suppress(Quit, asyncio.CancelledError):
        asyncio.run(_stoppable(run()))


@asynccontextmanager
async def _frontend(look: Look) -> AsyncGenerator["Frontend"]:
    ascii_only = look.ascii or not (sys.stdout.encoding or "").lower().startswith("utf")
    terminal = all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout))
    if look.plain or not terminal or os.environ.get("TERM") == "dumb":
        from ..client.frontends.plain.frontend import Plain

        yield Plain(ascii_only)
        return
    from ..client.frontends.terminal.frontend import FullScreen

    frontend = FullScreen(ascii_only, colour=not os.environ.get("NO_COLOR"))
    async with frontend.display.running():
        yield frontend


async def _stoppable(work: Coroutine[Any, Any, None]) -> None:
    """A signal cancels the work, so that the terminal is restored and the hall says goodbye."""
    task = asyncio.current_task()
    assert task
    for number in (signal.SIGINT, *STOP_SIGNALS):
        if number == signal.SIGINT or signal.getsignal(number) != signal.SIG_IGN:  # as under nohup
            _on_signal(number, task.cancel)
    await work


def _on_signal(number: int, do: Callable[[], object]) -> None:
    loop = asyncio.get_running_loop()
    try:
        loop.add_signal_handler(number, do)
    except NotImplementedError:  # Windows
        signal.signal(number, lambda _number, _frame: loop.call_soon_threadsafe(do))
