"""The moves of the game that a worker is playing, kept where they outlast its crash."""

from multiprocessing.sharedctypes import RawArray, RawValue

import msgspec

from .simulation import Move

# The longest game of Quick Match takes a fortieth of it.
BYTES = 1 << 20


class Trail:
    """A line of JSON for each move, in shared memory."""

    def __init__(self) -> None:
        self._lines = RawArray("c", BYTES)
        self._length = RawValue("i", 0)
        self._count = 0

    def clear(self) -> None:
        self._length.value = self._count = 0

    def catch_up(self, moves: list[Move]) -> None:
        """`moves` are all that were made since `clear`."""
        lines = _ENCODER.encode_lines(moves[self._count :])
        start = self._length.value
        self._lines[start : start + len(lines)] = lines
        self._length.value = start + len(lines)
        self._count = len(moves)

    def moves(self) -> list[Move]:
        return msgspec.json.Decoder(Move).decode_lines(self._lines.raw[: self._length.value])


_ENCODER = msgspec.json.Encoder()
