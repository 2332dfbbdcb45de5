"""Opening a hall on a port, and closing it again."""

import errno
import socket
from collections.abc import AsyncGenerator
from contextlib import AsyncExitStack, asynccontextmanager, closing
from dataclasses import dataclass
from pathlib import Path

from ..language import tr
from .clock import LoopClock
from .hall import Hall
from .settings import Settings
from .storage.journal import Journal
from .transport import announce, listener
from .transport.sockets import Sockets


class CannotListen(Exception):
    """Its text is one sentence that says what to do."""


@dataclass(frozen=True)
class OpenHall:
    hall: Hall
    door: listener.Listener
    # Where guests reach it, the likeliest first.
    addresses: list[str]
    port: int
    # Where its own machine does.
    own_address: str


@asynccontextmanager
async def open_hall(
    settings: Settings, folder: Path, bind: str, port: int, discovery: bool = False
) -> AsyncGenerator[OpenHall]:
    """Raises `CannotListen` or `StorageError`. Port 0 is any free port."""
    async with AsyncExitStack() as opened:
        bound_socket = opened.enter_context(listen_on(bind, port, "--port"))
        bound, port = bound_socket.getsockname()[:2]
        journal = opened.enter_context(closing(Journal(folder)))
        sockets = Sockets()
        opened.push_async_callback(sockets.close)
        hall = opened.enter_context(closing(Hall(settings, journal, LoopClock(), sockets.capacity)))
        door = listener.Listener(hall, sockets)
        await door.listen(bound_socket.dup())
        bound_socket.close()
        opened.callback(door.close)
        addresses = announce.addresses(bound)
        if discovery:
            await opened.enter_async_context(announce.announcing(hall.about, addresses, port))
        own = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(bound) or bound
        yield OpenHall(hall, door, addresses, port, own)


def listen_on(bind: str, port: int, flag: str) -> socket.socket:
    try:
        return listener.bind(bind, port)
    except (OSError, TypeError) as problem:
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
