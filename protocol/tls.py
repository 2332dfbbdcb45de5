"""TLS 1.3 on in-memory buffers. asyncio's own TLS takes ten times the memory per connection."""

import ssl
from contextlib import suppress

from .identity import certificate_fingerprint

# The first byte of a TLS handshake. No frame starts with it, since it would be 369 MB long.
FIRST_BYTE = 0x16
_MAX_RECORD_BYTES = 16 * 1024


class Tunnel:
    """One end of an encrypted connection. After `decrypt`, send what `outgoing` returns."""

    __slots__ = ("_incoming", "_outgoing", "_tls", "ended", "established")

    def __init__(self, context: ssl.SSLContext) -> None:
        self._incoming, self._outgoing = ssl.MemoryBIO(), ssl.MemoryBIO()
        server_side = context.protocol == ssl.PROTOCOL_TLS_SERVER
        self._tls = context.wrap_bio(self._incoming, self._outgoing, server_side)
        self.established = False
        # The other end has said that it will send no more.
        self.ended = False

    @property
    def fingerprint(self) -> str:
        """The fingerprint of the hall's certificate, whose key the handshake proved it to have."""
        certificate = self._tls.getpeercert(binary_form=True)
        assert certificate
        return certificate_fingerprint(certificate)

    def decrypt(self, data: bytes | bytearray) -> bytes:
        """Return the plaintext in received bytes, if any. May raise `ssl.SSLError`."""
        self._incoming.write(data)
        pieces: list[bytes] = []
        try:
            if not self.established:
                self._tls.do_handshake()
                self.established = True
            while self._incoming.pending and not self.ended:
                pieces.append(self._tls.read(_MAX_RECORD_BYTES))
                self.ended = not pieces[-1]
        except ssl.SSLWantReadError:
            pass
        return b"".join(pieces)

    def encrypt(self, data: bytes) -> bytes:
        self._tls.write(data)
        return self._outgoing.read()

    def outgoing(self) -> bytes:
        """Return the bytes that TLS itself needs sent: a handshake message or an alert."""
        return self._outgoing.read()

    def goodbye(self) -> bytes:
        """Return the close_notify alert, which tells the other end that nothing was cut off."""
        with suppress(ssl.SSLError):  # raised to wait for the other end's close_notify
            self._tls.unwrap()
        return self._outgoing.read()
