"""This process's input, output and signals, and running a command on an event loop."""

import asyncio
import logging
import os
import signal
import sys
from collections.abc import AsyncGenerator, Awaitable, Callable, Coroutine, Generator
from contextlib import asynccontextmanager, contextmanager, suppress
from functools import partial
from typing import TYPE_CHECKING, Any

from ..client.app.language import chosen_tag
from ..client.errors import Quit
from .home import remember
from .options import DisplayOptions

# JOINED

if TYPE_CHECKING:
    from ..client.app.frontend import Frontend
    from ..client.frontends.plain.frontend import Plain


class Console:
    """Between one `shown` and the next, the terminal is as the user had it."""

    def __init__(self, display: DisplayOptions, interrupt: Callable[[], object]) -> None:
        self.ascii = display.ascii or not writes_unicode()
        # What Ctrl-C does just now.
        self.interrupt = interrupt
        # One for the whole run, since it holds what has been read of a script.
        self.plain: Plain | None = None
        terminal = sys.stdin.isatty() and sys.stdout.isatty()
        if display.plain or not terminal or os.environ.get("TERM") == "dumb":
            from ..client.frontends.plain import frontend

            self.plain = frontend.Plain(self.ascii)

    @asynccontextmanager
    async def shown(self) -> AsyncGenerator["Frontend"]:
        if self.plain:
            _speak_on(self.plain)
            with self.interrupting(self.plain.interrupt):
                yield self.plain
            return
        from ..client.frontends.terminal.frontend import FullScreen

        screen = FullScreen(self.ascii, colour=not os.environ.get("NO_COLOR"))
        _speak_on(screen)
        async with screen.display.running():
            with self.interrupting(screen.interrupt):
                yield screen

    @contextmanager
    def interrupting(self, do: Callable[[], object]) -> Generator[None]:
        before, self.interrupt = self.interrupt, do
        try:
            yield
        finally:
            self.interrupt = before

    async def take_ahead(self) -> list[str]:
        """The rest of a line that has answered more than one question."""
        ahead: list[str] = []
        while self.plain and self.plain.lines.has_more:
            ahead.append(await self.plain.lines.next() or "")
        return ahead

    def put_ahead(self, ahead: list[str]) -> None:
        if self.plain:
            for line in reversed(ahead):
                self.plain.lines.put_back(line)


def _speak_on(frontend: "Frontend") -> None:
    """In the language of the screen before, or else of the command line."""
    if tag := chosen_tag():
        frontend.speak(tag)
    if not frontend.piped:
        frontend.keep_language = partial(remember, "language")


def writes_unicode() -> bool:
    return (sys.stdout.encoding or "").lower().startswith("utf")


# JOINED

if TYPE_CHECKING:
    from ..client.app.frontend import Frontend

STOP_SIGNALS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]


def run_headless(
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


def run_on_console(
    display: DisplayOptions, flow: Callable[[Console], Awaitable[None]], hears_ctrl_c: bool = True
) -> None:
    """On asyncio's own loop: uvloop would make the terminal non-blocking."""

    async def run() -> None:
        console = Console(display, _stop_on_signals())
        if hears_ctrl_c:
            _on_signal(signal.SIGINT, lambda: console.interrupt())
        await flow(console)

    logging.getLogger().addHandler(logging.NullHandler())  # nothing may write over the screen
    with suppress(Quit, asyncio.CancelledError):
        asyncio.run(run())


def run_on_screen(display: DisplayOptions, flow: Callable[["Frontend"], Awaitable[None]]) -> None:
    async def show(console: Console) -> None:
        async with console.shown() as frontend:
            await flow(frontend)

    run_on_console(display, show)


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
