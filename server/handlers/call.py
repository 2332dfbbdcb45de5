"""What a handler gets besides the request: the hall, and who is asking."""

from collections.abc import Callable, Generator
from concurrent.futures import Future
from dataclasses import dataclass
from typing import TYPE_CHECKING

from ...engine.game import Refused
from ...language import tr
from ...protocol.frames import Message
from ..link import Link
from ..players.notices import WAIT_FOR_HOST
from ..players.registry import Player
from ..rooms.policy import Right
from ..rooms.room import Room
from ..text import lookup_text

if TYPE_CHECKING:
    from ..hall import Hall

# Work for a thread. A handler that yields one is resumed when it is done.
ThreadJob = Callable[[], None]
# What a slow handler yields between its steps: something to wait for, or nothing.
Pause = ThreadJob | Future[None] | None
# What a slow handler returns: a generator that yields between its steps, so that other requests
# can run, and finally returns the fields of the `ok`.
Steps = Generator[Pause, None, Message]


@dataclass(slots=True)
class Call:
    """The context of one request. Each `check_` method raises `Refused` if it does not hold."""

    hall: "Hall"
    link: Link
    # None before `hello`.
    sender: Player | None

    @property
    def player(self) -> Player:
        """The sender, for the requests that are accepted only after `hello`."""
        assert self.sender
        return self.sender

    @property
    def room(self) -> Room:
        """The sender's room. Raises `Refused` if they are in none."""
        if not (self.sender and self.sender.room):
            raise Refused("not_in_room", tr("You are not in a room: create or join one first."))
        return self.hall.lobby.rooms[self.sender.room]

    @property
    def guest_id(self) -> str | None:
        """The id that limits which recorded games the sender sees. None for a host: no limit."""
        return None if self.player.host else self.player.id

    def check_host(self) -> None:
        if not self.player.host:
            raise Refused("not_host", tr("Only the hall's host can do that."))

    def check_let_in(self) -> None:
        if self.player.waiting:
            raise Refused("wait_for_host", str(WAIT_FOR_HOST))

    def check_not_in_room(self) -> None:
        if code := self.player.room:
            message = tr("You are in room {code}: leave it first.", code=code)
            raise Refused("already_in_room", message)

    def room_with_right(self, right: Right, code: str | None) -> Room:
        """Return the sender's room, or the one that a host names, if they have that right in it."""
        if code is None:
            room = self.room
        else:
            self.check_host()
            room = self.hall.lobby.find(lookup_text(code), self.player)
        room.policy.check_right(room.seating, self.player, right)
        return room
