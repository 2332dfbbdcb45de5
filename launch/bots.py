"""`cardhall bot`: seating headless bots and letting them play."""

import asyncio
from collections.abc import AsyncGenerator, Callable, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, closing
from dataclasses import dataclass

import click

from ..client.bots.headless import BotSettings, HeadlessBot, Sleep, capabilities
from ..client.bots.strategies import Strategy, StrategyError, load_strategy
from ..client.errors import HallError
from ..client.net.address import parse_address
from ..client.net.connection import Connection
from ..client.net.endpoint import Endpoint
from ..client.threads import run_in_daemon_thread
from ..language import tr
from ..protocol import limits
from ..protocol.text import strip_controls
from .processes.thinker_pool import ThinkerPool
from .remote import HALL_PASSWORD_ADVICE, ROOM_PASSWORD_ADVICE, endpoint_at, explain_wrong_password

MAX_NAME_NUMBER = 1999


@dataclass(frozen=True)
class BotGroup:
    """Which bots to send: `count` of them, playing by `strategy` or else by `level`."""

    name: str | None = None
    level: str | None = None
    strategy: str | None = None
    count: int = 1


async def send_bots(
    address: str,
    password: str | None,
    accept_key: str | None,
    group: BotGroup,
    settings: BotSettings,
) -> None:
    endpoint = endpoint_at(parse_address(address), password, accept_key)
    async with seat_bots(endpoint, group, settings) as bots:
        await play_all(bots)


@asynccontextmanager
async def seat_bots(
    endpoint: Endpoint, group: BotGroup, settings: BotSettings, sleep: Sleep = asyncio.sleep
) -> AsyncGenerator[list[HeadlessBot]]:
    """Connect and seat the bots one by one. They disconnect when the block ends."""
    # A single bot that was given a name fails if that is taken, and does not number it.
    names = iter([group.name]) if group.name and group.count == 1 else None
    async with AsyncExitStack() as stack:
        thinker = await stack.enter_async_context(ThinkerPool())
        bots: list[HeadlessBot] = []
        for _ in range(group.count):
            if group.strategy:
                level_or_strategy = stack.enter_context(closing(await _load(group.strategy)))
                default_name = level_or_strategy.name
            else:
                level_or_strategy = group.level or "normal"
                default_name = level_or_strategy.capitalize()
            names = names or _numbered_names(group.name or default_name)
            endpoint.can = capabilities(level_or_strategy, settings)
            with explain_wrong_password(HALL_PASSWORD_ADVICE, endpoint.password):
                hall = await _enter_with_free_name(stack, endpoint, names)
            say, warn = _printer(hall, err=False), _printer(hall, err=True)
            bot = HeadlessBot(
                hall, level_or_strategy, settings, say, warn, sleep=sleep, thinker=thinker
            )
            with explain_wrong_password(ROOM_PASSWORD_ADVICE, settings.room_password):
                await bot.sit_down()
            bots.append(bot)
        yield bots


async def play_all(bots: list[HeadlessBot]) -> None:
    """Let the bots play until all have finished, or one has failed."""
    tasks = [asyncio.create_task(bot.play()) for bot in bots]
    try:
        await asyncio.gather(*tasks)
    finally:
        for task in tasks:
            task.cancel()


async def _load(spec: str) -> Strategy:
    """Load a strategy in a thread, so that Ctrl-C works even if its file never finishes."""
    try:
        return await run_in_daemon_thread(lambda: load_strategy(spec))
    except StrategyError as error:
        raise click.ClickException(str(error)) from None


def _numbered_names(name: str) -> Iterator[str]:
    """Yield Name, Name 2, Name 3 and so on."""
    for number in range(1, MAX_NAME_NUMBER + 1):
        suffix = f" {number}" if number > 1 else ""
        yield name[: limits.MAX_NAME_LENGTH - len(suffix)] + suffix


async def _enter_with_free_name(
    stack: AsyncExitStack, endpoint: Endpoint, names: Iterator[str]
) -> Connection:
    """Connect under the first free name. The bots share `names`, so none is tried twice."""
    message = tr("Too many bots have that name: choose another with --name.")
    last_error = HallError("name_taken", message)
    for name in names:
        try:
            return await stack.enter_async_context(endpoint.enter(name, bot=True))
        except HallError as error:
            if error.code != "name_taken":
                raise
            last_error = error
    raise last_error


def _printer(hall: Connection, err: bool) -> Callable[[str], None]:
    """Return a function that prints a line after the bot's current name."""
    return lambda text: click.echo(strip_controls(f"{hall.name}: {text}"), err=err)
