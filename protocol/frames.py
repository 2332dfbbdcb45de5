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
# Room for a list is set aside on its word alone, at each of a thousand depths.
_MAX_UNCHECKED_LIST_LENGTH = 512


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
            problem = tr(
                "A frame may hold {most:,} bytes, not {length:,}.", most=self.limit, length=length
            )
            raise BadFrame("too_large", problem)
        if len(unread) < 4 + length:
            return None
        body = unread[4 : 4 + length]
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
    parts = _ContainerCounter()
    return msgpack.unpackb(
        body,
        max_array_len=max_list_length,
        max_map_len=limits.MAX_CONTAINERS,
        list_hook=parts.count_list,
        object_hook=parts.count_map,
        ext_hook=parts.count_extension,
        timestamp=1,  # as a float: no message has one, and msgpack's own class for it is dear
    )


class _ContainerCounter:
    """Counts what is dear to make. A frame has room for 65,000 empty maps, or 13,000 keys."""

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

    def _count(self, parts: int) -> None:
        self._left -= parts
        if self._left < 0:
            problem = tr(
                "A frame may hold {most:,} maps, keys and lists.", most=limits.MAX_CONTAINERS
            )
            raise BadFrame("bad_frame", problem)


def _unpack_with_long_lists(body: bytearray, limit_containers: bool) -> object:
    """See that the long lists are really there before reading them. None if it is no message."""
    try:
        unpacker = msgpack.Unpacker()
        unpacker.feed(body)
        unpacker.skip()
        return _unpack(body, len(body), limit_containers)
    except (ValueError, OverflowError, msgpack.OutOfData):
        return None
