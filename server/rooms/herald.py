"""Tells a room's members how it stands, without letting watchers who come and go flood them."""

from functools import partial
from typing import Protocol

from ...engine.notation import Notation
from ...language import speaking, tr
from ...protocol.frames import Message
from ...protocol.messages import RoomInfo
from ..gate import Task
from ..links.account import Account, Allowance
from ..players.player import Player
from ..storage.shapes import Evening
from ..storage.solo import Beaten
from . import evening
from .seating import Seating
from .services import Services

COUNTS_A_SECOND = 4


class Subject(Protocol):
    """A room, as its herald needs it."""

    services: Services
    account: Account
    seating: Seating
    evening: Evening
    games_played: int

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
                owns = number == push["owner"] or (seat.player and seat.player.host)
                extras = _for_the_owner(seating) if owns else {}
                if seat.beaten:
                    with speaking(seat.link.language):
                        extras["beaten"] = [
                            {**best._asdict(), "message": _praise(best)} for best in seat.beaten
                        ]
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
    push: Message = {"type": "room", **room.info()}
    if push["status"] == "over":
        push["games_played"] = room.games_played
        push["tally"] = evening.rows_of(room.evening, room.seating.seats)
    return push


def _praise(best: Beaten) -> str:
    if best.what == "score":
        if best.before is None:
            return tr("Your best score so far: {score}.", score=best.value)
        return tr(
            "A new best score: {score}, up from {before}.", score=best.value, before=best.before
        )
    time = Notation.duration(best.value)
    if best.before is None:
        return tr("Your best time so far: {time}.", time=time)
    before = Notation.duration(best.before)
    return tr("A new best time: {time}, down from {before}.", time=time, before=before)


def _for_the_owner(seating: Seating) -> Message:
    lists = {
        "watching": [watcher.name for watcher in seating.watchers],
        "barred": [*seating.barred.names.values()],
    }
    return {key: names for key, names in lists.items() if names}
