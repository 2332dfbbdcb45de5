"""An SSH channel as a terminal. Each has an input, an output and an application of its own."""

import asyncio
import logging
from contextlib import suppress
from typing import Any, TextIO, cast

import asyncssh
from prompt_toolkit.data_structures import Size
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output.vt100 import Vt100_Output

from ....language import tr
from ....protocol import limits
from ....protocol.text import harmless
from ...errors import HallError, Quit
from ..terminal.frontend import FullScreen
from .guest import Guest

log = logging.getLogger(__name__)
LARGEST = Size(rows=70, columns=250)
# Characters of input, which the host's machine must handle one by one.
INPUT_A_SECOND = 4096


class Channel(asyncssh.SSHServerSession[str]):
    """Commands and subsystems are refused, because nothing here accepts them."""

    encoding = "utf-8"

    def __init__(self, guest: Guest, connection: asyncssh.SSHServerConnection) -> None:
        self.task: asyncio.Task[None] | None = None
        self._guest = guest
        self._connection = connection
        self._frontend: FullScreen | None = None
        self._typed = asyncio.Queue[str]()
        self._farewell = ""

    def connection_made(self, chan: asyncssh.SSHServerChannel[str]) -> None:
        self._channel: Any = chan
        chan.set_write_buffer_limits(limits.UNREAD_OUTPUT)

    def shell_requested(self) -> bool:
        return True

    def session_started(self) -> None:
        if self._channel.get_terminal_type() is None:
            self._hang_up(1, tr("This door needs a terminal: use ssh -t."))
            return
        self.task = asyncio.create_task(self._show())
        self.task.add_done_callback(self._see_off)

    def data_received(self, data: str, datatype: Any) -> None:
        self._channel.pause_reading()
        self._typed.put_nowait(data)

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

    async def stop(self, farewell: str) -> None:
        self._farewell = farewell
        self.connection_lost(None)
        if self.task:
            await asyncio.wait([self.task])

    # What prompt_toolkit's output needs of a file.

    def write(self, text: str) -> None:
        with suppress(OSError):
            self._channel.write(text.replace("\n", "\r\n"))

    def flush(self) -> None:
        pass

    def isatty(self) -> bool:
        return True

    def _size(self) -> Size:
        columns, rows, _, _ = self._channel.get_terminal_size()
        return Size(min(rows or 24, LARGEST.rows), min(columns or 80, LARGEST.columns))

    def _see_off(self, shown: asyncio.Task[None]) -> None:
        """Not a `finally` in the task, which may be cancelled before it has begun."""
        fault = None if shown.cancelled() else shown.exception()
        if fault is None or isinstance(fault, Quit):
            self._hang_up(0, self._farewell)
        elif isinstance(fault, HallError):
            self._hang_up(1, fault.message)
        else:
            log.error("An SSH guest's screen failed", exc_info=fault)
            self._hang_up(1, tr("The hall has run into a fault: tell its host."))

    def _hang_up(self, status: int, farewell: str) -> None:
        for line in filter(None, (farewell, self._guest.way_back)):
            self.write(f"{harmless(line)}\n")
        self._channel.exit(status)
        asyncio.get_running_loop().call_later(2, self._connection.close)

    async def _show(self) -> None:
        wishes = self._channel.get_environment()
        locale = wishes.get("LC_ALL") or wishes.get("LANG") or "UTF-8"
        frontend = FullScreen("utf" not in locale.lower(), colour=not wishes.get("NO_COLOR"))
        output = Vt100_Output(cast(TextIO, self), self._size, "xterm", enable_cpr=False)
        with create_pipe_input() as keys:

            async def pass_keys() -> None:
                while typed := await self._typed.get():
                    for start in range(0, len(typed), 256):
                        keys.send_text(piece := typed[start : start + 256])
                        await asyncio.sleep(len(piece) / INPUT_A_SECOND)
                    self._channel.resume_reading()

            typing = asyncio.create_task(pass_keys())
            try:
                async with frontend.display.running(keys, output):
                    self._frontend = frontend
                    await self._guest.visit(frontend)
            finally:
                self._frontend = None
                typing.cancel()
