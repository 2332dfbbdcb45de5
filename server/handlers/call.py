"""What a handler is given beside the request: who is asking, and the parts of the hall."""

import sqlite3
from collections.abc import Callable, Generator
from dataclasses import dataclass

from ...engine.game import Refused
from ...language import tr
from ...protocol.frames import Message
from ...protocol.messages import HallInfo
from ...protocol.text import MAX_NAME_CODE_POINTS, strip_controls
from ..link import Link
from ..meets.registry import Meets
from ..players.admission import Admission
from ..players.notices import WAIT
from ..players.registry import Player
from ..rooms.lobby import Lobby
from ..rooms.policy import Right
from ..rooms.room import Room
from ..services import Services

# A long request yields between its steps, so that others get a turn.
# Work that a step hands to a thread. The next step comes once it is done.
ThreadJob = Callable[[], None]
Steps = Generator[ThreadJob | None, None, Message]


@dataclass(frozen=True, slots=True)
class Parts:
    about: HallInfo
    admission: Admission
    lobby: Lobby
    meets: Meets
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

    @property
    def guest(self) -> str | None:
        """Whose eyes the record is read with. A host sees it all."""
        return None if self.player.host else self.player.id

    def check_host(self) -> None:
        if not self.player.host:
            raise Refused("not_host", tr("Only the hall's host can do that."))

    def check_let_in(self) -> None:
        if self.player.waiting:
            raise Refused("wait_for_host", str(WAIT))

    def check_outside(self) -> None:
        if code := self.player.room:
            message = tr("You are in room {code}: leave it first.", code=code)
            raise Refused("already_in_room", message)

    def room_to(self, right: Right, code: str | None) -> Room:
        """The sender's room, or the one that a host names, if they have that right in it."""
        if code is not None:
            self.check_host()
        room = self.room if code is None else self.hall.lobby.find(shortened(code), self.player)
        room.policy.check_right(room.seating, self.player, right)
        return room


def shortened(text: str) -> str:
    """A name or a code to look for, cut off where it can no longer be one.

    Finding it means normalising it, which takes quadratic time.
    """
    return strip_controls(" ".join(text.split())[: MAX_NAME_CODE_POINTS + 1])
