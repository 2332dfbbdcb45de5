"""A connection as the hall sees it, whichever door it came through."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from math import inf
from typing import Any

from ..language import ENGLISH
from ..protocol import limits
from ..protocol.frames import Message, pack
from .accounts import Account, Address, Allowance

Encoder = Callable[[Mapping[str, Any]], bytes]
_NOT_ADMITTED = Account(Address(""))


class Link(ABC):
    """`vouched`: the door has made this guest's token itself, so an unknown one is adopted."""

    # A host's files that are on their way: the pieces so far, and a name with the whole content.
    upload = b""
    download: tuple[str, bytes] | None = None

    def __init__(self, address: str, vouched: bool = False) -> None:
        self.address = address
        self.vouched = vouched
        # A message to many is encoded once for all the links that share this function.
        self.encode: Encoder = pack
        self.language = ENGLISH
        self.door = "tcp"
        # The rest is the hall's to set.
        self.open = False
        self.account = _NOT_ADMITTED
        # Whether it has work in hand or in the queue, and was told to stop reading meanwhile.
        self.busy = False
        self.paused = False
        self.heartbeat = False
        # What its client has said, in `hello`, that it can follow.
        self.can: frozenset[str] = frozenset()
        # When the hall hangs up, unless it hears a hello or a heartbeat first.
        self.deadline = inf
        self.requests = Allowance(limits.REQUESTS_PER_SECOND, limits.REQUEST_BURST)
        self.chat = Allowance(limits.CHATS_PER_SECOND, limits.CHATS_PER_SECOND)

    @abstractmethod
    def read(self) -> Message | None:
        """The next message, if all of it has come. The link is charged for the time this takes.

        Raises `BadFrame`, or `EOFError` once the connection has ended and all is read.
        """

    @abstractmethod
    def has_input(self) -> bool:
        """Whether another `read` may find something, though nothing more has come."""

    @abstractmethod
    def pause(self) -> None:
        """Take in no more until `resume`: the hall has yet to read what came."""

    @abstractmethod
    def resume(self) -> None: ...

    @abstractmethod
    def write(self, frames: list[bytes]) -> None:
        """Send, without waiting, messages that `encode` has made."""

    @abstractmethod
    def close(self) -> None:
        """End the connection once what was written has gone."""

    @abstractmethod
    def abort(self) -> None:
        """End the connection at once. The next `read` that finds no input raises `EOFError`."""
