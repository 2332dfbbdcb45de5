"""The SSH server, which gives each guest a full screen and refuses everything else."""

import asyncio
import ctypes
import gc
import logging
import socket
import sys
import time
from collections.abc import AsyncGenerator, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, cast

import asyncssh
from asyncssh.constants import DISC_BY_APPLICATION, DISC_TOO_MANY_CONNECTIONS
from asyncssh.kex import get_default_kex_algs

from ....language import Phrase, tr
from ....protocol import plain_address
from ...errors import HallError
from ...net.endpoint import Endpoint
from .channel import Channel
from .connection import Connection, allow_any_user_name
from .guest import Guest

# Dropbear assumes that the first is ed25519. The others are for clients that lack it.
HOST_KEY_FILES = {
    "ssh-ed25519": "ssh_host_key",
    "ecdsa-sha2-nistp256": "ssh_host_key_ecdsa",
    "ssh-rsa": "ssh_host_key_rsa",
}


# A guest's screen is drawn on the host's machine, so the limits are far below the hall's own.
MAX_GUESTS = 256
GUESTS_PER_ADDRESS = 64
# This many refused guests still get a terminal, the only place where every client shows a reason.
MAX_REFUSED = 8
LOGIN_TIMEOUT_SECONDS = 120  # long enough to read the question about the host's key
REFUSED_TIMEOUT_SECONDS = 30
ACCEPT_PAUSE_SECONDS = 0.005  # so that a flood of connections cannot take the whole core
INPUT_WINDOW_BYTES = 8192
# The share of a core for all guests together. The rest lets a quiet guest be served at once.
CPU_BUDGET = 0.5
STILL_BUSY_SECONDS = 0.25
SWEEP_DELAY_SECONDS = 3  # guests tend to leave together
# Dropbear assumes that the first is curve25519, and fails if it is not. All of these are cheap.
KEY_EXCHANGES = (
    "curve25519-sha256",
    "curve25519-sha256@libssh.org",
    "mlkem768x25519-sha256",
    "ecdh-sha2-nistp256",
    "diffie-hellman-group14-sha256",
)


@asynccontextmanager
async def serve_ssh(
    listener: socket.socket, folder: Path, hall: Endpoint, secret: str
) -> AsyncGenerator[None]:
    """Serve SSH guests. `secret` lets this process tell the hall each guest's own address."""
    keys = _load_host_keys(folder)
    logging.getLogger("asyncssh").setLevel(logging.CRITICAL)
    allow_any_user_name()
    server = _ServerState(hall, secret, keys[0].export_private_key("pkcs8-der"))
    options = asyncssh.SSHServerConnectionOptions(
        config=None,
        server_factory=partial(_Login, server),
        server_host_keys=keys,
        kex_algs=[name for name in KEY_EXCHANGES if name.encode() in get_default_kex_algs()],
        compression_algs=["none"],  # a small packet could unpack to a large one
        gss_host=None,
        agent_forwarding=False,
        line_editor=False,
        encoding=None,
        window=INPUT_WINDOW_BYTES,
        login_timeout=0,
    )
    accepting = asyncio.create_task(_accept(listener, options))
    try:
        yield
    finally:
        accepting.cancel()
        await asyncio.gather(*(login.close() for login in list(server.logins)))
        server.sweeper.cancel()


async def _accept(listener: socket.socket, options: asyncssh.SSHServerConnectionOptions) -> None:
    """On Windows, asyncio's own server stops for good if a guest resets while being accepted."""
    loop = asyncio.get_running_loop()
    listener.setblocking(False)
    while True:
        with suppress(OSError):
            guest, _ = await loop.sock_accept(listener)
            await loop.connect_accepted_socket(lambda: Connection(loop, options), guest)
        await asyncio.sleep(ACCEPT_PAUSE_SECONDS)


class _ServerState:
    """The state that all connections share. Codes and tokens are derived from `signing_key`."""

    def __init__(self, hall: Endpoint, secret: str, signing_key: bytes) -> None:
        self.hall = hall
        self.secret = secret
        self.signing_key = signing_key
        self.logins: set[_Login] = set()
        self.shares = CpuShares()
        self.sweeper = MemorySweeper()

    def refusal(self, address: str) -> Phrase | None:
        inside = [login.address for login in self.logins if not login.refusal]
        if inside.count(address) >= GUESTS_PER_ADDRESS:
            return Phrase(
                "Too many ssh guests have come from your address: close one, and try again."
            )
        if len(inside) >= MAX_GUESTS:
            return Phrase("The hall has all the ssh guests it can take: use a browser or cardhall.")
        return None


