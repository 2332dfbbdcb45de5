"""Reading and writing lines of text without blocking the event loop."""

import asyncio
import codecs
import shutil
import sys
from collections.abc import Awaitable, Callable
from io import BufferedReader, TextIOWrapper

from ....protocol.text import strip_controls
from ...errors import Quit
from ...games.typed_input import normalise_word
from ...qr import qr_lines
from ...text import ASCII_FALLBACKS
from ...threads import run_in_daemon_thread
from . import console

MAX_LINE_LENGTH = 4096

# After Ctrl-C, the next wait for input raises `Quit`. If none comes within this time, the task is
# cancelled.
INTERRUPT_GRACE_SECONDS = 0.5


class LineIO:
    """Standard input and output, a line at a time."""

    def __init__(self, ascii_only: bool) -> None:
        self.piped = not sys.stdin.isatty()
        # Whether a pipe has reached its end.
        self.ended = False
        self._ascii_only = ascii_only
        self._put_back: list[str] = []
        self._reading: asyncio.Future[str] | None = None
        self._woken = asyncio.Event()
        self._interrupt_timer: asyncio.TimerHandle | None = None
        self._task = asyncio.current_task()
        # Not sys.stdin: Python cannot exit while a thread is blocked in reading that.
        self._reader = LineReader(open(0, "rb", closefd=False), sys.stdin.encoding)  # noqa: SIM115

    def say(self, *lines: str) -> None:
        for line in lines:
            print(
                strip_controls(line.translate(ASCII_FALLBACKS) if self._ascii_only else line),
                flush=True,
            )

    def show_qr(self, url: str) -> None:
        """Print a QR code, if the terminal can show one that scans."""
        if not self._ascii_only and console.switch_ansi_on():
            print(*qr_lines(url), sep="\n", flush=True)

    def clear_screen(self) -> None:
        if console.switch_ansi_on():
            print("\x1b[H\x1b[2J\x1b[3J", end="", flush=True)
        elif sys.stdout.isatty():
            print("\n" * shutil.get_terminal_size().lines, flush=True)

    def wake(self) -> None:
        """Make `wait_until` check its condition again."""
        self._woken.set()

    def interrupt(self) -> None:
        if self._task and not self._interrupt_timer:
            loop = self._task.get_loop()
            self._interrupt_timer = loop.call_later(INTERRUPT_GRACE_SECONDS, self._task.cancel)
        self.wake()

    def put_back(self, line: str) -> None:
        """Make `line` the next input. This lets one typed line answer several questions."""
        self._put_back.append(line)

    @property
    def has_more(self) -> bool:
        """Whether input has been put back, so that the next question need not be printed."""
        return bool(self._put_back)

    async def wait_until(self, ready: Callable[[], object]) -> None:
        """Wait until `ready()` is true, checking after each `wake`. Raise `Quit` on Ctrl-C."""
        while not (self._interrupt_timer or ready()):
            self._woken.clear()
            await self._woken.wait()
        if self._interrupt_timer:
            self._interrupt_timer.cancel()
            self._interrupt_timer = None
            raise Quit

    async def next(self, until: Callable[[], object] = bool, secret: bool = False) -> str | None:
        """Return the next line, or None once `until()` is true. The input's end reads as `quit`."""
        if self._put_back:
            return self._put_back.pop()
        if not self._reading:
            self._reading = asyncio.ensure_future(self.read(secret))
            self._reading.add_done_callback(lambda _: self.wake())
        reading = self._reading
        try:
            await self.wait_until(lambda: until() or reading.done())
        finally:
            console.show_typing()
        if until():
            return None
        self._reading, line = None, reading.result()
        self.ended = self.piped and not line
        return line.lstrip("\ufeff").strip() if line else "quit"

    async def next_answer(
        self, until: Callable[[], bool] = bool, secret: bool = False
    ) -> str | None:
        """Like `next`, but raise `Quit` if the line is `quit`."""
        line = await self.next(until, secret)
        if line and (line.lower() if secret else normalise_word(line)) == "quit":
            raise Quit
        return line

    def read(self, secret: bool) -> Awaitable[str]:
        """Read one raw line in a thread. It is "" at the end of the input."""
        if secret:
            console.hide_typing()
        line = run_in_daemon_thread(self._reader.read)
        line.add_done_callback(lambda _: console.show_typing())
        return line


class LineReader:
    """Reads lines in UTF-8, in UTF-16 with a byte order mark, or else in `fallback_encoding`."""

    def __init__(self, source: BufferedReader, fallback_encoding: str) -> None:
        self._source = source
        self._fallback_encoding = fallback_encoding
        self._lines: TextIOWrapper | None = None

    def read(self) -> str:
        """Block until a line is there, and return it. Return "" at the end of the input."""
        try:
            lines = self._lines = self._lines or self._open()
            line = rest = lines.readline(MAX_LINE_LENGTH)
            # Discard the rest of an overlong line, so that it is not read as the next command.
            while rest and not rest.endswith("\n"):
                rest = lines.readline(MAX_LINE_LENGTH) if len(rest) == MAX_LINE_LENGTH else ""
        except OSError:
            return ""
        return line if lines.encoding == "utf-16" else self._decode(line.encode("latin-1"))

    def _open(self) -> TextIOWrapper:
        # Latin-1 keeps the bytes as they are, to be decoded a line at a time.
        is_utf_16 = self._source.peek(2).startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        return TextIOWrapper(self._source, "utf-16" if is_utf_16 else "latin-1", "replace")

    def _decode(self, line: bytes) -> str:
        try:
            text = line.decode("utf-8", "surrogatepass")
        except UnicodeDecodeError:
            text = line.decode(self._fallback_encoding, "replace")
        # A Windows console delivers an emoji as two surrogates: join them.
        return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
