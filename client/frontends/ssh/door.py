"""The SSH server. It knows one thing to do with a guest, and asyncssh refuses all the rest."""

import asyncio
import logging
import socket
from collections import Counter
from collections.abc import AsyncGenerator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any

import asyncssh

from ....language import tr
from ....protocol import limits
from ...errors import HallError
from .channel import Channel
from .guest import Guest

KEY_FILE = "ssh_host_key"
# A guest's screen is drawn on the host's machine, so far fewer fit than through the other door.
GUESTS = 256
GUESTS_AN_ADDRESS = 64
LOGIN_SECONDS = 120  # long enough to read the question about the host's key

LetIn = Callable[[str], Awaitable[socket.socket]]


@asynccontextmanager
async def ssh_door(listener: socket.socket, folder: Path, let_in: LetIn) -> AsyncGenerator[None]:
    """`let_in` gives a connection to the hall that counts as coming from a guest's address."""
    key = _host_key(folder / KEY_FILE)
    logging.getLogger("asyncssh").setLevel(logging.CRITICAL)
    inside: set[_Server] = set()
    acceptor = await asyncssh.listen(
        sock=listener.dup(),
        config=None,
        server_factory=partial(_Server, inside, key.export_private_key("pkcs8-der"), let_in),
        server_host_keys=[key],
        gss_host=None,
        agent_forwarding=False,
        line_editor=False,
        errors="replace",
        login_timeout=LOGIN_SECONDS,
        keepalive_interval=limits.PING_SECONDS,
        keepalive_count_max=2,
    )
    listener.close()
    try:
        yield
    finally:
        acceptor.close()
        await asyncio.gather(*(server.close() for server in list(inside)))


def _host_key(path: Path) -> asyncssh.SSHKey:
    try:
        if not path.exists():
            fresh = path.with_suffix(".new")
            fresh.touch(0o600)
            asyncssh.generate_private_key("ssh-ed25519").write_private_key(fresh)  # pyright: ignore[reportUnknownMemberType]
            fresh.replace(path)
        return asyncssh.read_private_key(path)
    except (OSError, asyncssh.KeyImportError) as problem:
        raise HallError(
            "unavailable",
            tr("{file} cannot be used ({problem}): move it away.", file=path, problem=problem),
        ) from None


class _Server(asyncssh.SSHServer):
    """One guest's connection. Anyone gets through: the hall's password is asked on the screen."""

    def __init__(self, inside: set["_Server"], secret: bytes, let_in: LetIn) -> None:
        self._inside = inside
        self._secret = secret
        self._let_in = let_in
        self._key: bytes | None = None
        self._channel: Channel | None = None

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self._connection = conn
        self.address: str = conn.get_extra_info("peername")[0]
        addresses = Counter(server.address for server in self._inside)
        if addresses.total() >= GUESTS or addresses[self.address] >= GUESTS_AN_ADDRESS:
            conn.abort()
        else:
            self._inside.add(self)

    def connection_lost(self, exc: Exception | None) -> None:
        self._inside.discard(self)

    def public_key_auth_supported(self) -> bool:
        return True

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        """asyncssh goes on to check the signature, so the last key seen here is the proven one."""
        self._key = key.public_data
        return True

    def kbdint_auth_supported(self) -> bool:
        return True

    def get_kbdint_challenge(self, username: str, lang: str, submethods: str) -> Any:
        """Let a guest without a key in unasked. A key that was only offered counts for nothing."""
        self._key = None
        return True

    def auth_completed(self) -> None:
        asyncio.get_running_loop().call_later(limits.HELLO_SECONDS, self._close_if_idle)

    def session_requested(self) -> Any:
        if self._channel:
            return False
        name = self._connection.get_extra_info("username")
        guest = Guest(name, self._key, self._secret, partial(self._let_in, self.address))
        self._channel = Channel(guest, self._connection)
        return self._channel

    async def close(self) -> None:
        if self._channel:
            await self._channel.stop(tr("The hall has closed."))
            with suppress(TimeoutError):  # ssh complains unless it is the one to hang up
                await asyncio.wait_for(self._connection.wait_closed(), 0.5)
        self._connection.close()

    def _close_if_idle(self) -> None:
        if not (self._channel and self._channel.task):
            self._connection.close()
