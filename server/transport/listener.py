"""The hall's sockets: the only file of the server that knows them."""

import asyncio
import socket
import sys
from contextlib import suppress
from time import monotonic
from typing import cast

from ...protocol import limits
from ...protocol.errors import BadFrame
from ...protocol.frames import FrameReader
from ..hall import Hall
from ..links.link import Link

# A connection that sends many requests at once gets a turn of this length, then rests four.
TURN_SECONDS = 0.002
# Closing with input unread would reset the connection, and the `bye` might never be read.
LINGER_SECONDS = 2
LINGER_UNREAD_SECONDS = 30
# The system would otherwise hold megabytes more for a client that does not read.
SEND_BUFFER = 64 * 1024
KEEPALIVE = {"TCP_KEEPIDLE": 30, "TCP_KEEPALIVE": 30, "TCP_KEEPINTVL": 10, "TCP_KEEPCNT": 3}
SPARE_FILES = 48
FILES = 21_000  # for all connections, those that linger, and the spare ones


class Listener:
    """Listens for players, and keeps track of their sockets until the last has closed."""

    def __init__(self, hall: Hall) -> None:
        self.hall = hall
        self.transports: set[asyncio.Transport] = set()
        # Those that the hall is done with count towards no other limit. Oldest first.
        self._lingering: dict[asyncio.Transport, asyncio.TimerHandle] = {}
        files = _most_files()
        self._most_lingering = files // 64
        hall.admission.capacity = min(
            limits.CONNECTIONS, files - self._most_lingering - SPARE_FILES
        )

    async def listen(self, listener: socket.socket) -> None:
        loop = asyncio.get_running_loop()
        self._server = await loop.create_server(lambda: _Link(self), sock=listener, backlog=4096)

    async def let_in(self, address: str) -> socket.socket:
        """A connection for a guest of another door, counted as coming from `address`."""
        ours, theirs = socket.socketpair()
        loop = asyncio.get_running_loop()
        await loop.connect_accepted_socket(lambda: _Link(self, address), ours)
        return theirs

    def linger(self, transport: asyncio.Transport) -> None:
        """Give a client some time to read the last of its output, and then cut it off."""
        seconds = LINGER_UNREAD_SECONDS if transport.get_write_buffer_size() else LINGER_SECONDS
        self._lingering[transport] = asyncio.get_running_loop().call_later(seconds, transport.abort)
        if len(self._lingering) > self._most_lingering:
            oldest = next(iter(self._lingering))
            self.forget(oldest)
            oldest.abort()

    def forget(self, transport: asyncio.Transport) -> None:
        self.transports.discard(transport)
        if timer := self._lingering.pop(transport, None):
            timer.cancel()

    async def close(self) -> None:
        self._server.close()
        self.hall.close()
        for _ in range(25):  # a moment for the byes to be read
            if self.transports:
                await asyncio.sleep(0.01)
        for transport in list(self.transports):
            transport.abort()
        await asyncio.sleep(0)


class _Link(Link, asyncio.Protocol):
    def __init__(self, door: Listener, guest: str | None = None) -> None:
        super().__init__(guest or "", vouched=guest is not None)
        self._door = door
        self._hall = door.hall
        self._reader = FrameReader(limits.FRAME_TO_HALL)
        self._writable = True

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._transport.set_write_buffer_limits(limits.UNREAD_OUTPUT)
        self._door.transports.add(self._transport)
        if not self.vouched:
            self.address = (transport.get_extra_info("peername") or ("unknown",))[0]
            _tune(transport.get_extra_info("socket"))
        self._hall.admission.admit(self)

    def data_received(self, data: bytes) -> None:
        if not self.open:
            return
        reader = self._reader
        reader.feed(data)
        began = monotonic()
        try:
            while self.open and (message := reader.next()) is not None:
                self._hall.receive(self, message)
                if not reader.unread:
                    return
                if (spent := monotonic() - began) > TURN_SECONDS:
                    self._transport.pause_reading()
                    asyncio.get_running_loop().call_later(min(4 * spent, 0.1), self._read_on)
                    return
        except BadFrame as problem:
            reader.unread.clear()
            self._hall.admission.dismiss(self, problem.code, problem.message)

    def _read_on(self) -> None:
        if not self._transport.is_closing():
            self._transport.resume_reading()
            self.data_received(b"")

    def eof_received(self) -> bool:
        """A client may stop sending and still read: it is owed the replies that are waiting."""
        self._hall.committer.flush()
        self._hall.admission.lost(self)
        self.close()
        return False

    def pause_writing(self) -> None:
        message = "You did not read what the hall sent."
        self._hall.clock.soon(lambda: self._hall.admission.dismiss(self, "too_slow", message))

    def connection_lost(self, exc: Exception | None) -> None:
        self._writable = False
        self._door.forget(self._transport)
        self._hall.admission.lost(self)

    def write(self, data: bytes) -> None:
        if self._writable:
            try:
                self._transport.write(data)
            except RuntimeError:  # uvloop's word for a transport that has just closed
                self._writable = False

    def close(self) -> None:
        if self._writable and not self._transport.is_closing():
            self._writable = False
            with suppress(OSError):
                self._transport.write_eof()
            self._door.linger(self._transport)


def bind(address: str, port: int) -> socket.socket:
    """A listening socket, or `OSError`."""
    family = socket.AF_INET6 if ":" in address else socket.AF_INET
    return socket.create_server((address, port), family=family, backlog=4096)


def _tune(connection: socket.socket) -> None:
    with suppress(OSError):
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        connection.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, SEND_BUFFER)
        connection.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
        for name, value in KEEPALIVE.items():
            if hasattr(socket, name):
                connection.setsockopt(socket.IPPROTO_TCP, getattr(socket, name), value)


def _most_files() -> int:
    """Ask the system for enough open files, and say how many it allows."""
    if sys.platform == "win32":
        return FILES
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft == resource.RLIM_INFINITY or soft >= FILES:
        return FILES
    # macOS refuses more than 10,240, whatever the hard limit says.
    for wanted in (FILES, hard, 10_240):
        if wanted > soft:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
                return min(wanted, FILES)
    return soft
