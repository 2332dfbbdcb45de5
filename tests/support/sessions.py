"""Sessions at a real hall, with no screen."""

import asyncio
from contextlib import AsyncExitStack

from cardhall.client.app.session import Session
from cardhall.client.net.address import read_address
from cardhall.client.net.endpoint import Endpoint


class Keyboards:
    def __init__(self, address):
        self.address = address
        self.stack = AsyncExitStack()
        self._changed = asyncio.Event()

    async def of(self, *names):
        """A session of one player, or of several who share a keyboard."""
        session = Session(Endpoint.to(read_address(self.address)), True, self._changed.set)
        await self.stack.enter_async_context(session)
        for name in names:
            await session.enter(name, shared=len(names) > 1)
        return session

    async def until(self, happened):
        async with asyncio.timeout(20):
            while not happened():
                self._changed.clear()
                await self._changed.wait()


async def seat(sessions, game, start=True, **options):
    owner, *others = (hall for session in sessions for hall in session.players.values())
    code = await owner.create(game, options)
    for hall in others:
        await hall.join(code)
    await settle(sessions)
    if start:
        await sessions[0].start()
        await settle(sessions)
    return code


async def settle(sessions):
    """Until each has heard of all that has been done."""
    for session in sessions:
        for hall in session.players.values():
            await hall.request("ping")


async def move(session, action):
    await session.act(session.player_deciding, session.player_deciding.prompt, action)
