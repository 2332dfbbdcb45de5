"""What each connection, room and address has recently cost the hall, and its rate limits."""

from collections.abc import Callable
from math import inf, log2

from ..protocol import limits

# JOINED

# Even work too short to measure counts for something.
LEAST_SECONDS = 1e-6


class Allowance:
    """So many a second, saved up to a burst."""

    __slots__ = ("burst", "counted", "left", "rate")

    def __init__(self, rate: float, burst: float) -> None:
        self.rate = rate
        self.burst = self.left = burst
        self.counted = 0.0

    def spend(self, now: float) -> bool:
        self.left = min(self.burst, self.left + (now - self.counted) * self.rate)
        self.counted = now
        if self.left < 1:
            return False
        self.left -= 1
        return True

    def borrow(self, now: float) -> float:
        """Take one, if need be from those to come, and return the seconds until it is there."""
        if not self.spend(now):
            self.left -= 1
        return max(0, -self.left / self.rate)


class Address:
    """All that comes from one machine. `budget` is the most that `stored` should be."""

    __slots__ = (
        "browses",
        "budget",
        "handshakes",
        "links",
        "load",
        "name",
        "own",
        "rooms",
        "stored",
    )

    def __init__(self, name: str, budget: float = inf) -> None:
        self.name = name
        # The host's own programs may use the host's disk and rooms as they like.
        self.own = name in ("", "127.0.0.1", "::1")
        self.links = 0
        self.browses = False
        self.handshakes = Allowance(limits.HANDSHAKES_PER_SECOND, limits.CONNECTIONS_PER_ADDRESS)
        self.rooms = 0
        self.load = -inf
        # The bytes that it has added to the disk of late.
        self.stored = 0.0
        self.budget = budget

    @property
    def over_budget(self) -> bool:
        return self.stored > self.budget

    def store(self, size: int) -> None:
        if not self.own:
            self.stored += size


class Account:
    """Who pays for a piece of work: a link, or a room whose clock or bots are moving.

    A cost counts half as much with each second that passes. A `load` is the logarithm of that
    sum plus the time, so it stays the same while nothing is added, and any two can be compared.
    """

    __slots__ = ("address", "load")

    def __init__(self, address: Address) -> None:
        self.address = address
        self.load = -inf

    def move_room_to(self, address: Address) -> None:
        """For a room's account: the room is now that address's."""
        self.address.rooms -= 1
        self.address = address
        address.rooms += 1

    def charge(self, seconds: float, now: float) -> None:
        seconds += LEAST_SECONDS
        self.load = log2(2.0 ** (self.load - now) + seconds) + now
        address = self.address
        address.load = log2(2.0 ** (address.load - now) + seconds) + now


# JOINED

# On a disk that is nearly full, an address gets no more than this part of what is free.
PART_OF_THE_DISK = 1 / 8


class Addresses:
    def __init__(self, free_bytes: Callable[[], int]) -> None:
        self._free_bytes = free_bytes
        self._known: dict[str, Address] = {}
        self._budget = self._measure_budget()

    def get(self, name: str) -> Address:
        if name not in self._known:
            self._known[name] = Address(name, self._budget)
        return self._known[name]

    def tick(self) -> None:
        """Each second: write off some of what was stored, and forget those who have gone."""
        if any(address.stored for address in self._known.values()):
            self._budget = self._measure_budget()
        for address in list(self._known.values()):
            address.budget = self._budget
            address.stored = max(0, address.stored - self._budget / 3600)
            if not (address.links or address.rooms or address.stored):
                del self._known[address.name]

    def _measure_budget(self) -> float:
        # Never nothing, or an address would wait for ever to hear that the disk is full.
        return max(
            64 * 1024, min(limits.STORED_BYTES_PER_HOUR, self._free_bytes() * PART_OF_THE_DISK)
        )
