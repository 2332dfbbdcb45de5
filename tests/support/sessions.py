"""Sessions at a real hall, with no screen, and a clock that lets a test skip the hall's waits."""

import asyncio
from contextlib import AsyncExitStack
from time import monotonic

from cardhall.client.app.session import Session
from cardhall.client.net.address import parse_address
from cardhall.client.net.endpoint import Endpoint
from support.programs import PATIENCE

STEP_SECONDS = 0.02
# Enough passes of the event loop for a request and its reply, so that no time is skipped for them.
PASSES_PER_STEP = 8
# A longer wait goes on in real time, so that it cannot run into the connections' timeouts.
MAX_SKIPPED_SECONDS = 3


class SkippingClock:
    """The real time plus all that has been skipped. The `skipping_clock` fixture installs it."""

    def __init__(self):
        self._skipped = 0.0

    def now(self):
        return monotonic() + self._skipped

    def skip(self, seconds):
        self._skipped += seconds

    async def wait_for(self, happened, seconds=PATIENCE):
        """Run the event loop until `happened()` is true or the time is up, and return its value."""
        start = self.now()
        while not (found := happened()) and (waited := self.now() - start) < seconds:
            for _ in range(PASSES_PER_STEP):
                await asyncio.sleep(0)
            if happened():
                continue
            if waited < MAX_SKIPPED_SECONDS:
                self.skip(STEP_SECONDS)
            else:
                await asyncio.sleep(STEP_SECONDS)
        return found


class Keyboards:
    def __init__(self, address):
        self.address = address
        self.stack = AsyncExitStack()
        self._changed = asyncio.Event()

    async def of(self, *names):
        """A session of one player, or of several who share a keyboard."""
        session = Session(Endpoint.to(parse_address(self.address)), True, self._changed.set)
        await self.stack.enter_async_context(session)
        for name in names:
            await session.enter(name, shared=len(names) > 1)
        return session

    async def until(self, happened):
        async with asyncio.timeout(PATIENCE):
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
    """Wait until each session has had every push so far."""
    for session in sessions:
        for hall in session.players.values():
            await hall.request("ping")


async def move(session, action):
    await session.act(session.player_deciding, session.player_deciding.prompt, action)
