"""A browser's connection: HTTP requests, then a WebSocket that carries JSON messages."""

import logging
from collections import deque
from functools import lru_cache
from http import HTTPStatus
from typing import Any, ClassVar

import msgspec
from websockets.exceptions import PayloadTooBig
from websockets.frames import CloseCode, Frame, Opcode
from websockets.http11 import Request, Response
from websockets.protocol import State
from websockets.server import ServerProtocol

from ...language import tr
from ...protocol import limits
from ...protocol.errors import BadFrame
from ...protocol.frames import Message, pack
from .codecs import Send
from .site import Site, busy_page, refusal, too_large

# JOINED

# websockets works through all that it is given, and this many bytes can be 170 frames.
BYTES_A_STEP = 1024
DEEPEST = 32
# Nearly every frame is a whole, short text. The library takes as long over five of those as the
# hall does over a move, so they go past it. These are the first bytes of one (RFC 6455, 5.2).
WHOLE_TEXT, MASKED, LONGEST_SHORT = 0x81, 0x80, 125
SHORT_HEAD = 6
# They are counted before anything is built of them, so there is room for those in a text.
MOST_BRACKETS = limits.MAX_CONTAINERS + limits.MAX_TEXT_LENGTH


class WebSocket:
    def __init__(self, protocol: ServerProtocol, send: Send) -> None:
        self._protocol = protocol
        self._send = send
        self._fragments = bytearray()
        self._messages = deque[bytes]()
        # Above nothing while the library may be inside a frame or a message.
        self._given = 0

    def read(self, unread: bytearray) -> Message | None:
        """Takes what it uses out of `unread`."""
        if not self._messages:
            if not self._given and (text := _take_short_text(unread)) is not None:
                return _decoded(text)
            self._check_still_open()
            self._receive(unread[:BYTES_A_STEP])
            del unread[:BYTES_A_STEP]
        return _decoded(self._messages.popleft()) if self._messages else None

    def has_input(self) -> bool:
        return bool(self._messages) or self._protocol.state is not State.OPEN

    def wrap(self, frames: list[bytes]) -> bytes:
        """Past the protocol's own queue, so that a `bye` can go before its closing frame."""
        return b"".join([_head_for(len(frame)) + frame for frame in frames])

    def goodbye(self) -> bytes:
        if self._protocol.state is State.OPEN:
            self._protocol.send_close(CloseCode.NORMAL_CLOSURE)
        return b"".join(self._protocol.data_to_send())

    def _receive(self, data: bytearray) -> None:
        protocol = self._protocol
        protocol.receive_data(data)
        self._given += len(data)
        for frame in protocol.events_received():
            assert isinstance(frame, Frame)
            self._given -= _size_of(frame)
            if frame.opcode is Opcode.BINARY:
                self._messages.append(b"")  # refused in its turn, like any that is not JSON
            elif frame.opcode in (Opcode.TEXT, Opcode.CONT):
                self._fragments += frame.data
                if frame.fin:
                    self._messages.append(bytes(self._fragments))
                    self._fragments.clear()
        if protocol.state is State.OPEN and (pongs := protocol.data_to_send()):
            self._send(b"".join(pongs))

    def _check_still_open(self) -> None:
        if isinstance(self._protocol.parser_exc, PayloadTooBig):
            problem = tr("A message may hold {most:,} bytes.", most=limits.MAX_REQUEST_BYTES)
            raise BadFrame("too_large", problem)
        if self._protocol.parser_exc:
            raise BadFrame("bad_frame", tr("That is not a WebSocket frame."))
        if self._protocol.state is not State.OPEN:
            raise EOFError


def _take_short_text(unread: bytearray) -> bytes | None:
    if len(unread) < SHORT_HEAD or unread[0] != WHOLE_TEXT:
        return None
    length = unread[1] - MASKED
    if not (0 <= length <= LONGEST_SHORT and (end := SHORT_HEAD + length) <= len(unread)):
        return None
    mask = (unread[2:SHORT_HEAD] * 32)[:length]
    text = int.from_bytes(unread[SHORT_HEAD:end]) ^ int.from_bytes(mask)
    del unread[:end]
    return text.to_bytes(length)


def _size_of(frame: Frame) -> int:
    """Its bytes if it is a whole text, ping or pong. After any other the library reads on."""
    if not frame.fin or frame.opcode not in (Opcode.TEXT, Opcode.PING, Opcode.PONG):
        return 0
    return SHORT_HEAD + len(frame.data) + 2 * (len(frame.data) > LONGEST_SHORT)


@lru_cache(1024)
def _head_for(length: int) -> bytes:
    return Frame(Opcode.TEXT, bytes(length)).serialize(mask=False)[:-length]


