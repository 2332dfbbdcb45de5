"""The hall's open sockets: how many the system allows, and seeing each to its end."""

import asyncio
import sys
from contextlib import suppress

from ...protocol import limits

# Closing with input unread would reset the connection, and the `bye` might never be read.
LINGER_SECONDS = 2
LINGER_UNREAD_SECONDS = 30
SPARE_FILES = 48
FILES = 21_000  # for all connections, those that linger, and the spare ones


class Sockets:
    def __init__(self) -> None:
        self._transports: set[asyncio.Transport] = set()
        # Those that the hall is done with count towards no other limit. Oldest first.
        self._lingering: dict[asyncio.Transport, asyncio.TimerHandle] = {}
        files = _most_files()
        self._most_lingering = files // 64
        # How many links a hall can have on them.
        self.capacity = min(limits.CONNECTIONS, files - self._most_lingering - SPARE_FILES)

    def add(self, transport: asyncio.Transport) -> None:
        self._transports.add(transport)

    def linger(self, transport: asyncio.Transport) -> None:
        """Give a client some time to read the last of its output, and then cut it off."""
        if earlier := self._lingering.pop(transport, None):
            earlier.cancel()
        seconds = LINGER_UNREAD_SECONDS if transport.get_write_buffer_size() else LINGER_SECONDS
        self._lingering[transport] = asyncio.get_running_loop().call_later(seconds, transport.abort)
        if len(self._lingering) > self._most_lingering:
            oldest = next(iter(self._lingering))
            self.forget(oldest)
            oldest.abort()

    def forget(self, transport: asyncio.Transport) -> None:
        self._transports.discard(transport)
        if timer := self._lingering.pop(transport, None):
            timer.cancel()

    async def close(self) -> None:
        for _ in range(25):  # a moment for the byes to be read
            if self._transports:
                await asyncio.sleep(0.01)
        for transport in list(self._transports):
            transport.abort()
        await asyncio.sleep(0)


def _most_files() -> int:
    """Ask the system for enough open files, and say how many it allows."""
    if sys.platform == "win32":
        return FILES
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft == resource.RLIM_INFINITY or soft >= FILES:
        return FILES
    # macOS refuses more than 10,240, whatever the hard limit says.
    for wanted in (FILES, hard, 10_240):
        if wanted > soft:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
                return min(wanted, FILES)
    return soft
