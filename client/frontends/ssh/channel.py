"""An SSH channel as a terminal, with its own screen, character set and language."""

import asyncio
import codecs
import locale
import logging
import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, NamedTuple

import asyncssh

from ....language import Phrase, tr, use_language
from ....language.catalogues import available, best_match, preferred_by_environment
from ....protocol import limits
from ....protocol.text import strip_controls
from ...errors import HallError, Quit
from ..terminal.frontend import FullScreen
from ..terminal.tty.terminal import RemoteTerminal
from .connection import Connection
from .guest import Guest

log = logging.getLogger(__name__)
# A list, because some of Python's codecs are not character sets.
KNOWN_CHARSETS = re.compile(
    r"iso-?8859-?(\d+)|koi8-[ru]|cp125\d|euc-?(?:jp|kr)|gb(?:k|2312|18030)|big5|sjis"
)


# Input is handled in small pieces at a limited rate, so that a paste cannot hold up other guests.
INPUT_CHUNK_BYTES = 64
INPUT_BYTES_PER_SECOND = 4096
CLOSE_DELAY_SECONDS = 2


class Channel(asyncssh.SSHServerSession[bytes]):
    """One guest's shell session. Commands and subsystems are refused, as asyncssh does by default.

    With a `refusal`, the guest is shown that message and disconnected.
    """

    def __init__(self, guest: Guest, connection: Connection, refusal: Phrase | None) -> None:
        self.task: asyncio.Task[None] | None = None
        self._guest = guest
        self._connection = connection
        self._refusal = refusal
        self._frontend: FullScreen | None = None
        self._terminal: RemoteTerminal | None = None
        self._last_message: Phrase | None = None

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self._channel = chan
        chan.set_write_buffer_limits(limits.MAX_UNREAD_BYTES)

    def shell_requested(self) -> bool:
        return True

    def session_started(self) -> None:
        environment = self._channel.get_environment()
        self._charset = guest_charset(environment)
        self._decoder = codecs.getincrementaldecoder(self._charset.encoding)("replace")
        self._frontend = FullScreen(
            not self._charset.symbols, colour=not environment.get("NO_COLOR")
        )
        self._language = self._frontend.language
        self._language.change_to(guest_language(environment, self._charset))
        # The guest's task and its callback inherit this language.
        with use_language(self._language):
            self._start_screen(self._frontend)

    def _start_screen(self, frontend: FullScreen) -> None:
        if self._refusal:
            return self._close(1, str(self._refusal))
        if self._channel.get_terminal_type() is None:
            return self._close(1, tr("This door needs a terminal: use ssh -t."))
        # Only now, because PuTTY answers no keep-alive while it waits at "Press Return".
        self._connection.set_keepalive(limits.PING_INTERVAL_SECONDS, 2)
        self._terminal = RemoteTerminal(self._write, lambda: self._channel.get_terminal_size()[:2])
        self.task = asyncio.create_task(self._show(frontend, self._terminal))
        return self.task.add_done_callback(self._on_done)

    def data_received(self, data: bytes, datatype: Any) -> None:
        self._channel.pause_reading()
        self._feed_input(data)

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        if self._frontend:
            self._frontend.changed()

    def pause_writing(self) -> None:
        self._connection.abort()

    def eof_received(self) -> bool:
        self.connection_lost(None)
        return True

    def connection_lost(self, exc: Exception | None) -> None:
        if self.task and not self.task.cancelling():
            self.task.cancel()

    async def stop(self, message: Phrase) -> None:
        self._last_message = message
        self.connection_lost(None)
        if self.task:
            await asyncio.wait([self.task])

    async def _show(self, frontend: FullScreen, terminal: RemoteTerminal) -> None:
        async with frontend.display.running(terminal, pace=self._connection.charge):
            await self._guest.visit(frontend)

    def _feed_input(self, data: bytes) -> None:
        if not self._terminal:
            return
        if not data:
            self._channel.resume_reading()
            return
        keys, rest = data[:INPUT_CHUNK_BYTES], data[INPUT_CHUNK_BYTES:]
        with use_language(self._language):
            self._terminal.feed(self._decoder.decode(keys))
        # The CPU time of handling the keys is charged with the next frame.
        wait = max(self._connection.charge(0), len(keys) / INPUT_BYTES_PER_SECOND)
        asyncio.get_running_loop().call_later(wait, self._feed_input, rest)

    def _write(self, text: str) -> None:
        with suppress(OSError):
            self._channel.write(text.encode(self._charset.encoding, "replace"))  # pyright: ignore[reportUnknownMemberType]

    def _on_done(self, task: asyncio.Task[None]) -> None:
        """A `finally` in the task would not run if the task were cancelled before it began."""
        self._frontend = self._terminal = None
        error = None if task.cancelled() else task.exception()
        if error is None or isinstance(error, Quit):
            self._close(0, str(self._last_message or ""))
        elif isinstance(error, HallError):
            self._close(1, error.message)
        else:
            log.error("An SSH guest's screen failed", exc_info=error)
            self._close(1, tr("The hall has run into a fault: tell its host."))

    def _close(self, status: int, message: str) -> None:
        for line in filter(None, (message, self._guest.code_notice)):
            self._write(f"{strip_controls(line)}\r\n")
        self._channel.exit(status)
        asyncio.get_running_loop().call_later(CLOSE_DELAY_SECONDS, self._connection.close)


class Charset(NamedTuple):
    encoding: str
    # Whether it has the suit symbols and box-drawing characters.
    symbols: bool


def guest_charset(environment: Mapping[str, str]) -> Charset:
    named = (environment.get(name) for name in ("LC_ALL", "LC_CTYPE", "LANG"))
    name = next(filter(None, named), "UTF-8")[:64]
    if "utf" in name.lower():
        return Charset("utf-8", symbols=True)
    # The locale "C" says nothing about the terminal, which is most likely UTF-8.
    codeset = locale.normalize(name).partition(".")[2].partition("@")[0].lower()
    if known := KNOWN_CHARSETS.fullmatch(codeset):
        try:
            return Charset(
                codecs.lookup(f"iso8859-{known[1]}" if known[1] else codeset).name, False
            )
        except LookupError:
            pass
    return Charset("utf-8", symbols=False)


def guest_language(environment: Mapping[str, str], charset: Charset) -> str:
    """Return the guest's language, or English if their character set cannot show it."""
    tag = best_match(preferred_by_environment(environment)[:20]) or "en"
    name = available().get(tag, "")
    return tag if name.encode(charset.encoding, "ignore").decode(charset.encoding) == name else "en"
