"""The encrypted door: the plain door's frames, inside TLS."""

import ssl
from typing import ClassVar

from ...protocol.frames import Message
from ...protocol.tls import Tunnel
from .door import Send
from .frames import Frames

# OpenSSL works through all that it is given, and tiny records cost it the most.
BYTES_A_STEP = 4096


class Tls(Frames):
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
