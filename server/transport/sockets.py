"""The hall's sockets: accepting connections, passing their bytes to a codec, and closing them."""

import asyncio
import socket
import sys
from collections.abc import Callable, Mapping
from contextlib import closing, suppress
from functools import partial
from typing import Any, cast

from ...language import Phrase
from ...protocol import limits
from ...protocol.frames import Message
from ..hall import Hall
from ..link import Link
from .codecs import Codec, FrameCodec, ProtocolDetector, TlsCodec
from .network import plain_address

# JOINED

# Closing with input unread would reset the connection, and the `bye` might never be read.
LINGER_SECONDS = 2
LINGER_UNREAD_SECONDS = 30
SPARE_FILES = 48
FILES = 21_000  # for all connections, those that linger, and the spare ones


class Sockets:
    def __init__(self) -> None:
        self._transports: set[asyncio.Transport] = set()
        # Those that the hall is done with count towards no other limit. Oldest first.
        self._lingering: dict[asyncio.Transport, asyncio.TimerHandle] = {}
        files = _most_files()
        self._most_lingering = files // 64
        # How many links a hall can have on them.
        self.capacity = min(limits.MAX_CONNECTIONS, files - self._most_lingering - SPARE_FILES)

    def add(self, transport: asyncio.Transport) -> None:
        self._transports.add(transport)

    def linger(self, transport: asyncio.Transport) -> None:
        """Give a client some time to read the last of its output, and then cut it off."""
        if earlier := self._lingering.pop(transport, None):
            earlier.cancel()
        seconds = LINGER_UNREAD_SECONDS if transport.get_write_buffer_size() else LINGER_SECONDS
        self._lingering[transport] = asyncio.get_running_loop().call_later(seconds, transport.abort)
        if len(self._lingering) > self._most_lingering:
            oldest = next(iter(self._lingering))
            self.forget(oldest)
            oldest.abort()

    def forget(self, transport: asyncio.Transport) -> None:
        self._transports.discard(transport)
        if timer := self._lingering.pop(transport, None):
            timer.cancel()

    async def close(self) -> None:
        for _ in range(25):  # a moment for the byes to be read
            if self._transports:
                await asyncio.sleep(0.01)
        for transport in list(self._transports):
            transport.abort()
        await asyncio.sleep(0)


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


# JOINED

# The system would otherwise hold megabytes more for a client that does not read.
SEND_BUFFER = 64 * 1024
# How long one who is refused on arrival has to show by which door they should be told.
FIRST_BYTE_SECONDS = 0.2
KEEPALIVE = {"TCP_KEEPIDLE": 30, "TCP_KEEPALIVE": 30, "TCP_KEEPINTVL": 10, "TCP_KEEPCNT": 3}


