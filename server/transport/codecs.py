"""The protocols on the hall's port (frames, TLS, the web), and choosing one by the first byte."""

import ssl
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, Protocol

from ...language import tr
from ...protocol import limits, tls
from ...protocol.errors import BadFrame
from ...protocol.frames import FrameReader, Message, pack
from ...protocol.tls import Tunnel

# JOINED

# For what a door says by itself: a handshake, a file, a pong.
Send = Callable[[bytes], None]


class Codec(Protocol):
    """One connection's way of speaking. It knows no socket."""

    # As the host's list of people calls it.
    name: ClassVar[str]

    @staticmethod
    def encode(message: Mapping[str, Any], /) -> bytes: ...

    def feed(self, data: bytes) -> None:
        """Keep it for `read`, which does the work when the hall has time."""
        ...

    def read(self) -> Message | None:
        """Do one small piece of work. Raises `BadFrame`, or `EOFError` if the talk is over."""
        ...

    def has_input(self) -> bool: ...

    def wrap(self, frames: list[bytes]) -> bytes:
        """The bytes that carry these encoded messages."""
        ...

    def goodbye(self) -> bytes:
        """The last bytes before the hall hangs up."""
        ...


# JOINED


class FrameCodec:
    name: ClassVar[str] = "tcp"
    encode = staticmethod(pack)

    def __init__(self) -> None:
        self._reader = FrameReader(limits.MAX_REQUEST_BYTES)
        self._stuck = False

    def feed(self, data: bytes) -> None:
        self._reader.feed(data)
        self._stuck = False

    def read(self) -> Message | None:
        message = self._reader.next()
        self._stuck = message is None
        return message

    def has_input(self) -> bool:
        return bool(self._reader.unread) and not self._stuck

    def wrap(self, frames: list[bytes]) -> bytes:
        return b"".join(frames)

    def goodbye(self) -> bytes:
        return b""


# JOINED

# OpenSSL works through all that it is given, and tiny records cost it the most.
BYTES_A_STEP = 4096


class TlsCodec(FrameCodec):
    name: ClassVar[str] = "tls"

    def __init__(self, context: ssl.SSLContext, send: Send) -> None:
        super().__init__()
        self._context = context
        self._send = send
        # Made by the first `read`, where its cost is counted.
        self._tunnel: Tunnel | None = None
        self._encrypted = bytearray()
        self._usable = False

    def feed(self, data: bytes) -> None:
        self._encrypted += data

    def read(self) -> Message | None:
        if not super().has_input():
            super().feed(self._decrypt_some())
        return super().read()

    def has_input(self) -> bool:
        ended = bool(self._tunnel and self._tunnel.ended)
        return super().has_input() or bool(self._encrypted) or ended

    def wrap(self, frames: list[bytes]) -> bytes:
        return self._tunnel.encrypt(b"".join(frames)) if self._tunnel and self._usable else b""

    def goodbye(self) -> bytes:
        return self._tunnel.goodbye() if self._tunnel and self._usable else b""

    def _decrypt_some(self) -> bytes:
        tunnel = self._tunnel = self._tunnel or Tunnel(self._context)
        if tunnel.ended:
            raise EOFError
        piece = self._encrypted[:BYTES_A_STEP]
        del self._encrypted[:BYTES_A_STEP]
        self._usable = False
        try:
            plain = tunnel.decrypt(piece)
        except ssl.SSLError:
            raise EOFError from None
        finally:
            if answer := tunnel.outgoing():  # the handshake, or the alert that says what was wrong
                self._send(answer)
        self._usable = tunnel.established
        return plain


# JOINED

# Those of HTTP's methods. A frame starts with a zero.
FIRST_LETTERS = b"CDGHOPT"


@dataclass
class ProtocolDetector:
    """What a door that is missing would have taken goes to the plain one, which says `bye`."""

    context: ssl.SSLContext | None = None
    web: Callable[[Send], Codec] | None = None
    encrypted_only: bool = False

    def door_for(self, first_byte: int, send: Send) -> Codec:
        if first_byte == tls.FIRST_BYTE and self.context:
            return TlsCodec(self.context, send)
        if self.encrypted_only:
            return _Shut()
        if first_byte in FIRST_LETTERS and self.web:
            return self.web(send)
        return FrameCodec()


class _Shut(FrameCodec):
    def read(self) -> Message | None:
        problem = tr("This hall takes only encrypted connections: use a newer cardhall.")
        raise BadFrame("encrypted_only", problem)
