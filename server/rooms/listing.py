"""The list of rooms, and keeping it up to date for those who follow it."""

from functools import partial
from heapq import nsmallest
from itertools import chain, islice
from operator import attrgetter

from ...protocol import limits
from ...protocol.messages import RoomInfo
from ..gate import Task
from ..links.link import Link
from ..links.outbox import Shared
from .room import Room
from .services import Services

LIST_SECONDS = 0.25  # a busy hall's changes are gathered for so long
FOLLOWERS_A_STEP = 200


class Listing:
    def __init__(self, services: Services, rooms: dict[str, Room]) -> None:
        self.joinable: set[Room] = set()
        self.followers: set[Link] = set()
        self._services = services
        self._gate = services.gate
        self._rooms = rooms
        self._listed: list[RoomInfo] | None = None
        self._due = False
        self._latest = Shared({})
        # Those who wait for their turn to be sent the list. They get the latest, once.
        self._owed: set[Link] = set()

    def listed(self) -> list[RoomInfo]:
        if self._listed is None:
            first = nsmallest(limits.ROOMS_LISTED, self.joinable, key=attrgetter("number"))
            others = (room for room in self._rooms.values() if room not in self.joinable)
            self._listed = [r.info() for r in islice(chain(first, others), limits.ROOMS_LISTED)]
        return self._listed

    def changed(self, room: Room) -> None:
        if room.joinable:
            self.joinable.add(room)
        else:
            self.joinable.discard(room)
        self._listed = None
        if self.followers and not self._due:
            self._due = True
            self._gate.later(LIST_SECONDS, Task(self._publish, self._gate.own_account))

    def forget_the_gone(self) -> None:
        self.followers -= {link for link in self.followers if not link.open}

    def _publish(self) -> None:
        self._due = False
        if links := [link for link in self.followers if self._is_looking(link)]:
            self._latest = Shared({"type": "rooms", "rooms": self.listed()})
            self._line_up(links)

    def _line_up(self, links: list[Link]) -> None:
        """A long list is dear to send, so each follower gets it in its turn and at its own cost."""
        for link in set(links[:FOLLOWERS_A_STEP]) - self._owed:
            self._owed.add(link)
            self._gate.submit_last(Task(partial(self._tell, link), link.account))
        if rest := links[FOLLOWERS_A_STEP:]:
            self._gate.submit_last(Task(partial(self._line_up, rest), self._gate.own_account))

    def _tell(self, link: Link) -> None:
        self._owed.remove(link)
        if link in self.followers and self._is_looking(link):
            self._services.outbox.send_shared(link, self._latest)

    def _is_looking(self, link: Link) -> bool:
        player = self._services.players.by_link.get(link)
        return player is not None and player.room is None
