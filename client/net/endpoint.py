"""How to get into one hall."""

from collections.abc import Callable
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Self

from .address import Address
from .connection import Connection, connect_through
from .keyring import TokenFile
from .reconnect import Push
from .stream import Dial, dial_address


@dataclass
class Endpoint:
    """`keys` is the folder of this computer's tokens; without it, none is kept."""

    dial: Dial
    where: str
    keys: Path | None = None
    password: str | None = field(default=None, repr=False)

    @classmethod
    def to(cls, address: Address, keys: Path | None = None, password: str | None = None) -> Self:
        return cls(partial(dial_address, address), str(address), keys, password)

    def enter(
        self,
        name: str,
        bot: bool = False,
        token: str | None = None,
        on_push: Callable[[Push], None] | None = None,
    ) -> AbstractAsyncContextManager[Connection]:
        hello = {"name": name, "password": self.password, "token": token, "bot": bot}
        token_file = self.keys and TokenFile(self.keys, name)
        return connect_through(self.dial, self.where, hello, token_file, on_push)
