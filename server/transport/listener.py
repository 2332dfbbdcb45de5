"""Accepts connections, and hands each to the hall as a link."""

import asyncio
import socket
import sys
from collections.abc import Callable
from contextlib import closing
from functools import partial

from ..hall import Hall
from .doorway import Doorway
from .link import SocketLink
from .sockets import Sockets

BACKLOG = 4096
# There asyncio stops listening for good if a connection is reset while it is being accepted.
ACCEPT_BY_HAND = sys.platform == "win32"
# The program cannot end while its thread waits for a guest.
ACCEPT_SECONDS = 0.25
RETRY_SECONDS = 0.01


class Listener:
    def __init__(self, hall: Hall, sockets: Sockets, doorway: Doorway) -> None:
        self._new_link = partial(SocketLink, hall, sockets, doorway)
        self._stop: Callable[[], object] = lambda: None

    async def listen(self, listener: socket.socket) -> None:
        if ACCEPT_BY_HAND:
            self._stop = asyncio.create_task(self._accept(listener)).cancel
        else:
            loop = asyncio.get_running_loop()
            server = await loop.create_server(self._new_link, sock=listener, backlog=BACKLOG)
            self._stop = server.close

    def close(self) -> None:
        self._stop()

    async def _accept(self, listener: socket.socket) -> None:
        loop = asyncio.get_running_loop()
        listener.settimeout(ACCEPT_SECONDS)
        with closing(listener):
            while True:
                try:
                    # `loop.sock_accept` would log a traceback for each reset.
                    connection, _ = await asyncio.to_thread(listener.accept)
                    await loop.connect_accepted_socket(self._new_link, connection)
                except (TimeoutError, ConnectionError):
                    continue
                except OSError:
                    await asyncio.sleep(RETRY_SECONDS)


def bind(address: str, port: int) -> socket.socket:
    """A listening socket, or `OSError`. One on `::` takes IPv4 too."""
    address = address.strip("[]")
    if ":" not in address:
        return socket.create_server((address, port), backlog=BACKLOG)
    # Only this reads a zone, as in fe80::1%eth0.
    *_, place = socket.getaddrinfo(address, port, socket.AF_INET6, flags=socket.AI_NUMERICHOST)[0]
    both = place[0] == "::" and socket.has_dualstack_ipv6()
    return socket.create_server(place, family=socket.AF_INET6, backlog=BACKLOG, dualstack_ipv6=both)  # pyright: ignore[reportArgumentType]
