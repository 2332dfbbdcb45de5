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
from ipaddress import IPv6Address, ip_address
from pathlib import Path
from typing import Any, cast

import asyncssh
from asyncssh.constants import DISC_BY_APPLICATION, DISC_TOO_MANY_CONNECTIONS
from asyncssh.kex import get_default_kex_algs

from ....language import Phrase, tr
from ...errors import HallError
from ...net.endpoint import Endpoint
from .channel import Channel
from .connection import Connection, welcome_every_name
from .guest import Guest

# JOINED

# Dropbear guesses that the first is ed25519. The others are for clients that lack it.
FILES = {
    "ssh-ed25519": "ssh_host_key",
    "ecdsa-sha2-nistp256": "ssh_host_key_ecdsa",
    "ssh-rsa": "ssh_host_key_rsa",
}


def host_keys(folder: Path) -> list[asyncssh.SSHKey]:
    return [_host_key(kind, folder / file) for kind, file in FILES.items()]


def _host_key(kind: str, path: Path) -> asyncssh.SSHKey:
    try:
        if not path.exists():
            fresh = path.with_suffix(".new")
            fresh.touch(0o600)
            asyncssh.generate_private_key(kind).write_private_key(fresh)  # pyright: ignore[reportUnknownMemberType]
            fresh.replace(path)
        return asyncssh.read_private_key(path)
    except (OSError, asyncssh.KeyImportError) as problem:
        why = tr("{file} cannot be used ({problem}): move it away.", file=path, problem=problem)
        raise HallError("unavailable", why) from None


# JOINED

AFTER_SECONDS = 3  # guests tend to leave together


class Sweeper:
    def __init__(self) -> None:
        self._due: asyncio.TimerHandle | None = None
        self._again = False

    def soon(self) -> None:
        # One who leaves just before a sweep is still being seen off, and needs the next.
        self._again = self._due is not None
        self._due = self._due or asyncio.get_running_loop().call_later(AFTER_SECONDS, self._sweep)

    def cancel(self) -> None:
        if self._due:
            self._due.cancel()

    def _sweep(self) -> None:
        self._due = None
        if self._again:
            self.soon()
        # A connection is full of cycles, and a door that has gone quiet would never collect them.
        gc.collect()
        # glibc keeps what was freed, unless it is asked.
        if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
            trim(0)


# JOINED

# Of a core, for all guests together. The rest is what lets a quiet guest be served at once.
BUDGET = 0.5
LINGER = 0.25  # seconds


class Shares:
    """Busy addresses get equal parts, and the busy guests of an address equal parts of its part."""

    def __init__(self, now: Callable[[], float] = time.monotonic) -> None:
        self._now = now
        # For each address, when each of its guests will have waited off what they have cost.
        self._owing: dict[str, dict[object, float]] = {}

    def charge(self, address: str, guest: object, cost: float) -> float:
        """Note `cost` seconds of work, and return how long this guest's next must wait."""
        now = self._now()
        self._forget_the_idle(now)
        neighbours = self._owing.setdefault(address, {})
        until = neighbours.setdefault(guest, now)
        parts = len(self._owing) * len(neighbours)
        neighbours[guest] = until + cost * parts / BUDGET
        return max(neighbours[guest] - now, 0)

    def _forget_the_idle(self, now: float) -> None:
        """A guest counts as busy a moment longer, and so makes up for time spent in the queue."""
        for address, guests in list(self._owing.items()):
            for guest, until in list(guests.items()):
                if until + LINGER < now:
                    del guests[guest]
            if not guests:
                del self._owing[address]


# JOINED

# A guest's screen is drawn on the host's machine, so far fewer fit than through the other doors.
GUESTS = 256
GUESTS_AN_ADDRESS = 64
# So many more get as far as a terminal, which is the one place where every client shows why not.
TURNED_AWAY = 8
LOGIN_SECONDS = 120  # long enough to read the question about the host's key
TURNED_AWAY_SECONDS = 30
BETWEEN_GUESTS = 0.005  # seconds, so that no flood of connections takes the whole core
TYPED_AHEAD = 8192  # bytes
# Dropbear guesses that the first is curve25519, and is shut out if not. None costs us much.
KEY_EXCHANGES = (
    "curve25519-sha256",
    "curve25519-sha256@libssh.org",
    "mlkem768x25519-sha256",
    "ecdh-sha2-nistp256",
    "diffie-hellman-group14-sha256",
)