class _Login(asyncssh.SSHServer):
    """One guest's login. Anyone is let in, and the hall's password is asked for on the screen."""

    def __init__(self, server: _ServerState) -> None:
        self._server = server
        self._key: bytes | None = None
        self._password: str | None = None
        self._channel: Channel | None = None

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        server, loop = self._server, asyncio.get_running_loop()
        self._connection = cast(Connection, conn)
        peer, *_ = conn.get_extra_info("peername") or ["0.0.0.0"]  # it has hung up already
        self.address = plain_address(peer)
        self.refusal = server.refusal(self.address)
        self._connection.charge = partial(server.shares.charge, self.address, id(self))
        if self.refusal and sum(bool(login.refusal) for login in server.logins) >= MAX_REFUSED:
            loop.call_soon(conn.disconnect, DISC_TOO_MANY_CONNECTIONS, str(self.refusal))
        else:
            server.logins.add(self)
        timeout = REFUSED_TIMEOUT_SECONDS if self.refusal else LOGIN_TIMEOUT_SECONDS
        self._deadline = loop.call_later(timeout, self._close_if_idle)

    def connection_lost(self, exc: Exception | None) -> None:
        self._server.logins.discard(self)
        self._server.sweeper.schedule()
        self._deadline.cancel()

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

    def password_auth_supported(self) -> bool:
        return True

    def validate_password(self, username: str, password: str) -> bool:
        """Accept any password, for clients that know no other way, and try it as the hall's."""
        self._key, self._password = None, password or None
        return True

    def session_requested(self) -> Any:
        if self._channel:
            return False
        server, name = self._server, self._connection.get_extra_info("username")
        hall = replace(
            server.hall,
            label=tr("the hall"),
            vouch=(server.secret, self.address),
            password=self._password,
        )
        guest = Guest(name, self._key, server.signing_key, hall)
        self._channel = Channel(guest, self._connection, self.refusal)
        return self._channel

    async def close(self) -> None:
        if self._channel:
            await self._channel.stop(Phrase("The hall has closed."))
            with suppress(TimeoutError):  # ssh complains unless it is the one to hang up
                await asyncio.wait_for(self._connection.wait_closed(), 0.5)
        self._connection.close()

    def _close_if_idle(self) -> None:
        if not (self._channel and self._channel.task):
            message = str(self.refusal or tr("That took too long: connect again."))
            self._connection.disconnect(DISC_BY_APPLICATION, message)


class CpuShares:
    """Divides the CPU budget equally among busy addresses, and then among their busy guests."""

    def __init__(self, now: Callable[[], float] = time.monotonic) -> None:
        self._now = now
        # By address and guest: the time until which they must wait.
        self._wait_until: dict[str, dict[object, float]] = {}

    def charge(self, address: str, guest: object, cost: float) -> float:
        """Record `cost` seconds of work, and return how long this guest's next work must wait."""
        now = self._now()
        self._forget_idle(now)
        neighbours = self._wait_until.setdefault(address, {})
        until = neighbours.setdefault(guest, now)
        parts = len(self._wait_until) * len(neighbours)
        neighbours[guest] = until + cost * parts / CPU_BUDGET
        return max(neighbours[guest] - now, 0)

    def _forget_idle(self, now: float) -> None:
        """A guest counts as busy a moment longer, which makes up for time spent in the queue."""
        for address, guests in list(self._wait_until.items()):
            for guest, until in list(guests.items()):
                if until + STILL_BUSY_SECONDS < now:
                    del guests[guest]
            if not guests:
                del self._wait_until[address]


class MemorySweeper:
    """Returns the memory of guests who have left to the system."""

    def __init__(self) -> None:
        self._due: asyncio.TimerHandle | None = None
        self._again = False

    def schedule(self) -> None:
        # A connection that ends just before a sweep is still closing, and needs another.
        self._again = self._due is not None
        self._due = self._due or asyncio.get_running_loop().call_later(
            SWEEP_DELAY_SECONDS, self._sweep
        )

    def cancel(self) -> None:
        if self._due:
            self._due.cancel()

    def _sweep(self) -> None:
        self._due = None
        if self._again:
            self.schedule()
        # A connection has reference cycles, which an idle process would never collect.
        gc.collect()
        # glibc keeps freed memory unless it is told to trim.
        if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
            trim(0)


def _load_host_keys(folder: Path) -> list[asyncssh.SSHKey]:
    """Read the server's keys from the hall's folder, generating those that are missing."""
    return [_load_host_key(kind, folder / file) for kind, file in HOST_KEY_FILES.items()]


def _load_host_key(kind: str, path: Path) -> asyncssh.SSHKey:
    try:
        if not path.exists():
            fresh = path.with_suffix(".new")
            fresh.touch(0o600)
            asyncssh.generate_private_key(kind).write_private_key(fresh)  # pyright: ignore[reportUnknownMemberType]
            fresh.replace(path)
        return asyncssh.read_private_key(path)
    except (OSError, asyncssh.KeyImportError) as error:
        message = tr("{file} cannot be used ({problem}): move it away.", file=path, problem=error)
        raise HallError("unavailable", message) from None
