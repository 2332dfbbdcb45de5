"""The terminal that this process runs in."""

import asyncio
import codecs
import os
import signal
import sys
from collections.abc import Generator
from contextlib import contextmanager

from prompt_toolkit.input import Input, create_input
from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.keys import Keys
from prompt_toolkit.output import Output, create_output

from .keyboard import ESC_TIMEOUT_SECONDS, PASTE_END, PASTE_START
from .terminal import Listener, Terminal

# Windows has no signal for a resized window.
SIZE_POLL_SECONDS = 0.5
_CONSOLE_MOUSE = {"MOUSE_UP": (0, "m"), "SCROLL_UP": (64, "M"), "SCROLL_DOWN": (65, "M")}


def local_terminal() -> Terminal:
    kind = WindowsConsole if sys.platform == "win32" else PosixTerminal
    return kind(create_input(), create_output())


class PosixTerminal(Terminal):
    def __init__(self, keys: Input, output: Output) -> None:
        self.output = output
        self._keys = keys

    @contextmanager
    def attached(self, listener: Listener) -> Generator[None]:
        assert sys.platform != "win32"
        loop, source = asyncio.get_running_loop(), self._keys.fileno()
        decoder = codecs.getincrementaldecoder(self.output.encoding() or "utf-8")("replace")

        def read() -> None:
            try:
                data = os.read(source, 4096)
            except BlockingIOError:
                return
            except OSError:
                data = b""
            if data:
                listener.typed(decoder.decode(data))
            else:
                loop.remove_reader(source)
                listener.gone()

        with self._keys.raw_mode():
            loop.add_reader(source, read)
            loop.add_signal_handler(signal.SIGWINCH, listener.resized)
            try:
                yield
            finally:
                loop.remove_signal_handler(signal.SIGWINCH)
                loop.remove_reader(source)


class WindowsConsole(Terminal):
    """Converts the console's events, which prompt_toolkit reads, to a terminal's sequences."""

    def __init__(self, keys: Input, output: Output) -> None:
        self.output = output
        self.escapes = hasattr(output, "vt100_output")
        self._keys = keys

    @contextmanager
    def attached(self, listener: Listener) -> Generator[None]:
        loop = asyncio.get_running_loop()
        flushing: asyncio.TimerHandle | None = None

        def forward(presses: list[KeyPress]) -> None:
            if presses:
                listener.typed("".join(map(_to_sequence, presses)))

        def read() -> None:
            nonlocal flushing
            forward(self._keys.read_keys())
            if flushing:
                flushing.cancel()
            flushing = loop.call_later(
                ESC_TIMEOUT_SECONDS, lambda: forward(self._keys.flush_keys())
            )

        with self._keys.raw_mode(), self._keys.attach(read):
            watching = loop.create_task(self._watch_size(listener))
            try:
                yield
            finally:
                watching.cancel()
                if flushing:
                    flushing.cancel()

    async def _watch_size(self, listener: Listener) -> None:
        size = self.size()
        while True:
            await asyncio.sleep(SIZE_POLL_SECONDS)
            if size != (size := self.size()):
                listener.resized()


def _to_sequence(press: KeyPress) -> str:
    if press.key == Keys.BracketedPaste:
        return f"{PASTE_START}{press.data}{PASTE_END}"
    if press.key != Keys.WindowsMouseEvent:
        return press.data
    _, event, x, y = press.data.split(";")
    if event not in _CONSOLE_MOUSE:
        return ""
    button, end = _CONSOLE_MOUSE[event]
    return f"\x1b[<{button};{int(x) + 1};{int(y) + 1}{end}"
