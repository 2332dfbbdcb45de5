"""Opening a hall from the command line, with its failures as sentences."""

import logging
from collections.abc import AsyncGenerator, Callable, Generator
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager
from pathlib import Path

import click

from ..client.net.address import Address
from ..client.net.endpoint import Endpoint
from ..server.rooms.room import Room
from ..server.serve import CannotListen, OpenHall, open_hall
from ..server.settings import Settings
from ..server.storage.database import StorageError
from .home import keys_folder


@asynccontextmanager
async def open_local_hall(
    settings: Settings,
    folder: Path,
    bind: str = "127.0.0.1",
    port: int = 0,
    discovery: bool = False,
    private: bool = True,
) -> AsyncGenerator[OpenHall]:
    async with AsyncExitStack() as stack:
        try:
            hall = await stack.enter_async_context(
                open_hall(settings, folder, bind, port, discovery, private=private)
            )
        except (CannotListen, StorageError) as problem:
            raise click.ClickException(str(problem)) from problem
        yield hall


@contextmanager
def upgrade_told(say: Callable[[str], None]) -> Generator[None]:
    """Upgrading a large database takes a while, and comes before any screen or log."""

    def tell(record: logging.LogRecord) -> bool:
        say(record.getMessage())
        return False

    log = logging.getLogger("cardhall.server.storage.upgrade")
    log.setLevel(logging.INFO)
    log.addFilter(tell)
    try:
        yield
    finally:
        log.removeFilter(tell)


def endpoint_of(hall: OpenHall) -> Endpoint:
    """For a player in the hall's own process, who uses a socket like anyone else."""
    endpoint = Endpoint.to(Address(hall.own_address, hall.port), keys_folder())
    endpoint.encrypt = False
    return endpoint


def rooms_of(hall: OpenHall) -> list[Room]:
    return hall.hall.rooms()


def addresses_in(hall: OpenHall) -> set[str]:
    """Those of the players who are connected."""
    return {link.address for link in hall.hall.players.by_link}


def seated_in(hall: OpenHall) -> dict[str, str]:
    """The names of the players who are connected and have a seat, by their ids."""
    return hall.hall.seated()
