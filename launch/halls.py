"""Opening a hall in this process, and connecting to it."""

import logging
from collections.abc import AsyncGenerator, Awaitable, Callable, Generator
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager
from pathlib import Path

import click

from ..client.net.address import Address
from ..client.net.endpoint import Endpoint
from ..server.serve import CannotListen, OpenHall, open_hall
from ..server.settings import Settings
from ..server.storage.database import StorageError
from .processes.thinker_pool import ThinkerPool


@asynccontextmanager
async def open_hall_or_fail(
    settings: Settings,
    folder: Path,
    bind: str = "127.0.0.1",
    port: int = 0,
    discovery: bool = False,
    private: bool = True,
    prepare: Callable[[OpenHall], Awaitable[None]] | None = None,
) -> AsyncGenerator[OpenHall]:
    """Open a hall, by default for this process only. Raise `ClickException` if it cannot open."""
    async with AsyncExitStack() as stack:
        thinker = await stack.enter_async_context(ThinkerPool())
        opening = open_hall(
            *(settings, folder, bind, port, discovery),
            private=private,
            prepare=prepare,
            thinker=thinker,
        )
        try:
            server = await stack.enter_async_context(opening)
        except (CannotListen, StorageError) as error:
            raise click.ClickException(str(error)) from error
        yield server


def local_endpoint(server: OpenHall, keys: Path | None = None) -> Endpoint:
    """Return the endpoint for players in the hall's own process, who use a socket like any other.

    Their tokens are kept in the folder `keys`, if one is given.
    """
    endpoint = Endpoint.to(Address(server.own_address, server.port), keys)
    endpoint.encrypt = False
    return endpoint


@contextmanager
def report_upgrade(show_message: Callable[[str], None]) -> Generator[None]:
    """Pass the progress of a database upgrade to `show_message` instead of the log.

    Upgrading a large database takes a while, and happens before any screen or log is shown.
    """

    def redirect(record: logging.LogRecord) -> bool:
        show_message(record.getMessage())
        return False

    log = logging.getLogger("cardhall.server.storage.upgrade")
    log.setLevel(logging.INFO)
    log.addFilter(redirect)
    try:
        yield
    finally:
        log.removeFilter(redirect)
