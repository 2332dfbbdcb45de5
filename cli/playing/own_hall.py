"""A hall on loopback that nobody else knows of, for what is played at this keyboard."""

from collections.abc import AsyncGenerator
from contextlib import AsyncExitStack, asynccontextmanager
from itertools import count
from pathlib import Path

import click

from ...client.app.frontend import Frontend
from ...client.app.session import Session
from ...protocol.text import name_key
from ...server.rooms.room import Room
from ...server.settings import Settings
from ...server.storage.errors import FolderInUse
from ..halls import endpoint_of, opened, rooms_of, upgrade_told
from ..home import home

# A session that nobody has entered yet, and the unfinished games.
Own = tuple[Session, list[Room]]


@asynccontextmanager
async def own_session(
    frontend: Frontend, name: str, seed: str | None = None
) -> AsyncGenerator[Own]:
    """In the first of the folders play, play-2 and so on that no other terminal is using."""
    async with AsyncExitStack() as stack:
        for number in count(1):
            folder = home() / (name if number == 1 else f"{name}-{number}")
            try:
                own = await stack.enter_async_context(session_in(frontend, folder, seed))
            except click.ClickException as problem:
                if not isinstance(problem.__cause__, FolderInUse):
                    raise
            else:
                yield own
                return


@asynccontextmanager
async def session_in(
    frontend: Frontend, folder: Path, seed: str | None = None, keys: Path | None = None
) -> AsyncGenerator[Own]:
    with upgrade_told(frontend.wait):
        async with opened(Settings(seed=seed, keep_paused=float("inf")), folder) as hall:
            endpoint = endpoint_of(hall)
            endpoint.keys = keys or endpoint.keys
            async with Session(endpoint, frontend.symbols, frontend.changed) as session:
                session.private = True
                yield session, rooms_of(hall)


def people_in(room: Room) -> list[str]:
    return [seat.name for seat in room.seats if seat.player]


def involves(room: Room, names: list[str]) -> bool:
    return bool({*map(name_key, names)} & {*map(name_key, people_in(room))})
