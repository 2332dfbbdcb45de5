"""Keeping the SSH door's process alive for as long as the hall is open."""

import asyncio
import logging
from collections.abc import AsyncGenerator
from contextlib import asynccontextmanager

import click

from ...language import tr
from ..children.child import Restarts, child_process
from ..children.messages import Failed, Faulted, Listening, Logged, OpenDoor

log = logging.getLogger(__name__)


@asynccontextmanager
async def ssh_door_kept(orders: OpenDoor) -> AsyncGenerator[int]:
    """Gives the door's port. If it cannot be opened the first time, that is an error."""
    listening = asyncio.get_running_loop().create_future()
    keeping = asyncio.create_task(_keep(orders, listening))
    try:
        await asyncio.wait([listening, keeping], return_when=asyncio.FIRST_COMPLETED)
        if keeping.done():
            raise click.ClickException(keeping.result())
        yield orders.port
    finally:
        keeping.cancel()
        await asyncio.wait([keeping])


async def _keep(orders: OpenDoor, listening: asyncio.Future[None]) -> str:
    restarts = Restarts()
    while True:
        why = await _one_life(orders, listening)
        if not listening.done():
            return why or tr("The SSH door did not start: try again, or leave out --ssh-port.")
        pause = restarts.next_pause()
        log.warning("The SSH door has stopped, and opens again in %g s. %s", pause, why)
        await asyncio.sleep(pause)


async def _one_life(orders: OpenDoor, listening: asyncio.Future[None]) -> str:
    """Why it ended, if it could say."""
    async with child_process() as child:
        child.send(orders)
        while message := await child.receive():
            match message:
                case Listening(port) if not listening.done():
                    orders.port = port  # guests have been told this one
                    listening.set_result(None)
                case Listening():
                    log.info("The SSH door is open again")
                case Logged(text):
                    log.warning("%s", text)
                case Failed(sentence) | Faulted(sentence):
                    return sentence
                case _:
                    pass
    return ""
