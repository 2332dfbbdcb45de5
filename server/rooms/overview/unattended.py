"""The rooms that are kept for players who have gone, by the address that they are charged to."""

from itertools import islice

from ....protocol import limits
from ...links.account import Address
from ..room import Room


class Unattended:
    def __init__(self) -> None:
        # Each address's, in the order in which they were left.
        self._rooms: dict[Address, dict[Room, None]] = {}

    def note(self, room: Room) -> None:
        address = room.account.address
        if not (room.closed or room.seating.attended or room.policy.keeps_seats):
            self._rooms.setdefault(address, {})[room] = None
        elif room in self._rooms.get(address, ()):
            del self._rooms[address][room]
            if not self._rooms[address]:
                del self._rooms[address]

    def one_too_many(self, address: Address) -> Room | None:
        """The room that must go before this address opens another, if any."""
        rooms = self._rooms.get(address, {})
        over = len(rooms) >= limits.ROOMS_LEFT_AN_ADDRESS and not address.own
        return _least_missed(rooms) if over else None

    def most_dispensable(self) -> Room | None:
        """The room that must go if the hall is full: one of the address that has left the most."""
        return _least_missed(max(self._rooms.values(), key=len)) if self._rooms else None


def _least_missed(rooms: dict[Room, None]) -> Room:
    """Of those left last, the one least played in: so a flood pushes out only its own kind."""
    latest = list(islice(reversed(rooms), limits.ROOMS_LEFT_AN_ADDRESS))
    return min(
        reversed(latest), key=lambda room: room.dealer.table.moves_made if room.dealer else -1
    )
