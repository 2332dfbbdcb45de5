"""Tells a room's members how it stands, without letting watchers who come and go flood them."""

from functools import partial
from typing import Protocol

from ...protocol.frames import Message
from ...protocol.messages import RoomInfo
from ..gate import Task
from ..links.account import Account, Allowance
from ..players.player import Player
from .seating import Seating
from .services import Services

COUNTS_A_SECOND = 4


class Subject(Protocol):
    """A room, as its herald needs it."""

    services: Services
    account: Account
    seating: Seating

    def info(self) -> RoomInfo: ...


class Herald:
    __slots__ = ("_counts", "_later")

    def __init__(self) -> None:
        self._counts = Allowance(COUNTS_A_SECOND, COUNTS_A_SECOND)
        self._later: Task | None = None

    def tell_all(self, room: Subject) -> None:
        self.stop()
        seating, outbox = room.seating, room.services.outbox
        push = _push(room)
        for number, seat in enumerate(seating.seats):
            if seat.link:
                extras = _for_the_owner(seating) if number == push["owner"] else {}
                outbox.send(seat.link, {**push, "you": number, **extras})
        outbox.send_to_all(seating.watching_links(), push)

    def tell_of_watchers(self, room: Subject, newcomer: Player | None) -> None:
        """A newcomer hears at once. The others may hear later, and of several changes in one."""
        services = room.services
        if not self._later and self._counts.spend(services.clock.now()):
            self.tell_all(room)
            return
        if newcomer:
            services.outbox.send(newcomer.link, _push(room))
        if not self._later:
            tell = Task(partial(self.tell_all, room), room.account)
            self._later = services.gate.later(1 / COUNTS_A_SECOND, tell)

    def stop(self) -> None:
        if self._later:
            self._later.cancel()
            self._later = None


def _push(room: Subject) -> Message:
    return {"type": "room", **room.info()}


def _for_the_owner(seating: Seating) -> Message:
    lists = {
        "watching": [watcher.name for watcher in seating.watchers],
        "barred": [*seating.barred.names.values()],
    }
    return {key: names for key, names in lists.items() if names}
