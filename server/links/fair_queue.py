"""Work that waits: the address that has cost least goes first, and within it the account."""

from heapq import heappop, heappush, heapreplace
from itertools import count
from typing import Generic, TypeVar

from .account import Account, Address

Work = TypeVar("Work")
# Within an address, work lines up as if it had come later by so many times its account's recent
# cost. Strictly by cost, a bot that has just ended a game would wait behind hundreds of its like.
HANDICAP = 10


class FairQueue(Generic[Work]):
    def __init__(self) -> None:
        # A heap of the addresses that have work waiting, each with a heap of that work.
        self.waiting: list[tuple[float, int, Address]] = []
        self._work: dict[Address, list[tuple[float, int, Work]]] = {}
        self._arrivals = count()

    def add(self, account: Account, work: Work, now: float) -> None:
        address, arrival = account.address, next(self._arrivals)
        if address not in self._work:
            self._work[address] = []
            heappush(self.waiting, (address.load, arrival, address))
        place = now + HANDICAP * 2.0 ** (account.load - now)
        heappush(self._work[address], (place, arrival, work))

    def take(self) -> Work:
        load, arrival, address = self.waiting[0]
        while load != address.load:  # it has been charged since it took its place
            heapreplace(self.waiting, (address.load, arrival, address))
            load, arrival, address = self.waiting[0]
        its_work = self._work[address]
        work = heappop(its_work)[2]
        if not its_work:
            heappop(self.waiting)
            del self._work[address]
        return work