@asynccontextmanager
async def ssh_door(
    listener: socket.socket, folder: Path, hall: Endpoint, secret: str
) -> AsyncGenerator[None]:
    """With `secret` the door vouches for its guests, who then count by their own addresses."""
    keys = host_keys(folder)
    logging.getLogger("asyncssh").setLevel(logging.CRITICAL)
    welcome_every_name()
    door = _Door(hall, secret, keys[0].export_private_key("pkcs8-der"))
    options = asyncssh.SSHServerConnectionOptions(
        config=None,
        server_factory=partial(_Visit, door),
        server_host_keys=keys,
        kex_algs=[name for name in KEY_EXCHANGES if name.encode() in get_default_kex_algs()],
        compression_algs=["none"],  # a small packet could unpack to a large one
        gss_host=None,
        agent_forwarding=False,
        line_editor=False,
        encoding=None,
        window=TYPED_AHEAD,
        login_timeout=0,
    )
    accepting = asyncio.create_task(_accept(listener, options))
    try:
        yield
    finally:
        accepting.cancel()
        await asyncio.gather(*(visit.close() for visit in list(door.visits)))
        door.sweeper.cancel()


async def _accept(listener: socket.socket, options: asyncssh.SSHServerConnectionOptions) -> None:
    """Not asyncio's own server, which on Windows closes for good if a guest resets too early."""
    loop = asyncio.get_running_loop()
    listener.setblocking(False)
    while True:
        with suppress(OSError):
            guest, _ = await loop.sock_accept(listener)
            await loop.connect_accepted_socket(lambda: Connection(loop, options), guest)
        await asyncio.sleep(BETWEEN_GUESTS)


class _Door:
    """What the visits share. `signing_key` makes the guests' codes and tokens."""

    def __init__(self, hall: Endpoint, secret: str, signing_key: bytes) -> None:
        self.hall = hall
        self.secret = secret
        self.signing_key = signing_key
        self.visits: set[_Visit] = set()
        self.shares = Shares()
        self.sweeper = Sweeper()

    def refusal(self, address: str) -> Phrase | None:
        inside = [visit.address for visit in self.visits if not visit.refusal]
        if inside.count(address) >= GUESTS_AN_ADDRESS:
            return Phrase(
                "Too many ssh guests have come from your address: close one, and try again."
            )
        if len(inside) >= GUESTS:
            return Phrase("The hall has all the ssh guests it can take: use a browser or cardhall.")
        return None


class _Visit(asyncssh.SSHServer):
    """One guest's connection. Anyone gets through: the hall's password is asked on the screen."""

    def __init__(self, door: _Door) -> None:
        self._door = door
        self._key: bytes | None = None
        self._password: str | None = None
        self._channel: Channel | None = None

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        door, loop = self._door, asyncio.get_running_loop()
        self._connection = cast(Connection, conn)
        peer, *_ = conn.get_extra_info("peername") or ["0.0.0.0"]  # it has hung up already
        self.address = _plain(peer)
        self.refusal = door.refusal(self.address)
        self._connection.charge = partial(door.shares.charge, self.address, id(self))
        if self.refusal and sum(bool(visit.refusal) for visit in door.visits) >= TURNED_AWAY:
            loop.call_soon(conn.disconnect, DISC_TOO_MANY_CONNECTIONS, str(self.refusal))
        else:
            door.visits.add(self)
        patience = TURNED_AWAY_SECONDS if self.refusal else LOGIN_SECONDS
        self._deadline = loop.call_later(patience, self._close_if_idle)

    def connection_lost(self, exc: Exception | None) -> None:
        self._door.visits.discard(self)
        self._door.sweeper.soon()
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
        """For clients that know no other way. Any will do, and is tried as the hall's."""
        self._key, self._password = None, password or None
        return True

    def session_requested(self) -> Any:
        if self._channel:
            return False
        door, name = self._door, self._connection.get_extra_info("username")
        hall = replace(
            door.hall,
            where=tr("the hall"),
            vouch=(door.secret, self.address),
            password=self._password,
        )
        guest = Guest(name, self._key, door.signing_key, hall)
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
            why = str(self.refusal or tr("That took too long: connect again."))
            self._connection.disconnect(DISC_BY_APPLICATION, why)


def _plain(peer: str) -> str:
    """A door that listens on IPv6 sees an IPv4 guest as ::ffff:1.2.3.4."""
    address = ip_address(peer)
    return str(address.ipv4_mapped or peer) if isinstance(address, IPv6Address) else peer
