"""A network that a test can cut, for a client in the test's own event loop."""

import asyncio

from cardhall.client import HallError


class Wifi:
    """Takes over an endpoint's dialling. Make it before the client connects."""

    def __init__(self, endpoint):
        self._dial, endpoint.dial = endpoint.dial, self._dial_if_up
        self._writers = []
        self._is_up = True

    async def _dial_if_up(self):
        if not self._is_up:
            raise HallError("no_hall", "There is no network.")
        reader, writer = await self._dial()
        self._writers.append(writer)
        return reader, writer

    async def cut(self):
        self._is_up = False
        for writer in self._writers:
            writer.transport.abort()
        await asyncio.sleep(0)

    def restore(self):
        self._is_up = True
