"""`cardhall bot`: seating headless bots and letting them play."""

import asyncio
from collections.abc import Callable
from contextlib import AsyncExitStack, closing
from itertools import count as numbers
from typing import Any

import click

from ..client.bots.headless import HeadlessBot
from ..client.bots.seating import Orders
from ..client.bots.strategies.loading import Strategy, StrategyError, load
from ..client.errors import HallError
from ..client.net.address import read_address
from ..client.net.connection import Connection
from ..client.net.endpoint import Endpoint
from ..client.threads import in_thread
from ..protocol import limits
from ..protocol.text import harmless
from .home import keys_folder
from .passwords import HALL, ROOM, unlocking


async def send_bots(
    address: str,
    password: str | None,
    name: str | None,
    level: str | None,
    strategy: str | None,
    count: int,
    **orders: Any,
) -> None:
    endpoint = Endpoint.to(read_address(address), keys_folder(), password)
    async with AsyncExitStack() as stack:
        bots: list[HeadlessBot] = []
        for _ in range(count):
            brain = await _load(stack, strategy) if strategy else level or "normal"
            usual = brain.capitalize() if isinstance(brain, str) else brain.name
            with unlocking(HALL, password):
                hall = await _enter(stack, endpoint, name or usual, numbered=not name or count > 1)
            bots.append(
                HeadlessBot(hall, brain, Orders(**orders), _voice(hall, False), _voice(hall, True))
            )
            with unlocking(ROOM, orders["room_password"]):
                await bots[-1].sit_down()
        await play_all(bots)


async def play_all(bots: list[HeadlessBot]) -> None:
    """Until all have finished, or one has failed."""
    playing = [asyncio.create_task(bot.play()) for bot in bots]
    try:
        await asyncio.gather(*playing)
    finally:
        for task in playing:
            task.cancel()


async def _load(stack: AsyncExitStack, spec: str) -> Strategy:
    """In a thread, so that Ctrl-C ends a file that never finishes loading."""
    try:
        return stack.enter_context(closing(await in_thread(lambda: load(spec))))
    except StrategyError as problem:
        raise click.ClickException(str(problem)) from None


async def _enter(
    stack: AsyncExitStack, endpoint: Endpoint, name: str, numbered: bool
) -> Connection:
    """If `numbered`, a name that is taken becomes Name 2, Name 3 and so on."""
    for number in numbers(1):
        suffix = f" {number}" if number > 1 else ""
        try:
            short = name[: limits.NAME - len(suffix)] if numbered else name
            return await stack.enter_async_context(endpoint.enter(short + suffix, bot=True))
        except HallError as problem:
            if problem.code != "name_taken" or not numbered:
                raise
    raise AssertionError("count() has no end")


def _voice(hall: Connection, err: bool) -> Callable[[str], None]:
    return lambda text: click.echo(harmless(f"{hall.name}: {text}"), err=err)