class SocketLink(Link, asyncio.Protocol):
    def __init__(self, hall: Hall, sockets: Sockets, doorway: ProtocolDetector) -> None:
        super().__init__("")
        self._hall = hall
        self._sockets = sockets
        self._doorway = doorway
        # The plain one, until the first byte has come.
        self._door: Codec = FrameCodec()
        self._door_known = False
        # Until then nothing can be encoded, and the hall can only be saying `bye`. That is kept.
        self.encode = self._keep_refusal
        self._refusal: Mapping[str, Any] | None = None
        self._writable = True
        self._ended = False

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._transport.set_write_buffer_limits(limits.MAX_UNREAD_BYTES)
        self._sockets.add(self._transport)
        self.address = plain_address((transport.get_extra_info("peername") or ("unknown",))[0])
        _tune(transport.get_extra_info("socket"))
        self._hall.admit(self)

    def data_received(self, data: bytes) -> None:
        if not self._door_known:
            self._choose_door(data[0])
            if self.open and (wait := self._wait_for_handshake()):
                self.pause()
                self._hall.clock.later(wait, partial(self._go_on_with, data))
                return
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
        if self._writable and not self._refusal:
            self._send(self._door.wrap(frames))

    def close(self) -> None:
        if self._writable and self._refusal and self._refusal["code"] == "hall_full":
            self._sockets.linger(self._transport)
            asyncio.get_running_loop().call_later(FIRST_BYTE_SECONDS, self._hang_up)
        else:
            self._hang_up()

    def abort(self) -> None:
        self._writable = False
        self._transport.abort()

    def _keep_refusal(self, bye: Mapping[str, Any]) -> bytes:
        self._refusal = bye
        return b""

    def _choose_door(self, first_byte: int) -> None:
        door = self._doorway.door_for(first_byte, self._send)
        self._door_known = True
        self.account.address.browses |= door.name == "web"
        # One who is refused is not worth a handshake. Our client then asks again in plain frames.
        if self.open or not isinstance(door, TlsCodec):
            self._door, self.door = door, door.name
        self.encode = self._door.encode
        if self._refusal:
            self._hang_up()

    def _wait_for_handshake(self) -> float:
        """One cannot be broken off for a move, so an address may not keep the hall at them."""
        address = self.account.address
        if address.own or not isinstance(self._door, TlsCodec):
            return 0
        return address.handshakes.borrow(self._hall.clock.now())

    def _go_on_with(self, data: bytes) -> None:
        self.resume()
        self.data_received(data)

    def _send(self, data: bytes) -> None:
        if self._writable:
            try:
                self._transport.write(data)
            except RuntimeError:  # uvloop's word for a transport that has just closed
                self._writable = False

    def _hang_up(self) -> None:
        if not self._writable or self._transport.is_closing():
            return
        # A browser opens spare connections, and would take a `bye` there for its next response.
        if self._refusal and (self._door_known or not self.account.address.browses):
            self._send(self._door.wrap([self._door.encode(self._refusal)]))
        self._send(self._door.goodbye())
        self._writable = False
        self._sockets.linger(self._transport)
        if self._ended:
            self._transport.close()
            return
        self.resume()
        with suppress(OSError, RuntimeError):
            self._transport.write_eof()


def _tune(connection: socket.socket) -> None:
    with suppress(OSError):
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        connection.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, SEND_BUFFER)
        connection.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
        for name, value in KEEPALIVE.items():
            if hasattr(socket, name):
                connection.setsockopt(socket.IPPROTO_TCP, getattr(socket, name), value)


# JOINED

BACKLOG = 4096
# There asyncio stops listening for good if a connection is reset while it is being accepted.
ACCEPT_BY_HAND = sys.platform == "win32"
# The program cannot end while its thread waits for a guest.
ACCEPT_SECONDS = 0.25
RETRY_SECONDS = 0.01


class Listener:
    def __init__(self, hall: Hall, sockets: Sockets, doorway: ProtocolDetector) -> None:
        self._new_link = partial(SocketLink, hall, sockets, doorway)
        self._stop: Callable[[], object] = lambda: None

    async def listen(self, listener: socket.socket) -> None:
        if ACCEPT_BY_HAND:
            self._stop = asyncio.create_task(self._accept(listener)).cancel
        else:
            loop = asyncio.get_running_loop()
            server = await loop.create_server(self._new_link, sock=listener, backlog=BACKLOG)
            self._stop = server.close

    def close(self) -> None:
        self._stop()

    async def _accept(self, listener: socket.socket) -> None:
        loop = asyncio.get_running_loop()
        listener.settimeout(ACCEPT_SECONDS)
        with closing(listener):
            while True:
                try:
                    # `loop.sock_accept` would log a traceback for each reset.
                    connection, _ = await asyncio.to_thread(listener.accept)
                    await loop.connect_accepted_socket(self._new_link, connection)
                except (TimeoutError, ConnectionError):
                    continue
                except OSError:
                    await asyncio.sleep(RETRY_SECONDS)


def bind(address: str, port: int) -> socket.socket:
    """A listening socket, or `OSError`. One on `::` takes IPv4 too."""
    address = address.strip("[]")
    if ":" not in address:
        return socket.create_server((address, port), backlog=BACKLOG)
    # Only this reads a zone, as in fe80::1%eth0.
    *_, place = socket.getaddrinfo(address, port, socket.AF_INET6, flags=socket.AI_NUMERICHOST)[0]
    both = place[0] == "::" and socket.has_dualstack_ipv6()
    return socket.create_server(place, family=socket.AF_INET6, backlog=BACKLOG, dualstack_ipv6=both)  # pyright: ignore[reportArgumentType]
