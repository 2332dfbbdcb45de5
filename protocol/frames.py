# pyright: reportUnknownMemberType=false, reportUnknownVariableType=false
"""Frames: a 4-byte big-endian length, then that many bytes of one msgpack map."""

from collections.abc import Mapping
from typing import Any

import msgpack
import msgspec

from ..language import tr
from . import limits
from .errors import BadFrame

Message = dict[str, Any]

# msgspec writes the same bytes as msgpack does, several times as fast, and a hall mostly writes.
_encode = msgspec.msgpack.Encoder().encode
# msgpack preallocates a list from its declared length, at each of up to a thousand levels of
# nesting. So a longer list than this is read only after checking that its items are really there.
_MAX_UNCHECKED_LIST_LENGTH = 512


def pack(message: Mapping[str, Any]) -> bytes:
    """Serialise a message into a frame."""
    body = _encode(message)
    return len(body).to_bytes(4) + body


class FrameReader:
    """Parses messages from a byte stream that arrives in pieces of any size.

    `limit` is the most bytes that a frame may hold.
    """

    __slots__ = ("limit", "unread")

    def __init__(self, limit: int) -> None:
        self.limit = limit
        self.unread = bytearray()

    def feed(self, data: bytes) -> None:
        self.unread += data

    def next(self) -> Message | None:
        """Return the next message, or None if it is not complete yet. May raise `BadFrame`."""
        unread = self.unread
        if len(unread) < 4:
            return None
        length = int.from_bytes(unread[:4])
        if length > self.limit:
            explanation = tr(
                "A frame may hold {most:,} bytes, not {length:,}.", most=self.limit, length=length
            )
            raise BadFrame("too_large", explanation)
        if len(unread) < 4 + length:
            return None
        body = unread[4 : 4 + length]
        # Only requests are limited, and a short frame cannot hold too many containers.
        limit_containers = length > limits.MAX_CONTAINERS and self.limit <= limits.MAX_REQUEST_BYTES
        try:
            message = _unpack(body, _MAX_UNCHECKED_LIST_LENGTH, limit_containers)
        except (ValueError, OverflowError):
            message = _unpack_with_long_lists(body, limit_containers)
        if not isinstance(message, dict):
            raise BadFrame("bad_frame", tr("A frame must hold one msgpack map with string keys."))
        del unread[: 4 + length]
        return message


def _unpack(body: bytearray, max_list_length: int, limit_containers: bool) -> object:
    if not limit_containers:
        return msgpack.unpackb(body, max_array_len=max_list_length)
    counter = _ContainerCounter()
    return msgpack.unpackb(
        body,
        max_array_len=max_list_length,
        max_map_len=limits.MAX_CONTAINERS,
        list_hook=counter.count_list,
        object_hook=counter.count_map,
        ext_hook=counter.count_extension,
        timestamp=1,  # as a float: no message has one, and msgpack's Timestamp is slow to make
    )


class _ContainerCounter:
    """Counts the maps, keys and lists of a frame while it is unpacked, and refuses too many.

    They are costly to create, and a frame has room for 65,000 empty maps or 13,000 keys.
    """

    def __init__(self) -> None:
        self._left = limits.MAX_CONTAINERS

    def count_list(self, items: list[object]) -> object:
        self._count(1)
        return items

    def count_map(self, pairs: dict[object, object]) -> object:
        self._count(1 + len(pairs))
        return pairs

    def count_extension(self, code: int, data: bytes) -> object:
        self._count(1)
        return data

    def _count(self, count: int) -> None:
        self._left -= count
        if self._left < 0:
            explanation = tr(
                "A frame may hold {most:,} maps, keys and lists.", most=limits.MAX_CONTAINERS
            )
            raise BadFrame("bad_frame", explanation)


def _unpack_with_long_lists(body: bytearray, limit_containers: bool) -> object:
    """Check that all declared items are present, then unpack. Return None if it is invalid."""
    try:
        unpacker = msgpack.Unpacker()
        unpacker.feed(body)
        unpacker.skip()
        return _unpack(body, len(body), limit_containers)
    except (ValueError, OverflowError, msgpack.OutOfData):
        return None