def _decoded(text: bytes) -> Message:
    """Only what could also have come by the other doors, since it may be stored or passed on."""
    brackets = text.count(b"[") + text.count(b"{")
    if brackets > MOST_BRACKETS:
        raise _too_nested()
    try:
        message = msgspec.json.decode(text, type=Message)
        pack(message)
    except RecursionError:
        raise _too_nested() from None
    except (ValueError, OverflowError, msgspec.MsgspecError):
        problem = tr("A message must be text with one JSON object, whose numbers fit in 64 bits.")
        raise BadFrame("bad_frame", problem) from None
    if brackets > DEEPEST and _is_too_nested(message):
        raise _too_nested()
    return message


def _too_nested() -> BadFrame:
    return BadFrame("bad_frame", tr("A message may not have so many lists and objects."))


def _is_too_nested(message: Message) -> bool:
    level: list[Any] = [message]
    containers = 0
    for _ in range(DEEPEST):
        containers += len(level)
        level = [
            inner
            for outer in level
            for inner in (outer if outer.__class__ is list else outer.values())
            if inner.__class__ in (list, dict)
        ]
        if not level:
            return containers > limits.MAX_CONTAINERS
    return True


# JOINED

# A browser also sends the cookies of any other program on the same machine.
LARGEST_REQUEST = 16 * 1024
# websockets tells of each connection at the level of the hall's own news.
_quiet = logging.getLogger(__name__)
_quiet.setLevel(logging.WARNING)


class WebCodec:
    name: ClassVar[str] = "web"
    encode = staticmethod(msgspec.json.Encoder().encode)

    def __init__(self, site: Site, send: Send) -> None:
        self._site = site
        self._send = send
        self._unread = bytearray()
        self._parser: ServerProtocol | None = None
        self._request_size = 0
        # Between requests a browser expects nothing, and would take it for the next answer.
        self._between_requests = False
        self._socket: WebSocket | None = None

    def feed(self, data: bytes) -> None:
        self._unread += data

    def read(self) -> Message | None:
        if self._socket:
            return self._socket.read(self._unread)
        self._between_requests = False
        parser = self._parser = self._parser or ServerProtocol(
            max_size=limits.MAX_REQUEST_BYTES, logger=_quiet
        )
        if request := self._parse(parser):
            self._parser, self._request_size = None, 0
            self._answer(parser, request)
        return None

    def has_input(self) -> bool:
        return bool(self._unread or (self._socket and self._socket.has_input()))

    def wrap(self, frames: list[bytes]) -> bytes:
        if self._socket:
            return self._socket.wrap(frames)
        if self._between_requests:
            return b""
        bye = msgspec.json.decode(frames[-1])
        if bye["code"] == "no_hello":
            return _last(refusal(HTTPStatus.REQUEST_TIMEOUT, tr("The request took too long.")))
        return _last(busy_page(bye["message"]))

    def goodbye(self) -> bytes:
        return self._socket.goodbye() if self._socket else b""

    def _parse(self, parser: ServerProtocol) -> Request | None:
        """Line by line, or the parser would take the next request for a WebSocket's frames."""
        while self._unread:
            length = self._unread.find(b"\n") + 1 or len(self._unread)
            self._request_size += length
            if self._request_size > LARGEST_REQUEST:
                raise self._end_with(_last(too_large()))
            parser.receive_data(self._unread[:length])
            del self._unread[:length]
            if parser.handshake_exc:
                bad = refusal(HTTPStatus.BAD_REQUEST, tr("The hall cannot read that request."))
                raise self._end_with(b"".join(parser.data_to_send()) or _last(bad))
            for event in parser.events_received():
                if isinstance(event, Request):
                    return event
        return None

    def _answer(self, parser: ServerProtocol, request: Request) -> None:
        response = self._site.answer(request)
        if response is None:
            response = parser.accept(request)
            if response.status_code == HTTPStatus.SWITCHING_PROTOCOLS:
                parser.send_response(response)
                self._send(b"".join(parser.data_to_send()))
                self._socket = WebSocket(parser, self._send)
                return
        if request.method == "HEAD":
            response.body = b""
        served = response.status_code in (200, 304, 404)
        closing = "close" in "".join(request.headers.get_all("Connection")).lower()
        if closing or not served or request.protocol != "HTTP/1.1":
            raise self._end_with(_last(response))
        self._between_requests = True
        self._send(response.serialize())

    def _end_with(self, answer: bytes) -> EOFError:
        self._between_requests = True
        self._send(answer)
        return EOFError()


def _last(response: Response) -> bytes:
    response.headers.setdefault("Connection", "close")
    return response.serialize()
