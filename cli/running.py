"""Running a command on an event loop, with or without a screen, until it ends or is stopped."""

import asyncio
import logging
import signal
import sys
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from ..client.errors import Quit
from .console import Console
from .flags import Look

if TYPE_CHECKING:
    from ..client.app.frontend import Frontend

STOP_SIGNALS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]


def headless(
    work: Coroutine[Any, Any, None], interrupted: int = 0, hears_ctrl_c: bool = True
) -> None:
    """`interrupted` is the exit status after Ctrl-C or a signal."""
    try:
        from uvloop import new_event_loop
    except ImportError:
        new_event_loop = None

    async def run() -> None:
        stop = _stop_on_signals()
        if hears_ctrl_c:
            _on_signal(signal.SIGINT, stop)
        await work

    with asyncio.Runner(loop_factory=new_event_loop) as runner:
        try:
            runner.run(run())
        except asyncio.CancelledError:
            sys.exit(interrupted)


def on_console(
    look: Look, flow: Callable[[Console], Awaitable[None]], hears_ctrl_c: bool = True
) -> None:
    """On asyncio's own loop: uvloop would make the terminal non-blocking."""

    async def run() -> None:
        console = Console(look, _stop_on_signals())
        if hears_ctrl_c:
            _on_signal(signal.SIGINT, lambda: console.interrupt())
        await flow(console)

    logging.getLogger().addHandler(logging.NullHandler())  # nothing may write over the screen
    with suppress(Quit, asyncio.CancelledError):
        asyncio.run(run())


def on_screen(look: Look, flow: Callable[["Frontend"], Awaitable[None]]) -> None:
    async def show(console: Console) -> None:
        async with console.shown() as frontend:
            await flow(frontend)

    on_console(look, show)


def _stop_on_signals() -> Callable[[], object]:
    """A signal cancels this task, so that the terminal is restored and the hall says goodbye."""
    task = asyncio.current_task()
    assert task
    for number in STOP_SIGNALS:
        if signal.getsignal(number) != signal.SIG_IGN:  # as under nohup
            _on_signal(number, task.cancel)
    return task.cancel


def _on_signal(number: int, do: Callable[[], object]) -> None:
    loop = asyncio.get_running_loop()
    try:
        loop.add_signal_handler(number, do)
    except NotImplementedError:  # Windows
        signal.signal(number, lambda _number, _frame: loop.call_soon_threadsafe(do))
