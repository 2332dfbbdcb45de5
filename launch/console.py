"""Running a command on an event loop, with this process's terminal and signals."""

import asyncio
import logging
import os
import signal
import sys
from collections.abc import AsyncGenerator, Awaitable, Callable, Coroutine, Generator
from contextlib import asynccontextmanager, contextmanager, suppress
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar

from ..client.app.language import current_language_tag
from ..client.errors import Quit
from .home import save_value
from .options import DisplayOptions

if TYPE_CHECKING:
    from ..client.app.frontend import Frontend
    from ..client.frontends.plain.frontend import PlainFrontend

T = TypeVar("T")

STOP_SIGNALS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]


class Console:
    """This process's input and output, on which a frontend can be opened and closed many times.

    The frontend is plain mode or the full screen. While none is open, the terminal is in its
    normal state.
    """

    def __init__(self, display: DisplayOptions, on_ctrl_c: Callable[[], object]) -> None:
        self.ascii = display.ascii or not stdout_is_unicode()
        self.on_ctrl_c = on_ctrl_c
        # None for the full screen. One instance serves the whole run, since it buffers the input.
        self.plain: PlainFrontend | None = None
        is_terminal = sys.stdin.isatty() and sys.stdout.isatty()
        if display.plain or not is_terminal or os.environ.get("TERM") == "dumb":
            from ..client.frontends.plain import frontend

            self.plain = frontend.PlainFrontend(self.ascii)

    @asynccontextmanager
    async def open_frontend(self) -> AsyncGenerator["Frontend"]:
        if self.plain:
            _set_up_language(self.plain)
            with self.handle_ctrl_c(self.plain.interrupt):
                yield self.plain
            return
        from ..client.frontends.terminal.frontend import FullScreen

        screen = FullScreen(self.ascii, colour=not os.environ.get("NO_COLOR"))
        _set_up_language(screen)
        async with screen.display.running():
            with self.handle_ctrl_c(screen.interrupt):
                yield screen

    @contextmanager
    def handle_ctrl_c(self, handler: Callable[[], object]) -> Generator[None]:
        """Make Ctrl-C call `handler` during the `with` block."""
        previous, self.on_ctrl_c = self.on_ctrl_c, handler
        try:
            yield
        finally:
            self.on_ctrl_c = previous

    async def take_pending_input(self) -> list[str]:
        """Remove and return the answers that are typed but unused, to pass them to another process.

        In plain mode one line can answer several questions, as "host no leaderboard" does.
        """
        pending: list[str] = []
        while self.plain and self.plain.lines.has_more:
            pending.append(await self.plain.lines.next() or "")
        return pending

    def put_back_input(self, pending: list[str]) -> None:
        if self.plain:
            for line in reversed(pending):
                self.plain.lines.put_back(line)


def run_on_console(
    display: DisplayOptions, flow: Callable[[Console], Awaitable[T]], handle_ctrl_c: bool = True
) -> T | None:
    """Run `flow` and return its result, or None if the user quits or a signal stops it."""

    async def run() -> T:
        console = Console(display, on_ctrl_c=_cancel_on_stop_signals())
        if handle_ctrl_c:
            _add_signal_handler(signal.SIGINT, lambda: console.on_ctrl_c())
        return await flow(console)

    logging.getLogger().addHandler(logging.NullHandler())  # nothing may write over the screen
    with suppress(Quit, asyncio.CancelledError):
        return asyncio.run(run())  # not on uvloop, which would make the terminal non-blocking
    return None


def run_on_screen(display: DisplayOptions, flow: Callable[["Frontend"], Awaitable[None]]) -> None:
    """Run `flow` with one frontend that stays open throughout."""

    async def run(console: Console) -> None:
        async with console.open_frontend() as frontend:
            await flow(frontend)

    run_on_console(display, run)


def run_headless(
    work: Coroutine[Any, Any, None], interrupt_status: int = 0, handle_ctrl_c: bool = True
) -> None:
    """Run `work` without a frontend. After Ctrl-C or a signal, exit with `interrupt_status`."""
    try:
        from uvloop import new_event_loop
    except ImportError:
        new_event_loop = None

    async def run() -> None:
        cancel = _cancel_on_stop_signals()
        if handle_ctrl_c:
            _add_signal_handler(signal.SIGINT, cancel)
        await work

    with asyncio.Runner(loop_factory=new_event_loop) as runner:
        try:
            runner.run(run())
        except asyncio.CancelledError:
            sys.exit(interrupt_status)


def stdout_is_unicode() -> bool:
    return (sys.stdout.encoding or "").lower().startswith("utf")


def _set_up_language(frontend: "Frontend") -> None:
    """Keep the language of the previous frontend, or else of the command line."""
    if tag := current_language_tag():
        frontend.set_language(tag)
    if not frontend.piped:
        frontend.save_language = partial(save_value, "language")


def _cancel_on_stop_signals() -> Callable[[], object]:
    """Make the stop signals cancel the current task, and return the function that cancels it.

    A cancelled task still cleans up, so the terminal is restored and the hall says goodbye.
    """
    task = asyncio.current_task()
    assert task
    for number in STOP_SIGNALS:
        if signal.getsignal(number) != signal.SIG_IGN:  # nohup, for one, has it ignored
            _add_signal_handler(number, task.cancel)
    return task.cancel


def _add_signal_handler(number: int, handler: Callable[[], object]) -> None:
    loop = asyncio.get_running_loop()
    try:
        loop.add_signal_handler(number, handler)
    except NotImplementedError:  # on Windows
        signal.signal(number, lambda _number, _frame: loop.call_soon_threadsafe(handler))
