"""What a handler is given beside the request: who is asking, and the parts of the hall."""

import sqlite3
from dataclasses import dataclass

from ...engine.game import Refused
from ...language import tr
from ...protocol.messages import HallInfo
from ...protocol.text import LONGEST_NAME, harmless
from ..links.link import Link
from ..players.admission import Admission
from ..players.player import Player
from ..rooms.lobby import Lobby
from ..rooms.room import Room
from ..rooms.services import Services


@dataclass(frozen=True, slots=True)
class Parts:
    about: HallInfo
    admission: Admission
    lobby: Lobby
    services: Services
    # For looking things up.
    db: sqlite3.Connection


@dataclass(slots=True)
class Call:
    hall: Parts
    link: Link
    # None before `hello`.
    sender: Player | None

    @property
    def player(self) -> Player:
        assert self.sender
        return self.sender

    @property
    def room(self) -> Room:
        if not (self.sender and self.sender.room):
            raise Refused("not_in_room", tr("You are not in a room: create or join one first."))
        return self.hall.lobby.rooms[self.sender.room]


def shortened(text: str) -> str:
    """A name or a code to look for, cut off where it can no longer be one.

    Finding it means normalising it, which takes quadratic time.
    """
    return harmless(" ".join(text.split())[: LONGEST_NAME + 1])
