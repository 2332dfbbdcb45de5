"""Where a hall is and what to send it, and the two ways to connect: `enter` and `connect`."""

import asyncio
from collections.abc import AsyncGenerator, Callable, Iterable, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any, Self

from ...protocol.frames import Message
from ..errors import UntrustedHall
from .address import Address, parse_address
from .connection import Connection
from .handshake import Login
from .known_halls import TokenFile
from .reconnect import Push, Reconnector
from .stream import Dial, dial_address


@dataclass
class Endpoint:
    """The settings for connecting to one hall. The screens and the bots connect with `enter`."""

    # Opens a socket to the hall.
    dial: Dial
    # What messages call the hall: usually its address.
    label: str
    # The folder for tokens and pinned keys. Without one, they last only for the connection.
    keys: Path | None = None
    password: str | None = field(default=None, repr=False)
    # False only for our own hall on loopback, whose identity is not checked either.
    encrypt: bool = True
    # Set by the SSH server: its secret, and the address of the guest for whom it connects.
    vouch: tuple[str, str] | None = field(default=None, repr=False)
    # Whether to ask the player before sending a password, if a new hall is at a known address.
    warn_if_hall_changed: bool = False
    # A changed key's fingerprint, and a new hall's id, that the player has agreed to trust.
    accept_key: str | None = None
    accept_hall: str | None = None
    # These three are sent in each `hello`.
    host_key: str | None = field(default=None, repr=False)
    can: Sequence[str] = ()
    language: str | None = None
    # Set by the SSH server. Otherwise a device's id is stored with its tokens.
    device: str | None = field(default=None, repr=False)
    # The `move_code` or the `claim` of the next `hello`.
    moving: Message = field(default_factory=dict[str, Any], repr=False)
    # Whether the hall made a new player for the latest `enter`.
    is_newcomer: bool = False

    @classmethod
    def to(cls, address: Address, keys: Path | None = None, password: str | None = None) -> Self:
        return cls(partial(dial_address, address), str(address), keys, password)

    def trust(self, error: UntrustedHall) -> None:
        """Accept, from the next attempt on, the hall or the key that `error` warned of."""
        if error.code == "another_hall":
            self.accept_hall = error.identity
        else:
            self.accept_key = error.identity

    def has_token(self, hall_id: str, name: str) -> bool:
        if not self.keys:
            return False
        token_file = TokenFile(self.keys, name)
        tokens = token_file.lock_and_read(hall_id, self.label)
        token_file.release()
        return bool(tokens)

    def enter(
        self,
        name: str,
        bot: bool = False,
        token: str | None = None,
        on_push: Callable[[Push], None] | None = None,
        *,
        hold: bool = False,
        keep_token: bool = True,
    ) -> AbstractAsyncContextManager[Connection]:
        """Connect as `name`. Without a `token`, use the one that is stored for that name.

        With `on_push`, pushes go to that callback, and iterating over the connection only waits
        for its end.
        """
        token_file = TokenFile(self.keys, name) if self.keys and keep_token and not token else None
        return _open_connection(Login(self, name, token, token_file, bot=bot, hold=hold), on_push)


def connect(
    address: str,
    name: str,
    *,
    password: str | None = None,
    token: str | None = None,
    bot: bool = True,
    hold: bool = False,
    host_key: str | None = None,
    can: Iterable[str] = (),
    language: str | None = None,
) -> AbstractAsyncContextManager[Connection]:
    """Connect to a hall; use it with `async with`. `address` is `HOST` or `HOST:PORT`.

    With `hold`, your seat is kept for some minutes if the connection drops between games.
    `host_key`, `can` and `language` are those of the protocol's `hello`.
    """
    endpoint = Endpoint.to(parse_address(address), password=password)
    endpoint.host_key, endpoint.language = host_key, language
    endpoint.can = [can] if isinstance(can, str) else [*can]
    return endpoint.enter(name, bot, token, hold=hold)


@asynccontextmanager
async def _open_connection(
    login: Login, on_push: Callable[[Push], None] | None
) -> AsyncGenerator[Connection]:
    pushes = asyncio.Queue[Push | None]()
    reconnector = Reconnector(login, on_push or pushes.put_nowait)
    try:
        reconnect_task = await reconnector.open()
        reconnect_task.add_done_callback(lambda _: pushes.put_nowait(None))
        try:
            yield Connection(reconnector, pushes, reconnect_task)
        finally:
            reconnect_task.cancel()
    finally:
        await login.close()
