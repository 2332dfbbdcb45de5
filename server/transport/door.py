"""What the three doors of the hall's port have in common."""

from collections.abc import Callable, Mapping
from typing import Any, ClassVar, Protocol

from ...protocol.frames import Message

# For what a door says by itself: a handshake, a file, a pong.
Send = Callable[[bytes], None]


class Door(Protocol):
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
