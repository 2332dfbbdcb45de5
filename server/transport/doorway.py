"""Which of the port's three doors a connection goes through, by its first byte."""

import ssl
from collections.abc import Callable
from dataclasses import dataclass

from ...language import tr
from ...protocol import tls
from ...protocol.errors import BadFrame
from ...protocol.frames import Message
from .door import Door, Send
from .frames import Frames
from .tls import Tls

# Those of HTTP's methods. A frame starts with a zero.
FIRST_LETTERS = b"CDGHOPT"


@dataclass
class Doorway:
    """What a door that is missing would have taken goes to the plain one, which says `bye`."""

    context: ssl.SSLContext | None = None
    web: Callable[[Send], Door] | None = None
    encrypted_only: bool = False

    def door_for(self, first_byte: int, send: Send) -> Door:
        if first_byte == tls.FIRST_BYTE and self.context:
            return Tls(self.context, send)
        if self.encrypted_only:
            return _Shut()
        if first_byte in FIRST_LETTERS and self.web:
            return self.web(send)
        return Frames()


class _Shut(Frames):
    def read(self) -> Message | None:
        problem = tr("This hall takes only encrypted connections: use a newer cardhall.")
        raise BadFrame("encrypted_only", problem)
