"""The list of rooms, and keeping it up to date for those who follow it."""

from functools import partial
from heapq import nsmallest
from itertools import chain, islice
from operator import attrgetter

from ...protocol import limits
from ...protocol.messages import RoomInfo
from ..link import Link
from ..outbox import SharedMessage
from ..players.registry import Player
from ..scheduler import Task
from ..services import Services
from .room import Room

LIST_SECONDS = 0.25  # a busy hall's changes are gathered for so long
FOLLOWERS_A_STEP = 200


class Listing:
    def __init__(self, services: Services, rooms: dict[str, Room]) -> None:
        self.joinable: set[Room] = set()
        self.followers: set[Link] = set()
        self._services = services
        self._scheduler = services.scheduler
        self._rooms = rooms
        # What comes first in the list though it is no room, and the rooms that few may see.
        self.pinned: dict[str, RoomInfo] = {}
        self._hidden: dict[Room, None] = {}
        self._listed: list[RoomInfo] | None = None
        self._due = False
        self._latest = SharedMessage({})
        # Those who wait for their turn to be sent the list. They get the latest, once.
        self._owed: set[Link] = set()

    def listed(self) -> list[RoomInfo]:
        if self._listed is None:
            first = nsmallest(limits.ROOMS_LISTED, self.joinable, key=attrgetter("number"))
            others = (r for r in self._rooms.values() if r.policy.public and r not in self.joinable)
            infos = chain(self.pinned.values(), map(Room.info, chain(first, others)))
            self._listed = [*islice(infos, limits.ROOMS_LISTED)]
        return self._listed

    def listed_for(self, player: Player) -> list[RoomInfo]:
        if player.waiting:
            return []
        own = self._rooms.get(player.room or "")
        hidden = self._hidden if player.host else [own] if own and own in self._hidden else []
        return [*islice(chain(self.listed(), map(Room.info, hidden)), limits.ROOMS_LISTED)]

    def pin(self, code: str, entry: RoomInfo | None) -> None:
        self.pinned.pop(code, None)
        if entry:
            self.pinned[code] = entry
        self._outdate()

    def changed(self, room: Room) -> None:
        if not room.policy.public:
            self._hidden[room] = None
            if room.closed:
                del self._hidden[room]
            return
        if room.joinable:
            self.joinable.add(room)
        else:
            self.joinable.discard(room)
        self._outdate()

    def _outdate(self) -> None:
        self._listed = None
        if self.followers and not self._due:
            self._due = True
            self._scheduler.later(LIST_SECONDS, Task(self._publish, self._scheduler.hall_account))

    def forget_the_gone(self) -> None:
        self.followers -= {link for link in self.followers if not link.open}

    def _publish(self) -> None:
        self._due = False
        if links := [link for link in self.followers if self._is_looking(link)]:
            self._latest = SharedMessage({"type": "rooms", "rooms": self.listed()})
            self._line_up(links)

    def _line_up(self, links: list[Link]) -> None:
        """A long list is dear to send, so each follower gets it in its turn and at its own cost."""
        for link in set(links[:FOLLOWERS_A_STEP]) - self._owed:
            self._owed.add(link)
            self._scheduler.submit_background(Task(partial(self._tell, link), link.account))
        if rest := links[FOLLOWERS_A_STEP:]:
            self._scheduler.submit_background(
                Task(partial(self._line_up, rest), self._scheduler.hall_account)
            )

    def _tell(self, link: Link) -> None:
        self._owed.remove(link)
        if link in self.followers and self._is_looking(link):
            player, latest = self._services.players.by_link[link], self._latest
            if player.host:
                latest = SharedMessage({"type": "rooms", "rooms": self.listed_for(player)})
            self._services.outbox.send_shared(link, latest)

    def _is_looking(self, link: Link) -> bool:
        player = self._services.players.by_link.get(link)
        return player is not None and player.room is None and not player.waiting
