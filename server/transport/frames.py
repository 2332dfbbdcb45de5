"""The plain door: length-prefixed msgpack frames, straight on the socket."""

from typing import ClassVar

from ...protocol import limits
from ...protocol.frames import FrameReader, Message, pack


class Frames:
    name: ClassVar[str] = "tcp"
    encode = staticmethod(pack)

    def __init__(self) -> None:
        self._reader = FrameReader(limits.FRAME_TO_HALL)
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
