"""Accepts connections, and hands each to the hall as a link."""

import asyncio
import socket
from functools import partial

from ..hall import Hall
from .link import SocketLink
from .sockets import Sockets


class Listener:
    def __init__(self, hall: Hall, sockets: Sockets) -> None:
        self._new_link = partial(SocketLink, hall, sockets)

    async def listen(self, listener: socket.socket) -> None:
        loop = asyncio.get_running_loop()
        self._server = await loop.create_server(self._new_link, sock=listener, backlog=4096)

    async def let_in(self, address: str) -> socket.socket:
        """A connection for a guest of another door, counted as coming from `address`."""
        ours, theirs = socket.socketpair()
        loop = asyncio.get_running_loop()
        await loop.connect_accepted_socket(partial(self._new_link, address), ours)
        return theirs

    def close(self) -> None:
        self._server.close()


def bind(address: str, port: int) -> socket.socket:
    """A listening socket, or `OSError`."""
    family = socket.AF_INET6 if ":" in address else socket.AF_INET
    return socket.create_server((address, port), family=family, backlog=4096)
