"""Reading and writing lines without holding up the event loop."""

import asyncio
import shutil
import sys
from collections.abc import Awaitable, Callable

from ....protocol.text import harmless
from ...errors import Quit
from ...games.typed import word_of
from ...qr import qr_lines
from ...text import ASCII
from ...threads import in_thread
from . import console
from .keyboard import Keyboard

# How long Ctrl-C waits for the next question, before it stops whatever else is going on.
INTERRUPT_SECONDS = 0.5


class Lines:
    def __init__(self, ascii_only: bool) -> None:
        self.piped = not sys.stdin.isatty()
        self.ended = False
        self._ascii = ascii_only
        self._ahead: list[str] = []
        self._reading: asyncio.Future[str] | None = None
        self._stirred = asyncio.Event()
        self._interrupt: asyncio.TimerHandle | None = None
        self._task = asyncio.current_task()
        # A reader of our own: Python cannot end while a thread is inside that of sys.stdin.
        self._keyboard = Keyboard(open(0, "rb", closefd=False), sys.stdin.encoding)  # noqa: SIM115

    def say(self, *lines: str) -> None:
        for line in lines:
            print(harmless(line.translate(ASCII) if self._ascii else line), flush=True)

    def show_qr(self, url: str) -> None:
        """Where it can be scanned."""
        if not self._ascii and console.switch_ansi_on():
            print(*qr_lines(url), sep="\n", flush=True)

    def wipe(self) -> None:
        if console.switch_ansi_on():
            print("\x1b[H\x1b[2J\x1b[3J", end="", flush=True)
        elif sys.stdout.isatty():
            print("\n" * shutil.get_terminal_size().lines, flush=True)

    def stir(self) -> None:
        self._stirred.set()

    def interrupt(self) -> None:
        if self._task and not self._interrupt:
            loop = self._task.get_loop()
            self._interrupt = loop.call_later(INTERRUPT_SECONDS, self._task.cancel)
        self.stir()

    def put_back(self, line: str) -> None:
        self._ahead.append(line)

    @property
    def has_more(self) -> bool:
        """Whether the rest of a line is waiting, so that its question need not be printed."""
        return bool(self._ahead)

    async def until(self, ready: Callable[[], object]) -> None:
        while not (self._interrupt or ready()):
            self._stirred.clear()
            await self._stirred.wait()
        if self._interrupt:
            self._interrupt.cancel()
            self._interrupt = None
            raise Quit

    async def next(self, until: Callable[[], object] = bool, secret: bool = False) -> str | None:
        """The next line, or None once `until` is true. The end of the input reads as `quit`."""
        if self._ahead:
            return self._ahead.pop()
        if not self._reading:
            self._reading = asyncio.ensure_future(self.read(secret))
            self._reading.add_done_callback(lambda _: self.stir())
        reading = self._reading
        try:
            await self.until(lambda: until() or reading.done())
        finally:
            console.show_typing()
        if until():
            return None
        self._reading, line = None, reading.result()
        self.ended = self.piped and not line
        return line.lstrip("\ufeff").strip() if line else "quit"

    async def answer(self, until: Callable[[], bool] = bool, secret: bool = False) -> str | None:
        """Like `next`, but `quit` is obeyed."""
        line = await self.next(until, secret)
        if line and (line.lower() if secret else word_of(line)) == "quit":
            raise Quit
        return line

    def read(self, secret: bool) -> Awaitable[str]:
        """The next line as it came, or "" at the end."""
        if secret:
            console.hide_typing()
        line = in_thread(self._keyboard.read)
        line.add_done_callback(lambda _: console.show_typing())
        return line
