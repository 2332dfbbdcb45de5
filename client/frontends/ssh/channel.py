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

# JOINED

# Only these, since Python also has codecs that are no character sets.
KNOWN = re.compile(
    r"iso-?8859-?(\d+)|koi8-[ru]|cp125\d|euc-?(?:jp|kr)|gb(?:k|2312|18030)|big5|sjis"
)


class Charset(NamedTuple):
    encoding: str
    # Whether it has the suits and the lines of boxes.
    symbols: bool


def charset_of(environment: Mapping[str, str]) -> Charset:
    named = (environment.get(name) for name in ("LC_ALL", "LC_CTYPE", "LANG"))
    name = next(filter(None, named), "UTF-8")[:64]
    if "utf" in name.lower():
        return Charset("utf-8", symbols=True)
    # "C" says nothing of the terminal, and today's are UTF-8.
    codeset = locale.normalize(name).partition(".")[2].partition("@")[0].lower()
    if known := KNOWN.fullmatch(codeset):
        try:
            return Charset(
                codecs.lookup(f"iso8859-{known[1]}" if known[1] else codeset).name, False
            )
        except LookupError:
            pass
    return Charset("utf-8", symbols=False)


def language_of(environment: Mapping[str, str], charset: Charset) -> str:
    tag = best_match(preferred_by_environment(environment)[:20]) or "en"
    name = available().get(tag, "")
    return tag if name.encode(charset.encoding, "ignore").decode(charset.encoding) == name else "en"


# JOINED

log = logging.getLogger(__name__)
# Bytes of typing, whose keys are pressed one by one.
KEYS_AT_ONCE = 64
KEYS_A_SECOND = 4096
PARTING_SECONDS = 2


class Channel(asyncssh.SSHServerSession[bytes]):
    """Commands and subsystems are refused, because nothing here accepts them.

    With a `refusal`, the guest is told that and nothing else.
    """

    def __init__(self, guest: Guest, connection: Connection, refusal: Phrase | None) -> None:
        self.task: asyncio.Task[None] | None = None
        self._guest = guest
        self._connection = connection
        self._refusal = refusal
        self._frontend: FullScreen | None = None
        self._terminal: RemoteTerminal | None = None
        self._farewell: Phrase | None = None

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self._channel = chan
        chan.set_write_buffer_limits(limits.MAX_UNREAD_BYTES)

    def shell_requested(self) -> bool:
        return True

    def session_started(self) -> None:
        wishes = self._channel.get_environment()
        self._charset = charset_of(wishes)
        self._decoder = codecs.getincrementaldecoder(self._charset.encoding)("replace")
        self._frontend = FullScreen(not self._charset.symbols, colour=not wishes.get("NO_COLOR"))
        self._language = self._frontend.language
        self._language.change_to(language_of(wishes, self._charset))
        # The guest's task, and what comes after it, take this language with them.
        with use_language(self._language):
            self._begin(self._frontend)

    def _begin(self, frontend: FullScreen) -> None:
        if self._refusal:
            return self._hang_up(1, str(self._refusal))
        if self._channel.get_terminal_type() is None:
            return self._hang_up(1, tr("This door needs a terminal: use ssh -t."))
        # Not before: PuTTY answers nothing while it waits at "Press Return".
        self._connection.set_keepalive(limits.PING_SECONDS, 2)
        self._terminal = RemoteTerminal(self._write, lambda: self._channel.get_terminal_size()[:2])
        self.task = asyncio.create_task(self._show(frontend, self._terminal))
        return self.task.add_done_callback(self._see_off)

    def data_received(self, data: bytes, datatype: Any) -> None:
        self._channel.pause_reading()
        self._type(data)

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

    async def stop(self, farewell: Phrase) -> None:
        self._farewell = farewell
        self.connection_lost(None)
        if self.task:
            await asyncio.wait([self.task])

    async def _show(self, frontend: FullScreen, terminal: RemoteTerminal) -> None:
        async with frontend.display.running(terminal, pace=self._connection.charge):
            await self._guest.visit(frontend)

    def _type(self, data: bytes) -> None:
        if not (self._terminal and data):
            return self._channel.resume_reading() if self._terminal else None
        keys, rest = data[:KEYS_AT_ONCE], data[KEYS_AT_ONCE:]
        with use_language(self._language):
            self._terminal.feed(self._decoder.decode(keys))
        # What the keys have cost is charged with the next frame.
        wait = max(self._connection.charge(0), len(keys) / KEYS_A_SECOND)
        asyncio.get_running_loop().call_later(wait, self._type, rest)
        return None

    def _write(self, text: str) -> None:
        with suppress(OSError):
            self._channel.write(text.encode(self._charset.encoding, "replace"))  # pyright: ignore[reportUnknownMemberType]

    def _see_off(self, shown: asyncio.Task[None]) -> None:
        """Not a `finally` in the task, which may be cancelled before it has begun."""
        self._frontend = self._terminal = None
        fault = None if shown.cancelled() else shown.exception()
        if fault is None or isinstance(fault, Quit):
            self._hang_up(0, str(self._farewell or ""))
        elif isinstance(fault, HallError):
            self._hang_up(1, fault.message)
        else:
            log.error("An SSH guest's screen failed", exc_info=fault)
            self._hang_up(1, tr("The hall has run into a fault: tell its host."))

    def _hang_up(self, status: int, farewell: str) -> None:
        for line in filter(None, (farewell, self._guest.way_back)):
            self._write(f"{strip_controls(line)}\r\n")
        self._channel.exit(status)
        asyncio.get_running_loop().call_later(PARTING_SECONDS, self._connection.close)
