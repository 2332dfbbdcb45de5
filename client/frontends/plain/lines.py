"""Reading and writing lines without holding up the event loop."""

import asyncio
import getpass
import sys
from collections.abc import Callable

from ....protocol.text import harmless
from ...errors import Quit
from ...text import ASCII
from ...threads import in_thread

LONGEST = 4096


class Lines:
    def __init__(self, ascii_only: bool) -> None:
        self.piped = not (sys.stdin and sys.stdin.isatty())
        self.ended = False
        self._ascii = ascii_only
        self._ahead: list[str] = []
        self._reading: asyncio.Future[str] | None = None
        self._stirred = asyncio.Event()
        self._interrupted = False
        # A reader of our own: Python cannot end while a thread is inside that of sys.stdin.
        self._input = open(0, encoding=sys.stdin.encoding, errors="replace", closefd=False)  # noqa: SIM115

    def say(self, *lines: str) -> None:
        for line in lines:
            print(harmless(line.translate(ASCII) if self._ascii else line), flush=True)

    def wipe(self) -> None:
        if sys.stdout.isatty():
            print("\x1b[H\x1b[2J\x1b[3J", end="", flush=True)

    def stir(self) -> None:
        self._stirred.set()

    def interrupt(self) -> None:
        self._interrupted = True
        self.stir()

    def put_back(self, line: str) -> None:
        self._ahead.append(line)

    @property
    def has_more(self) -> bool:
        """Whether the rest of a line is waiting, so that its question need not be printed."""
        return bool(self._ahead)

    async def until(self, ready: Callable[[], object]) -> None:
        while not (self._interrupted or ready()):
            self._stirred.clear()
            await self._stirred.wait()
        if self._interrupted:
            self._interrupted = False
            raise Quit

    async def next(self, until: Callable[[], object] = bool, secret: bool = False) -> str | None:
        """The next line, or None once `until` is true. The end of the input reads as `quit`."""
        if self._ahead:
            return self._ahead.pop()
        if not self._reading:
            self._reading = in_thread(_hidden if secret and not self.piped else self._read)
            self._reading.add_done_callback(lambda _: self.stir())
        reading = self._reading
        await self.until(lambda: until() or reading.done())
        if until():
            return None
        self._reading, line = None, reading.result()
        self.ended = self.piped and not line
        return line.strip().lstrip("\ufeff") if line else "quit"

    async def answer(self, until: Callable[[], bool] = bool, secret: bool = False) -> str | None:
        """Like `next`, but `quit` is obeyed."""
        line = await self.next(until, secret)
        if line and line.lower() == "quit":
            raise Quit
        return line

    def _read(self) -> str:
        try:
            return self._input.readline(LONGEST)
        except OSError:
            return ""


def _hidden() -> str:
    try:
        return getpass.getpass("") + "\n"
    except EOFError:
        return ""
