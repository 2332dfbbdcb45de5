"""One socket to a hall: sending requests, matching replies to them, and pinging."""

import asyncio
import socket
from collections.abc import Awaitable, Callable
from itertools import count

from ...language import tr
from ...protocol import is_loopback, limits
from ...protocol.errors import BadFrame
from ...protocol.frames import FrameReader, Message, pack
from ...protocol.tls import Tunnel
from ..errors import HallError
from .address import Address
from .validation import PUSH_TYPES, validate_push, validate_reply

ReaderWriter = tuple[asyncio.StreamReader, asyncio.StreamWriter]
Dial = Callable[[], Awaitable[ReaderWriter]]
CONNECT_TIMEOUT_SECONDS = 5
READ_BYTES = 64 * 1024
# A request that cannot be sent fails after this delay, so that a retry loop cannot hog the CPU.
FAILURE_DELAY_SECONDS = 0.05


async def dial_address(address: Address) -> ReaderWriter:
    try:
        async with asyncio.timeout(CONNECT_TIMEOUT_SECONDS):
            return await asyncio.open_connection(*address)
    except (socket.gaierror, UnicodeError):
        message = tr(
            "No machine is called {host}: check the address on the host's screen.",
            host=address.host,
        )
    except ConnectionRefusedError:
        message = tr(
            "There is no hall at {address}: check the address, and that the hall is open.",
            address=address,
        )
    except OSError:
        message = tr(
            "No hall answers at {address}: check the address and the host's firewall.",
            address=address,
        )
    raise HallError("no_hall", message)


class Stream:
    """An open socket to a hall, encrypted if it has a `tunnel`."""

    def __init__(self, reader_writer: ReaderWriter, tunnel: Tunnel | None = None) -> None:
        # Called with each push of a known type. `Login` (handshake.py) sets it just before `hello`.
        self.on_push: Callable[[Message], None] = lambda _: None
        self._reader, self._writer = reader_writer
        self._tunnel = tunnel
        self._request_ids = count(1)
        # By request id: the request's type, and the future for its reply.
        self._pending: dict[int, tuple[str, asyncio.Future[Message]]] = {}
        self._close_error = HallError("disconnected", tr("The connection to the hall is lost."))
        self._ping_task = asyncio.create_task(self._ping_loop())
        # Finishes when the socket closes. Its result is an error that says why.
        self.closed = asyncio.create_task(self._read_loop())

    @property
    def is_local(self) -> bool:
        """Whether the hall is on this machine: by a socket pair, or on loopback."""
        if self._writer.get_extra_info("socket").family not in (socket.AF_INET, socket.AF_INET6):
            return True
        peer = self._writer.get_extra_info("peername")
        return bool(peer and is_loopback(peer[0]))

    def request(self, request: Message) -> asyncio.Future[Message]:
        """Send a request at once. The future gets its `ok`, or raises `HallError`."""
        loop = asyncio.get_running_loop()
        reply = loop.create_future()
        # A caller may ignore the reply, and asyncio logs an exception that is never retrieved.
        reply.add_done_callback(lambda done: done.cancelled() or done.exception())
        request_id = next(self._request_ids)
        try:
            frame = _pack_and_validate({**request, "id": request_id})
        except (BadFrame, TypeError, ValueError, OverflowError, RecursionError) as error:
            message = tr("That cannot be sent: {problem}", problem=error)
            loop.call_later(FAILURE_DELAY_SECONDS, _fail, reply, HallError("bad_request", message))
            return reply
        if self._writer.is_closing():
            loop.call_later(FAILURE_DELAY_SECONDS, _fail, reply, self._close_error)
        else:
            self._pending[request_id] = request["type"], reply
            self._writer.write(self._tunnel.encrypt(frame) if self._tunnel else frame)
        return reply

    async def close(self) -> None:
        self._writer.transport.abort()
        await asyncio.wait([self.closed])

    async def _ping_loop(self) -> None:
        while True:
            await asyncio.sleep(limits.PING_INTERVAL_SECONDS)
            self.request({"type": "ping"})

    async def _read_loop(self) -> HallError:
        frames = FrameReader(limits.MAX_REPLY_BYTES)
        try:
            while data := await self._receive():
                frames.feed(self._tunnel.decrypt(data) if self._tunnel else data)
                while (message := frames.next()) is not None:
                    self._handle_message(message)
        except BadFrame as error:
            self._close_error = HallError("not_a_hall", error.message)
        except HallError as error:
            self._close_error = error
        except OSError:
            pass
        finally:
            self._ping_task.cancel()
            self._writer.transport.abort()
            for _, reply in self._pending.values():
                _fail(reply, self._close_error)
        return self._close_error

    async def _receive(self) -> bytes:
        async with asyncio.timeout(limits.HEARTBEAT_TIMEOUT_SECONDS):
            return await self._reader.read(READ_BYTES)

    def _handle_message(self, message: Message) -> None:
        kind, request_id = str(message.get("type")), message.get("id")
        if kind in PUSH_TYPES:
            validate_push(message)
            if kind == "bye":
                self._close_error = _to_error(message)
            self.on_push(message)
        elif kind in ("ok", "error") and type(request_id) is int and request_id in self._pending:
            request_type, reply = self._pending.pop(request_id)
            if kind == "error":
                _fail(reply, _to_error(message))
            elif not reply.cancelled():
                try:
                    validate_reply(request_type, message)
                    reply.set_result(message)
                except HallError as error:
                    _fail(reply, error)


def _fail(reply: asyncio.Future[Message], error: HallError) -> None:
    """Fail `reply` with a copy of `error`, whose traceback would grow with each raise."""
    if not reply.done():
        reply.set_exception(HallError(error.code, error.message, error.reason))


def _pack_and_validate(request: Message) -> bytes:
    """Return the frame, after parsing it as the hall will: the hall disconnects on a bad one."""
    reader = FrameReader(limits.MAX_REQUEST_BYTES)
    reader.feed(frame := pack(request))
    reader.next()
    return frame


def _to_error(message: Message) -> HallError:
    return HallError(str(message.get("code")), str(message.get("message")), message.get("reason"))
