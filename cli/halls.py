"""Opening a hall from the command line, with its failures as sentences."""

from collections.abc import AsyncGenerator
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path

import click

from ..client.net.address import Address
from ..client.net.endpoint import Endpoint
from ..server.rooms.room import Room
from ..server.serve import CannotListen, OpenHall, open_hall
from ..server.settings import Settings
from ..server.storage.errors import StorageError
from .home import keys_folder


@asynccontextmanager
async def opened(
    settings: Settings,
    folder: Path,
    bind: str = "127.0.0.1",
    port: int = 0,
    discovery: bool = False,
) -> AsyncGenerator[OpenHall]:
    async with AsyncExitStack() as stack:
        try:
            hall = await stack.enter_async_context(
                open_hall(settings, folder, bind, port, discovery)
            )
        except (CannotListen, StorageError) as problem:
            raise click.ClickException(str(problem)) from problem
        yield hall


def endpoint_of(hall: OpenHall, password: str | None = None) -> Endpoint:
    """For a player in the hall's own process, who uses a socket like anyone else."""
    return Endpoint.to(Address(hall.own_address, hall.port), keys_folder(), password)


def rooms_of(hall: OpenHall) -> list[Room]:
    return hall.hall.rooms()


def seated_in(hall: OpenHall) -> dict[str, str]:
    """The names of the players who are connected and have a seat, by their ids."""
    return hall.hall.seated()
