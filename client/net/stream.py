"""One socket to a hall, from its opening to its end."""

import asyncio
import socket
from collections.abc import Awaitable, Callable
from ipaddress import ip_address
from itertools import count

from ...language import tr
from ...protocol import limits
from ...protocol.errors import BadFrame
from ...protocol.frames import FrameReader, Message, pack
from ...protocol.tls import Tunnel
from ..errors import HallError
from .address import Address
from .validation import PUSHES, check_push, check_reply

ReaderWriter = tuple[asyncio.StreamReader, asyncio.StreamWriter]
Dial = Callable[[], Awaitable[ReaderWriter]]
DIAL_SECONDS = 5
READ_SIZE = 64 * 1024
# A request that cannot be sent takes this long to fail, so that no loop of retries can spin.
FAILING_SECONDS = 0.05


async def dial_address(address: Address) -> ReaderWriter:
    try:
        async with asyncio.timeout(DIAL_SECONDS):
            return await asyncio.open_connection(*address)
    except (socket.gaierror, UnicodeError):
        problem = tr(
            "No machine is called {host}: check the address on the host's screen.",
            host=address.host,
        )
    except ConnectionRefusedError:
        problem = tr(
            "There is no hall at {address}: check the address, and that the hall is open.",
            address=address,
        )
    except OSError:
        problem = tr(
            "No hall answers at {address}: check the address and the host's firewall.",
            address=address,
        )
    raise HallError("no_hall", problem)


class Stream:
    """`on_push` gets each push of a known type. `ended` gets why the socket has closed."""

    def __init__(self, ends: ReaderWriter, tunnel: Tunnel | None = None) -> None:
        self.on_push: Callable[[Message], None] = lambda _: None
        self._reader, self._writer = ends
        self._tunnel = tunnel
        self._numbers = count(1)
        self._waiting: dict[int, tuple[str, asyncio.Future[Message]]] = {}
        self._why = HallError("disconnected", tr("The connection to the hall is lost."))
        self._pinger = asyncio.create_task(self._ping())
        self.ended = asyncio.create_task(self._read())

    @property
    def stays_on_this_machine(self) -> bool:
        peer = self._writer.get_extra_info("peername")
        is_pair = self._writer.get_extra_info("socket").family not in (
            socket.AF_INET,
            socket.AF_INET6,
        )
        return is_pair or bool(peer and ip_address(peer[0]).is_loopback)

    def ask(self, request: Message) -> asyncio.Future[Message]:
        """Send a request at once. The future gets its `ok`, or raises `HallError`."""
        loop = asyncio.get_running_loop()
        reply = loop.create_future()
        # Nobody need wait for a reply, and asyncio would complain of a failure that nobody saw.
        reply.add_done_callback(lambda done: done.cancelled() or done.exception())
        number = next(self._numbers)
        try:
            frame = _checked_frame({**request, "id": number})
        except (BadFrame, TypeError, ValueError, OverflowError, RecursionError) as problem:
            why = tr("That cannot be sent: {problem}", problem=problem)
            loop.call_later(FAILING_SECONDS, _fail, reply, HallError("bad_request", why))
            return reply
        if self._writer.is_closing():
            loop.call_later(FAILING_SECONDS, _fail, reply, self._why)
        else:
            self._waiting[number] = request["type"], reply
            self._writer.write(self._tunnel.encrypt(frame) if self._tunnel else frame)
        return reply

    async def close(self) -> None:
        self._writer.transport.abort()
        await asyncio.wait([self.ended])

    async def _ping(self) -> None:
        while True:
            await asyncio.sleep(limits.PING_SECONDS)
            self.ask({"type": "ping"})

    async def _read(self) -> HallError:
        frames = FrameReader(limits.MAX_REPLY_BYTES)
        try:
            while data := await self._receive():
                frames.feed(self._tunnel.decrypt(data) if self._tunnel else data)
                while (message := frames.next()) is not None:
                    self._take(message)
        except BadFrame as problem:
            self._why = HallError("not_a_hall", problem.message)
        except HallError as problem:
            self._why = problem
        except OSError:
            pass
        finally:
            self._pinger.cancel()
            self._writer.transport.abort()
            for _, reply in self._waiting.values():
                _fail(reply, self._why)
        return self._why

    async def _receive(self) -> bytes:
        async with asyncio.timeout(limits.SILENT_SECONDS):
            return await self._reader.read(READ_SIZE)

    def _take(self, message: Message) -> None:
        kind, number = str(message.get("type")), message.get("id")
        if kind in PUSHES:
            check_push(message)
            if kind == "bye":
                self._why = _error_of(message)
            self.on_push(message)
        elif kind in ("ok", "error") and type(number) is int and number in self._waiting:
            asked, reply = self._waiting.pop(number)
            if kind == "error":
                _fail(reply, _error_of(message))
            elif not reply.cancelled():
                try:
                    check_reply(asked, message)
                    reply.set_result(message)
                except HallError as problem:
                    _fail(reply, problem)


def _fail(reply: asyncio.Future[Message], why: HallError) -> None:
    """With a copy, since an exception's traceback grows each time that it is raised."""
    if not reply.done():
        reply.set_exception(HallError(why.code, why.message, why.reason))


def _checked_frame(request: Message) -> bytes:
    """Read it as the hall will, which would hang up on a bad one."""
    reader = FrameReader(limits.MAX_REQUEST_BYTES)
    reader.feed(frame := pack(request))
    reader.next()
    return frame


def _error_of(message: Message) -> HallError:
    return HallError(str(message.get("code")), str(message.get("message")), message.get("reason"))
