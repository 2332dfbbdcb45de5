"""TLS 1.3 over bytes in memory. asyncio's own takes ten times the memory for a connection."""

import ssl
from contextlib import suppress

from .identity import fingerprint_of

# No frame starts so: it would be 369 MB long.
FIRST_BYTE = 0x16
_MAX_RECORD_BYTES = 16 * 1024


class Tunnel:
    """One end of an encrypted connection. After each call, send what `outgoing` gives."""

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
        """Of the hall's certificate. The handshake has shown that the hall has its key."""
        certificate = self._tls.getpeercert(binary_form=True)
        assert certificate
        return fingerprint_of(certificate)

    def decrypt(self, data: bytes | bytearray) -> bytes:
        """Take what has come, which may be part of the handshake. Raises `ssl.SSLError`."""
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
        return self._outgoing.read()

    def goodbye(self) -> bytes:
        """Tells the other end that nothing was cut off."""
        with suppress(ssl.SSLError):  # it would wait for an answer, which we do not need
            self._tls.unwrap()
        return self._outgoing.read()
