"""Keeping a meet's boards up to date for its members, and for those who follow them."""

from collections.abc import Iterator
from math import inf
from typing import NamedTuple

from ....protocol.meets import Board
from ...links.link import Link
from ..meet import Meet
from .board import Boards

PUSH_SECONDS = 0.5
# Times run on by themselves, so they are no reason for a push; but followers are set right.
FOLLOWER_SECONDS = 4
BOARDS_A_STEP = 10
Reader = tuple[Link, bool]  # with whether it is the public board that they read


class Sent(NamedTuple):
    at: float
    gist: object


class Audience:
    def __init__(self, meet: Meet) -> None:
        self.followers: set[Reader] = set()
        self._meet = meet
        self._sent: dict[Reader, Sent] = {}

    def publish(self, last: bool = False) -> Iterator[None]:
        """Push each reader's board if it has changed. The `last` one does not wait for its turn."""
        meet, services = self._meet, self._meet.services
        self.followers = {reader for reader in self.followers if reader[0].open}
        links = filter(None, map(meet.floor.link_of, meet.floor.present()))
        readers = self.followers | {(link, True) for link in links if "meet" in link.can}
        self._sent = {reader: self._sent.get(reader, Sent(-inf, None)) for reader in readers}
        if not readers:
            return
        yield from meet.book.refresh()
        boards = Boards(meet)
        for count, (reader, sent) in enumerate(list(self._sent.items()), 1):
            (link, public), now = reader, services.clock.now()
            player = services.players.by_link.get(link)
            if player and (last or now - sent.at >= PUSH_SECONDS):
                board = boards.board_for(player.id, player.host, public)
                stale = now - sent.at >= FOLLOWER_SECONDS and board["status"] == "running"
                gist = _gist(board)
                if gist != sent.gist or (stale and reader in self.followers):
                    services.outbox.send(link, {"type": "board", **board})
                    self._sent[reader] = Sent(now, gist)
            if count % BOARDS_A_STEP == 0 or not public:
                yield


def _gist(board: Board) -> object:
    rows = board["rows"] if board["public"] else [{**row, "working": 0} for row in board["rows"]]
    return {**board, "rows": rows, "clock": 0, "round_clock": "round_clock" in board}
