"""The list of rooms, and pushing it to the clients that follow it."""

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

PUSH_DELAY_SECONDS = 0.25  # changes are collected for this long, and then pushed together
FOLLOWERS_PER_STEP = 200


class Listing:
    """Caches the list of rooms, and sends it to its followers when it has changed."""

    def __init__(self, services: Services, rooms: dict[str, Room]) -> None:
        self.joinable: set[Room] = set()
        self.followers: set[Link] = set()
        self._services = services
        self._scheduler = services.scheduler
        self._rooms = rooms
        # Entries at the top of the list that are not rooms: the open meets.
        self.pinned: dict[str, RoomInfo] = {}
        # The rooms that are listed only for their players and the host. A dict, for its order.
        self._hidden: dict[Room, None] = {}
        self._cache: list[RoomInfo] | None = None
        self._push_scheduled = False
        self._latest = SharedMessage({})
        # The followers with a send in the queue. Each gets one list, the latest at that time.
        self._queued: set[Link] = set()

    def public_rooms(self) -> list[RoomInfo]:
        """Return the list that everyone sees: meets, then rooms with a free seat, then the rest."""
        if self._cache is None:
            joinable = nsmallest(limits.MAX_ROOMS_LISTED, self.joinable, key=attrgetter("number"))
            others = (
                room
                for room in self._rooms.values()
                if room not in self._hidden and room not in self.joinable
            )
            infos = chain(self.pinned.values(), map(Room.info, chain(joinable, others)))
            self._cache = [*islice(infos, limits.MAX_ROOMS_LISTED)]
        return self._cache

    def rooms_for(self, player: Player) -> list[RoomInfo]:
        """Return the public list, followed by the hidden rooms that this player may see."""
        if player.waiting:
            return []
        if player.host:
            hidden = self._hidden
        else:
            own_room = self._rooms.get(player.room or "")
            hidden = [own_room] if own_room in self._hidden else []
        return [
            *islice(chain(self.public_rooms(), map(Room.info, hidden)), limits.MAX_ROOMS_LISTED)
        ]

    def pin(self, code: str, entry: RoomInfo | None) -> None:
        """Put an entry at the top of the list or, with None, remove it."""
        self.pinned.pop(code, None)
        if entry:
            self.pinned[code] = entry
        self._invalidate()

    def on_room_changed(self, room: Room) -> None:
        listed = room.policy.public and not room.dormant
        if listed or room.closed:
            self._hidden.pop(room, None)
        else:
            self._hidden[room] = None
        if listed and room.joinable:
            self.joinable.add(room)
        else:
            self.joinable.discard(room)
        if room.policy.public:
            self._invalidate()

    def _invalidate(self) -> None:
        self._cache = None
        if self.followers and not self._push_scheduled:
            self._push_scheduled = True
            task = Task(self._publish, self._scheduler.hall_account)
            self._scheduler.later(PUSH_DELAY_SECONDS, task)

    def drop_closed_followers(self) -> None:
        self.followers -= {link for link in self.followers if not link.open}

    def _publish(self) -> None:
        self._push_scheduled = False
        if links := [link for link in self.followers if self._is_in_lobby(link)]:
            self._latest = SharedMessage({"type": "rooms", "rooms": self.public_rooms()})
            self._queue_sends(links)

    def _queue_sends(self, links: list[Link]) -> None:
        """Queue a task for each follower, charged to it, since a long list is costly to send."""
        for link in set(links[:FOLLOWERS_PER_STEP]) - self._queued:
            self._queued.add(link)
            self._scheduler.submit_background(Task(partial(self._send_list, link), link.account))
        if rest := links[FOLLOWERS_PER_STEP:]:
            task = Task(partial(self._queue_sends, rest), self._scheduler.hall_account)
            self._scheduler.submit_background(task)

    def _send_list(self, link: Link) -> None:
        self._queued.remove(link)
        if link in self.followers and self._is_in_lobby(link):
            player, latest = self._services.players.by_link[link], self._latest
            if player.host:
                latest = SharedMessage({"type": "rooms", "rooms": self.rooms_for(player)})
            self._services.outbox.send_shared(link, latest)

    def _is_in_lobby(self, link: Link) -> bool:
        player = self._services.players.by_link.get(link)
        return player is not None and player.room is None and not player.waiting
