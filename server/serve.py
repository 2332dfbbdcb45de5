"""Opening a hall on a port, keeping its address known, and closing it again."""

import asyncio
import errno
import socket
from collections.abc import AsyncGenerator, Callable
from contextlib import AsyncExitStack, asynccontextmanager, closing, suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from ..language import tr
from .clock import LoopClock
from .hall import Hall
from .settings import Settings
from .storage.journal import Journal
from .transport import sockets as listener
from .transport.codecs import ProtocolDetector
from .transport.network import announcing, guest_addresses
from .transport.sockets import Sockets

# How often the hall looks whether its machine has moved to another network.
LOOK_SECONDS = 2
EVERYWHERE = {"0.0.0.0": "127.0.0.1", "::": "::1"}


class CannotListen(Exception):
    """Its text is one sentence that says what to do."""


@dataclass
class OpenHall:
    hall: Hall
    door: listener.Listener
    # Where guests reach it at present, the likeliest first.
    addresses: list[str]
    port: int
    # Where its own machine does.
    own_address: str
    fingerprint: str | None = None
    page_url: str | None = None
    # Sentences for the host, about what is not as it should be.
    warnings: list[str] = field(default_factory=list[str])
    # Each is called when the addresses have changed.
    on_moved: list[Callable[[], None]] = field(default_factory=list[Callable[[], None]])


@asynccontextmanager
async def open_hall(
    settings: Settings,
    folder: Path,
    bind: str,
    port: int,
    discovery: bool = False,
    *,
    private: bool = False,
) -> AsyncGenerator[OpenHall]:
    """Raises `CannotListen` or `StorageError`. Port 0 is any free port.

    A `private` hall serves only its own program, on loopback, and so needs no certificate.
    """
    async with AsyncExitStack() as stack:
        bound_socket = stack.enter_context(listen_on(bind, port, "--port"))
        bound, port = _name_of(bound_socket)
        journal = stack.enter_context(closing(Journal(folder)))
        sockets = Sockets()
        stack.push_async_callback(sockets.close)
        hall = stack.enter_context(closing(Hall(settings, journal, LoopClock(), sockets.capacity)))
        doorway = ProtocolDetector(encrypted_only=settings.encrypted_only)
        door = listener.Listener(hall, sockets, doorway)
        opened = OpenHall(hall, door, guest_addresses(bound), port, EVERYWHERE.get(bound, bound))
        if not private:
            _open_encrypted_door(opened, doorway, journal)
            hall.warm_up()
        if settings.page and not settings.encrypted_only:
            _open_web_door(opened, doorway, settings.page, bind)
        await door.listen(bound_socket.dup())
        bound_socket.close()
        stack.callback(door.close)
        if discovery or bound in EVERYWHERE:
            following = asyncio.create_task(_follow_the_network(opened, bound, discovery))
            stack.push_async_callback(asyncio.wait, [following])
            stack.callback(following.cancel)
        yield opened


def _open_encrypted_door(opened: OpenHall, doorway: ProtocolDetector, journal: Journal) -> None:
    from .transport.certificate import NoCertificate, certificate_of

    try:
        opened.fingerprint, doorway.context = certificate_of(journal)
    except NoCertificate as why:
        if doorway.encrypted_only:
            raise CannotListen(tr("--encrypted-only cannot work. {why}", why=why)) from None
        opened.warnings.append(tr("This hall is not encrypted. {why}", why=why))
    else:
        opened.hall.describe(fingerprint=opened.fingerprint)


def _open_web_door(opened: OpenHall, doorway: ProtocolDetector, folder: Path, bind: str) -> None:
    from .transport.site import BLOCKED_PORTS, Page, Site, own_names, url_of
    from .transport.web import WebCodec

    try:
        site = Site(Page(folder), own_names(bind))
    except OSError as problem:
        opened.warnings.append(tr("There is no page for browsers ({problem}).", problem=problem))
        return

    def tell_address() -> None:
        opened.page_url = site.url = url_of(opened.addresses[0], opened.port)
        opened.hall.describe(page={"url": site.url, "version": site.page.version})

    tell_address()
    hosts = opened.hall.admission.hosts
    hosts.own_address, hosts.own_page = opened.own_address, url_of(opened.own_address, opened.port)
    opened.on_moved.append(tell_address)
    doorway.web = partial(WebCodec, site)
    if opened.port in BLOCKED_PORTS:
        warning = tr("Browsers refuse port {port}: choose another with --port.", port=opened.port)
        opened.warnings.append(warning)


async def _follow_the_network(opened: OpenHall, bound: str, discovery: bool) -> None:
    while True:
        addresses = opened.addresses
        async with announcing(opened.hall, addresses if discovery else [], opened.port):
            while addresses == opened.addresses:
                await asyncio.sleep(LOOK_SECONDS)
                # Windows takes its time over this, and may fail while an adapter comes or goes.
                with suppress(OSError):
                    addresses = await asyncio.to_thread(guest_addresses, bound)
            opened.addresses = addresses
            for tell in opened.on_moved:
                tell()


def _name_of(bound: socket.socket) -> tuple[str, int]:
    """Its address, with the zone if it has one, and its port."""
    host, port = socket.getnameinfo(
        bound.getsockname(), socket.NI_NUMERICHOST | socket.NI_NUMERICSERV
    )
    return host, int(port)


def listen_on(bind: str, port: int, flag: str) -> socket.socket:
    try:
        return listener.bind(bind, port)
    except (OSError, TypeError, UnicodeError) as problem:
        number = getattr(problem, "errno", None)
        if number == errno.EADDRINUSE:
            why = tr(
                "Port {port} is in use: close what is using it, or choose another with {flag}.",
                port=port,
                flag=flag,
            )
        elif number == errno.EACCES:
            why = tr(
                "You may not use port {port}: choose one above 1023 with {flag}.",
                port=port,
                flag=flag,
            )
        else:
            why = tr(
                "{bind!r} is not an address of this machine: give --bind one that is.", bind=bind
            )
        raise CannotListen(why) from None
