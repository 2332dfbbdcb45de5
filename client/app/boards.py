"""The boards of meets that a player has been sent, whose clocks run on between them."""

from collections.abc import Callable
from typing import NamedTuple

from ...protocol.meets import Board


class LiveBoard(NamedTuple):
    """`run` is how long the meet has run since the board was sent."""

    board: Board
    run: float

    def left(self, sent: float | None) -> float | None:
        return None if sent is None else max(0, sent - self.run)

    @property
    def clock(self) -> float | None:
        return self.left(self.board.get("clock"))


class Boards:
    def __init__(self, now: Callable[[], float]) -> None:
        self._now = now
        self._latest: dict[tuple[str, bool], tuple[Board, float]] = {}

    def take(self, board: Board) -> None:
        self._latest[board["meet"], board["public"]] = board, self._now()

    def get(self, meet: str, public: bool = True) -> LiveBoard | None:
        if not (found := self._latest.get((meet, public))):
            return None
        board, at = found
        return LiveBoard(board, self._now() - at if board["status"] == "running" else 0)
