# pyright: reportUnknownMemberType=false, reportUnknownVariableType=false
"""Frames: a 4-byte big-endian length, then that many bytes of one msgpack map."""

from collections.abc import Mapping
from typing import Any

import msgpack
import msgspec

from .errors import BadFrame

Message = dict[str, Any]

# msgspec writes the same bytes as msgpack does, several times as fast, and a hall mostly writes.
_encode = msgspec.msgpack.Encoder().encode


def pack(message: Mapping[str, Any]) -> bytes:
    body = _encode(message)
    return len(body).to_bytes(4) + body


class FrameReader:
    """Turns a stream of bytes, cut anywhere, into messages."""

    __slots__ = ("limit", "unread")

    def __init__(self, limit: int) -> None:
        self.limit = limit
        self.unread = bytearray()

    def feed(self, data: bytes) -> None:
        self.unread += data

    def next(self) -> Message | None:
        """The next message, or None until all of it has come. Raises `BadFrame`."""
        unread = self.unread
        if len(unread) < 4:
            return None
        length = int.from_bytes(unread[:4])
        if length > self.limit:
            raise BadFrame("too_large", f"A frame may hold {self.limit:,} bytes, not {length:,}.")
        if len(unread) < 4 + length:
            return None
        try:
            # Room for a list is set aside on its word alone, at each of a thousand depths.
            message = msgpack.unpackb(unread[4 : 4 + length], max_array_len=self.limit // 16)
        except (ValueError, OverflowError):
            message = None
        if not isinstance(message, dict):
            raise BadFrame("bad_frame", "A frame must hold one msgpack map with string keys.")
        del unread[: 4 + length]
        return message
