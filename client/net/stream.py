"""One socket to a hall, from its opening to its end. No other file of the library has sockets."""

import asyncio
import socket
from collections.abc import Awaitable, Callable
from itertools import count

from ...language import tr
from ...protocol import limits
from ...protocol.errors import BadFrame
from ...protocol.frames import FrameReader, Message, pack
from ..errors import HallError
from .address import Address

ReaderWriter = tuple[asyncio.StreamReader, asyncio.StreamWriter]
Dial = Callable[[], Awaitable[ReaderWriter]]
DIAL_SECONDS = 5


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
    """`pushed` gets every message that is no reply. `ended` gets why the socket has closed."""

    def __init__(self, ends: ReaderWriter, pushed: Callable[[Message], None]) -> None:
        self._reader, self._writer = ends
        self._pushed = pushed
        self._numbers = count(1)
        self._waiting: dict[int, asyncio.Future[Message]] = {}
        self._why = HallError("disconnected", tr("The connection to the hall is lost."))
        self._pinger = asyncio.create_task(self._ping())
        self.ended = asyncio.create_task(self._read())

    def ask(self, request: Message) -> asyncio.Future[Message]:
        """Send a request at once. The future gets its `ok`, or raises `HallError`."""
        reply = asyncio.get_running_loop().create_future()
        # Nobody need wait for a reply, and asyncio would complain of a failure that nobody saw.
        reply.add_done_callback(lambda done: done.cancelled() or done.exception())
        number = next(self._numbers)
        try:
            frame = _checked_frame({**request, "id": number})
        except (BadFrame, TypeError, ValueError, OverflowError) as problem:
            why = tr("That cannot be sent: {problem}", problem=problem)
            reply.set_exception(HallError("bad_request", why))
            return reply
        if self._writer.is_closing():
            reply.set_exception(self._why)
        else:
            self._waiting[number] = reply
            self._writer.write(frame)
        return reply

    async def close(self) -> None:
        self._writer.transport.abort()
        await asyncio.wait([self.ended])

    async def _ping(self) -> None:
        while True:
            await asyncio.sleep(limits.PING_SECONDS)
            self.ask({"type": "ping"})

    async def _read(self) -> HallError:
        frames = FrameReader(limits.FRAME_FROM_HALL)
        try:
            while data := await asyncio.wait_for(self._reader.read(65536), limits.SILENT_SECONDS):
                frames.feed(data)
                while (message := frames.next()) is not None:
                    self._take(message)
        except BadFrame as problem:
            self._why = HallError("not_a_hall", problem.message)
        except OSError:
            pass
        finally:
            self._pinger.cancel()
            self._writer.transport.abort()
            for reply in self._waiting.values():
                if not reply.done():
                    reply.set_exception(self._why)
        return self._why

    def _take(self, message: Message) -> None:
        kind, number = message.get("type"), message.get("id")
        if kind == "bye":
            self._why = _error_of(message)
        if kind not in ("ok", "error"):
            self._pushed(message)
        elif type(number) is int and (reply := self._waiting.pop(number, None)):
            if reply.cancelled():
                return
            if kind == "ok":
                reply.set_result(message)
            else:
                reply.set_exception(_error_of(message))


def _checked_frame(request: Message) -> bytes:
    """Read it as the hall will, which would hang up on a bad one."""
    reader = FrameReader(limits.FRAME_TO_HALL)
    reader.feed(frame := pack(request))
    reader.next()
    return frame


def _error_of(message: Message) -> HallError:
    return HallError(str(message.get("code")), str(message.get("message")), message.get("reason"))
