"""Reading and writing lines of text without blocking the event loop."""

import asyncio
import codecs
import shutil
import sys
from collections.abc import Awaitable, Callable
from io import BufferedReader, TextIOWrapper

from ....protocol.text import strip_controls
from ...errors import Quit
from ...games.typed import word_of
from ...qr import qr_lines
from ...text import ASCII
from ...threads import run_in_daemon_thread
from . import console

# JOINED

LONGEST = 4096


class Keyboard:
    """`usual` is the encoding of what is not UTF-8 or marked as UTF-16."""

    def __init__(self, source: BufferedReader, usual: str) -> None:
        self._source = source
        self._usual = usual
        self._lines: TextIOWrapper | None = None

    def read(self) -> str:
        """Blocks. "" at the end of the input."""
        try:
            lines = self._lines = self._lines or self._open()
            line = rest = lines.readline(LONGEST)
            # What is too long is cut, since its rest must not be taken for the next command.
            while rest and not rest.endswith("\n"):
                rest = lines.readline(LONGEST) if len(rest) == LONGEST else ""
        except OSError:
            return ""
        return line if lines.encoding == "utf-16" else self._decoded(line.encode("latin-1"))

    def _open(self) -> TextIOWrapper:
        # Latin-1 keeps the bytes as they are, to be decoded a line at a time.
        wide = self._source.peek(2).startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        return TextIOWrapper(self._source, "utf-16" if wide else "latin-1", "replace")

    def _decoded(self, line: bytes) -> str:
        try:
            text = line.decode("utf-8", "surrogatepass")
        except UnicodeDecodeError:
            text = line.decode(self._usual, "replace")
        # A Windows console hands over an emoji as two halves.
        return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


# JOINED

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
            print(strip_controls(line.translate(ASCII) if self._ascii else line), flush=True)

    def show_qr(self, url: str) -> None:
        """Where it can be scanned."""
        if not self._ascii and console.switch_ansi_on():
            print(*qr_lines(url), sep="\n", flush=True)

    def wipe(self) -> None:
        if console.switch_ansi_on():
            print("\x1b[H\x1b[2J\x1b[3J", end="", flush=True)
        elif sys.stdout.isatty():
            print("\n" * shutil.get_terminal_size().lines, flush=True)

    def wake(self) -> None:
        self._stirred.set()

    def interrupt(self) -> None:
        if self._task and not self._interrupt:
            loop = self._task.get_loop()
            self._interrupt = loop.call_later(INTERRUPT_SECONDS, self._task.cancel)
        self.wake()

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
            self._reading.add_done_callback(lambda _: self.wake())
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
        line = run_in_daemon_thread(self._keyboard.read)
        line.add_done_callback(lambda _: console.show_typing())
        return line
