"""A link over a socket, whose door turns bytes into messages and back."""

import asyncio
import socket
from contextlib import suppress
from typing import Protocol, cast

from ...language import Phrase
from ...protocol import limits
from ...protocol.frames import Message
from ..hall import Hall
from ..links.link import Link
from .frames import Frames
from .sockets import Sockets

# The system would otherwise hold megabytes more for a client that does not read.
SEND_BUFFER = 64 * 1024
KEEPALIVE = {"TCP_KEEPIDLE": 30, "TCP_KEEPALIVE": 30, "TCP_KEEPINTVL": 10, "TCP_KEEPCNT": 3}


class Door(Protocol):
    """One connection's way of speaking. It knows no socket."""

    def feed(self, data: bytes) -> None:
        """Keep it for `read`, which does the work when the hall has time."""
        ...

    def read(self) -> Message | None: ...

    def has_input(self) -> bool: ...

    def wrap(self, frames: list[bytes]) -> bytes:
        """The bytes that carry these encoded messages."""
        ...


class SocketLink(Link, asyncio.Protocol):
    """`guest` is the address of someone whom another door has let in, and vouches for."""

    def __init__(self, hall: Hall, sockets: Sockets, guest: str | None = None) -> None:
        super().__init__(guest or "", vouched=guest is not None)
        self._hall = hall
        self._sockets = sockets
        self._door: Door = Frames()
        self.encode = Frames.encode
        self._writable = True
        self._ended = False

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._transport.set_write_buffer_limits(limits.UNREAD_OUTPUT)
        self._sockets.add(self._transport)
        if not self.vouched:
            self.address = (transport.get_extra_info("peername") or ("unknown",))[0]
            _tune(transport.get_extra_info("socket"))
        self._hall.admit(self)

    def data_received(self, data: bytes) -> None:
        if self.open:
            self._door.feed(data)
            self._hall.wake(self)

    def eof_received(self) -> bool:
        """A client may stop sending and still read: it is owed the replies that are waiting."""
        self._ended = True
        self._hall.wake(self)
        return self._writable

    def pause_writing(self) -> None:
        self._hall.dismiss(self, "too_slow", Phrase("You did not read what the hall sent."))

    def connection_lost(self, exc: Exception | None) -> None:
        self._writable, self._ended = False, True
        self._sockets.forget(self._transport)
        self._hall.wake(self)

    def read(self) -> Message | None:
        if self._ended and not self._door.has_input():
            raise EOFError
        return self._door.read()

    def has_input(self) -> bool:
        return self._ended or self._door.has_input()

    def pause(self) -> None:
        if not (self._ended or self._transport.is_closing()):
            self._transport.pause_reading()

    def resume(self) -> None:
        if not (self._ended or self._transport.is_closing()):
            self._transport.resume_reading()

    def write(self, frames: list[bytes]) -> None:
        if self._writable:
            try:
                self._transport.write(self._door.wrap(frames))
            except RuntimeError:  # uvloop's word for a transport that has just closed
                self._writable = False

    def close(self) -> None:
        if self._writable and not self._transport.is_closing():
            self._writable = False
            self._sockets.linger(self._transport)
            if self._ended:
                self._transport.close()
                return
            self.resume()
            with suppress(OSError):
                self._transport.write_eof()


def _tune(connection: socket.socket) -> None:
    with suppress(OSError):
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        connection.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, SEND_BUFFER)
        connection.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
        for name, value in KEEPALIVE.items():
            if hasattr(socket, name):
                connection.setsockopt(socket.IPPROTO_TCP, getattr(socket, name), value)
