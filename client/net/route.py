"""The way to one hall, and what the player has decided about trusting it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Self

from ..errors import Untrusted
from .address import Address
from .stream import Dial, dial_address


@dataclass
class Route:
    dial: Dial
    # Names the hall in messages.
    where: str
    # The folder of this computer's tokens and pins. Without it they last for one connection.
    keys: Path | None = None
    password: str | None = field(default=None, repr=False)
    # False only for a hall of our own on loopback, which is taken on trust.
    encrypt: bool = True
    # The secret of a door, and the address of the guest who is behind it.
    vouch: tuple[str, str] | None = field(default=None, repr=False)
    # A person is there to be asked before a password goes to another hall than last time.
    wary: bool = False
    accept_key: str | None = None
    accept_hall: str | None = None
    # These three go in each `hello`.
    host_key: str | None = field(default=None, repr=False)
    can: Sequence[str] = ()
    language: str | None = None

    @classmethod
    def to(cls, address: Address, keys: Path | None = None, password: str | None = None) -> Self:
        return cls(partial(dial_address, address), str(address), keys, password)

    def trust(self, doubt: Untrusted) -> None:
        """The player has read the explanation, and wants to go on."""
        if doubt.code == "another_hall":
            self.accept_hall = doubt.seen
        else:
            self.accept_key = doubt.seen
