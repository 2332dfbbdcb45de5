"""A connection as the hall sees it, whichever door it came through, and the player on it."""

from __future__ import annotations

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import TYPE_CHECKING

from ...protocol import limits

if TYPE_CHECKING:
    from ..rooms.room import Room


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


class Link(ABC):
    """`vouched`: the door has made this guest's token itself, so an unknown one is adopted."""

    def __init__(self, address: str, vouched: bool = False) -> None:
        self.address = address
        self.vouched = vouched
        self.open = False
        self.player: Player | None = None
        self.heartbeat = False
        # When the hall hangs up, unless it hears a hello or a heartbeat first.
        self.deadline = float("inf")
        self.requests = Allowance(limits.REQUESTS_A_SECOND, limits.REQUEST_BURST)
        self.chat = Allowance(limits.CHAT_A_SECOND, limits.CHAT_A_SECOND)

    @abstractmethod
    def write(self, data: bytes) -> None:
        """Send without waiting."""

    @abstractmethod
    def close(self) -> None:
        """End the connection once what was written has gone."""


@dataclass(eq=False, slots=True)
class Player:
    """Someone who is connected or holds a seat. Everyone else is only in the journal."""

    id: str
    name: str
    bot: bool
    link: Link | None = None
    room: Room | None = None
    # None for a watcher, and outside a room.
    seat: int | None = None
