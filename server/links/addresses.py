"""The addresses that the hall has in mind, and how much each may store."""

from collections.abc import Callable

from ...protocol import limits
from .account import Address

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
        return max(64 * 1024, min(limits.STORED_AN_HOUR, self._free_bytes() * PART_OF_THE_DISK))
