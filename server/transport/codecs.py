"""The codecs of the hall's port (frames, TLS, the web), and choosing one by the first byte."""

import ssl
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, Protocol

from ...language import tr
from ...protocol import limits, tls
from ...protocol.errors import BadFrame
from ...protocol.frames import FrameReader, Message, pack
from ...protocol.tls import Tunnel

# Writes bytes that a codec sends by itself: a handshake, a file, a pong.
Send = Callable[[bytes], None]
# Called after each HTTP response but the last, with whether it has opened a WebSocket.
OnResponse = Callable[[bool], None]

# OpenSSL processes all the input that it is given, and tiny records cost it the most.
BYTES_PER_STEP = 4096

# The first letters of HTTP's methods. A frame starts with a zero byte.
HTTP_FIRST_BYTES = b"CDGHOPT"


class Codec(Protocol):
    """Turns one connection's bytes into messages and back. It has no access to the socket."""

    # Shown as `door` in the host's list of people.
    name: ClassVar[str]

    @staticmethod
    def encode(message: Mapping[str, Any], /) -> bytes: ...

    def feed(self, data: bytes) -> None:
        """Buffer received bytes. `read` parses them when the scheduler has time."""
        ...

    def read(self) -> Message | None:
        """Parse a small part of the buffer, and return a message if that completes one.

        Raise `BadFrame`, or `EOFError` if the peer has ended the connection.
        """
        ...

    def has_input(self) -> bool: ...

    def wrap(self, frames: list[bytes]) -> bytes:
        """Return the bytes to write for these encoded messages."""
        ...

    def closing_bytes(self) -> bytes:
        """Return the bytes to write just before the connection is closed."""
        ...


WebCodecFactory = Callable[[Send, OnResponse], Codec]


class FrameCodec:
    """Plain TCP: each message is msgpack with its length in front."""

    name: ClassVar[str] = "tcp"
    encode = staticmethod(pack)

    def __init__(self) -> None:
        self._reader = FrameReader(limits.MAX_REQUEST_BYTES)
        self._incomplete = False

    def feed(self, data: bytes) -> None:
        self._reader.feed(data)
        self._incomplete = False

    def read(self) -> Message | None:
        message = self._reader.next()
        self._incomplete = message is None
        return message

    def has_input(self) -> bool:
        return bool(self._reader.unread) and not self._incomplete

    def wrap(self, frames: list[bytes]) -> bytes:
        return b"".join(frames)

    def closing_bytes(self) -> bytes:
        return b""


class TlsCodec(FrameCodec):
    """The same frames, inside TLS. A browser that asks for https:// goes to `https` instead."""

    name: ClassVar[str] = "tls"

    def __init__(self, context: ssl.SSLContext, send: Send, https: WebCodecFactory | None) -> None:
        super().__init__()
        # Kept until the first decrypted byte shows whether the client is a browser.
        self._https = https
        self._browser: Codec | None = None
        self._context = context
        self._send = send
        # Created by the first `read`, so that its cost is charged to the link.
        self._tunnel: Tunnel | None = None
        self._encrypted = bytearray()
        self._can_encrypt = False

    def feed(self, data: bytes) -> None:
        self._encrypted += data

    def read(self) -> Message | None:
        if not super().has_input():
            plain = self._decrypt_some()
            if plain and self._https:
                if plain[0] in HTTP_FIRST_BYTES:
                    self._browser = self._https(self._send_encrypted, lambda _: None)
                self._https = None
            if self._browser:
                self._browser.feed(plain)
                return self._browser.read()
            super().feed(plain)
        return super().read()

    def has_input(self) -> bool:
        ended = bool(self._tunnel and self._tunnel.ended)
        return super().has_input() or bool(self._encrypted) or ended

    def wrap(self, frames: list[bytes]) -> bytes:
        return b"" if self._browser else self._encrypt(b"".join(frames))

    def closing_bytes(self) -> bytes:
        return self._tunnel.goodbye() if self._tunnel and self._can_encrypt else b""

    def _encrypt(self, data: bytes) -> bytes:
        return self._tunnel.encrypt(data) if self._tunnel and self._can_encrypt else b""

    def _send_encrypted(self, data: bytes) -> None:
        self._send(self._encrypt(data))

    def _decrypt_some(self) -> bytes:
        tunnel = self._tunnel = self._tunnel or Tunnel(self._context)
        if tunnel.ended:
            raise EOFError
        piece = self._encrypted[:BYTES_PER_STEP]
        del self._encrypted[:BYTES_PER_STEP]
        self._can_encrypt = False
        try:
            plain = tunnel.decrypt(piece)
        except ssl.SSLError:
            raise EOFError from None
        finally:
            if answer := tunnel.outgoing():  # the handshake, or the alert that says what was wrong
                self._send(answer)
        self._can_encrypt = tunnel.established
        return plain


@dataclass
class ProtocolDetector:
    """Chooses a connection's codec from its first byte.

    If TLS or the page is off, such a connection gets the plain codec, and so ends with a `bye`.
    """

    context: ssl.SSLContext | None = None
    http: WebCodecFactory | None = None
    https: WebCodecFactory | None = None
    encrypted_only: bool = False

    def codec_for(self, first_byte: int, send: Send, on_response: OnResponse) -> Codec:
        if first_byte == tls.FIRST_BYTE and self.context:
            return TlsCodec(self.context, send, self.https)
        if self.encrypted_only:
            return _RefusingCodec()
        if first_byte in HTTP_FIRST_BYTES and self.http:
            return self.http(send, on_response)
        return FrameCodec()


class _RefusingCodec(FrameCodec):
    """For an unencrypted connection to a hall that takes only encrypted ones."""

    def read(self) -> Message | None:
        message = tr("This hall takes only encrypted connections: use a newer cardhall.")
        raise BadFrame("encrypted_only", message)
