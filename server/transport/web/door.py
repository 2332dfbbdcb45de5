"""One connection of a browser or a WebSocket bot: HTTP requests, until one opens a WebSocket."""

import logging
from http import HTTPStatus
from typing import ClassVar

import msgspec
from websockets.http11 import Request, Response
from websockets.server import ServerProtocol

from ....language import tr
from ....protocol import limits
from ....protocol.frames import Message
from ..door import Send
from .site import Site, busy_page, refusal, too_large
from .websocket import WebSocket

# A browser also sends the cookies of any other program on the same machine.
LARGEST_REQUEST = 16 * 1024
# websockets tells of each connection at the level of the hall's own news.
_quiet = logging.getLogger(__name__)
_quiet.setLevel(logging.WARNING)


class Web:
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
            max_size=limits.FRAME_TO_HALL, logger=_quiet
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
