"""Opening a stream to a hall, encrypted if it can be, and finding out which hall answers."""

import asyncio
import ssl
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple, Self

from ...language import tr
from ...protocol.frames import Message
from ...protocol.tls import FIRST_BYTE, Tunnel
from ..errors import HallError, UntrustedHall
from .address import Address
from .stream import DIAL_SECONDS, READ_SIZE, Dial, ReaderWriter, Stream, dial_address

# JOINED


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

    def trust(self, doubt: UntrustedHall) -> None:
        """The player has read the explanation, and wants to go on."""
        if doubt.code == "another_hall":
            self.accept_hall = doubt.seen
        else:
            self.accept_key = doubt.seen


# JOINED


class Reached(NamedTuple):
    """A hall that has been told nothing yet. `about` is only its own word."""

    stream: Stream
    about: Message
    # Of the key that it has proved to have. None if the stream is not encrypted.
    fingerprint: str | None

    @property
    def hall_id(self) -> str:
        return self.about["id"]

    @property
    def should_be_encrypted(self) -> bool:
        return not self.fingerprint and bool(self.about.get("fingerprint"))


async def reach(route: Route) -> Reached:
    if not route.encrypt:
        return await _ask_about(route, await route.dial(), None)
    reached = await _reach_once(route)
    if reached.should_be_encrypted:  # it may have been full, or just starting
        await reached.stream.close()
        return await _reach_once(route)
    return reached


async def _reach_once(route: Route) -> Reached:
    reader, writer = ends = await route.dial()
    tunnel = Tunnel(_context())
    try:
        with suppress(OSError):
            async with asyncio.timeout(DIAL_SECONDS):
                await _shake_hands(reader, writer, tunnel)
    finally:
        if not tunnel.established:
            writer.transport.abort()
    if tunnel.established:
        return await _ask_about(route, ends, tunnel)
    return await _ask_about(route, await route.dial(), None)


async def _shake_hands(
    reader: asyncio.StreamReader, writer: asyncio.StreamWriter, tunnel: Tunnel
) -> None:
    tunnel.decrypt(b"")
    writer.write(tunnel.outgoing())
    data = await reader.read(READ_SIZE)
    if not data or data[0] != FIRST_BYTE:
        return  # a hall without a certificate says `bye`
    while data:
        tunnel.decrypt(data)
        writer.write(tunnel.outgoing())
        if tunnel.established:
            return
        data = await reader.read(READ_SIZE)


@cache
def _context() -> ssl.SSLContext:
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.minimum_version = ssl.TLSVersion.TLSv1_3
    # No authority signs a hall's certificate. `KnownHalls` checks it instead.
    context.check_hostname = False
    context.verify_mode = ssl.CERT_NONE
    return context


async def _ask_about(route: Route, ends: ReaderWriter, tunnel: Tunnel | None) -> Reached:
    stream = Stream(ends, tunnel)
    try:
        return Reached(stream, await _about(stream, route.where), tunnel and tunnel.fingerprint)
    except BaseException:
        await stream.close()
        raise


async def _about(stream: Stream, where: str) -> Message:
    try:
        about = (await asyncio.wait_for(stream.ask({"type": "about"}), DIAL_SECONDS))["hall"]
        return {**about, "id": str(about["id"])}
    except HallError as problem:
        if problem.code in ("hello_first", "unknown_type"):
            return {"id": where}  # a hall that speaks only the core of the protocol
        if problem.code not in ("not_a_hall", "disconnected"):
            raise
    except (TimeoutError, LookupError, TypeError):
        pass
    problem = tr(
        "What answers at {address} is not a hall: check the address and the port.", address=where
    )
    raise HallError("not_a_hall", problem)
