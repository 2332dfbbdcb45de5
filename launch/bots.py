"""`cardhall bot`: seating headless bots and letting them play."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import AsyncExitStack, closing
from typing import Any

import click

from ..client.bots.headless import HeadlessBot, Orders, can_follow
from ..client.bots.strategies import Strategy, StrategyError, load
from ..client.errors import HallError
from ..client.net.address import read_address
from ..client.net.connection import Connection
from ..client.net.endpoint import Endpoint
from ..client.threads import run_in_daemon_thread
from ..language import tr
from ..protocol import limits
from ..protocol.text import strip_controls
from .remote import HALL, ROOM, endpoint_at, explain_wrong_password

MOST_NAMESAKES = 2000


async def send_bots(
    address: str,
    password: str | None,
    name: str | None,
    level: str | None,
    strategy: str | None,
    count: int,
    accept_key: str | None,
    **orders: Any,
) -> None:
    endpoint = endpoint_at(read_address(address), password, accept_key)
    # One bot with a name of its own takes no other.
    names = iter([name]) if name and count == 1 else None
    async with AsyncExitStack() as stack:
        bots: list[HeadlessBot] = []
        for _ in range(count):
            brain = await _load(stack, strategy) if strategy else level or "normal"
            usual = brain.capitalize() if isinstance(brain, str) else brain.name
            names = names or _numbered(name or usual)
            endpoint.can = can_follow(brain, Orders(**orders))
            with explain_wrong_password(HALL, password):
                hall = await _enter(stack, endpoint, names)
            bots.append(
                HeadlessBot(hall, brain, Orders(**orders), _voice(hall, False), _voice(hall, True))
            )
            with explain_wrong_password(ROOM, orders["room_password"]):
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
        return stack.enter_context(closing(await run_in_daemon_thread(lambda: load(spec))))
    except StrategyError as problem:
        raise click.ClickException(str(problem)) from None


def _numbered(name: str) -> Iterator[str]:
    """Name, Name 2, Name 3 and so on."""
    for number in range(1, MOST_NAMESAKES):
        suffix = f" {number}" if number > 1 else ""
        yield name[: limits.MAX_NAME_LENGTH - len(suffix)] + suffix


async def _enter(stack: AsyncExitStack, endpoint: Endpoint, names: Iterator[str]) -> Connection:
    """Under the first of the names that is free. The next bot goes on from there."""
    taken = HallError("name_taken", tr("Too many bots have that name: choose another with --name."))
    for name in names:
        try:
            return await stack.enter_async_context(endpoint.enter(name, bot=True))
        except HallError as problem:
            if problem.code != "name_taken":
                raise
            taken = problem
    raise taken


def _voice(hall: Connection, err: bool) -> Callable[[str], None]:
    return lambda text: click.echo(strip_controls(f"{hall.name}: {text}"), err=err)
