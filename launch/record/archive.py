"""The record of this machine's folders or of a hall elsewhere, behind one interface."""

import asyncio
import sqlite3
from collections.abc import AsyncGenerator, Generator
from contextlib import ExitStack, asynccontextmanager, contextmanager, suppress
from pathlib import Path
from typing import Any, Protocol

import click

from ...client.errors import HallError
from ...client.net.address import read_address
from ...client.net.connection import Connection
from ...engine.game import Refused
from ...engine.registry import GAMES
from ...language import join_or, tr
from ...protocol import limits
from ...protocol.messages import Rating, Record, Summary
from ...protocol.text import search_key
from ...server.storage import ratings, records
from ...server.storage.database import StorageError, existing_file, open_read_only
from ..home import hall_folder, record_folders
from ..remote import HALL, connect_briefly, endpoint_at, explain_wrong_password, key_for


class Archive(Protocol):
    async def history(
        self, since: float | None, player: str | None, most: int | None
    ) -> list[Summary]: ...

    async def record(self, name: str) -> Record: ...

    async def leaderboard(self, game: str | None, limit: int) -> list[Rating]: ...

    async def still_running(self, player: str | None) -> int:
        """How many games, paused ones too, have yet to come into the history."""
        ...


@asynccontextmanager
async def open_archive(
    hall: str | None, data: Path | None, password: str | None, accept_key: str | None
) -> AsyncGenerator[Archive]:
    if hall:
        async with reader_at(hall, password, accept_key) as reader:
            yield _Remote(reader)
        return
    with storage_errors(), ExitStack() as stack:
        folders = [checked_folder(data)] if data else record_folders()
        yield _Folders(
            [db for each in folders if (db := stack.enter_context(open_read_only(each)))]
        )


@asynccontextmanager
async def reader_at(
    hall: str, password: str | None, accept_key: str | None, must_be_host: bool = False
) -> AsyncGenerator[Connection]:
    address = read_address(hall)
    endpoint = endpoint_at(address, password, accept_key)
    if must_be_host:
        with storage_errors():
            endpoint.host_key = key_for(address.host)
    with explain_wrong_password(HALL, password):
        async with connect_briefly(endpoint) as reader:
            yield reader


async def asked_patiently(hall: Connection, kind: str, /, **fields: Any) -> Any:
    """A long report takes more requests than the hall allows at once."""
    while True:
        try:
            return await hall.request(kind, **fields)
        except HallError as problem:
            if problem.code != "rate_limited":
                raise
        await asyncio.sleep(0.2)


def checked_folder(data: Path | None) -> Path:
    if data and not existing_file(data):
        raise click.ClickException(
            tr("No hall has kept its games in {folder}: check --data.", folder=data)
        )
    return data or hall_folder()


@contextmanager
def storage_errors() -> Generator[None]:
    try:
        yield
    except StorageError as problem:
        raise click.ClickException(str(problem)) from None


def is_meant(asked: str | None, name: str, player: str | None) -> bool:
    """Whether `--player`, a name or an id if it was given, stands for this player."""
    return not asked or search_key(asked) in (search_key(name), player)


class _Folders:
    def __init__(self, journals: list[sqlite3.Connection]) -> None:
        self._journals = journals

    async def history(
        self, since: float | None, player: str | None, most: int | None
    ) -> list[Summary]:
        found = [records.history(db, since, player, None, most or -1) for db in self._journals]
        return sorted((game for games in found for game in games), key=lambda g: -g["ended"])[:most]

    async def record(self, name: str) -> Record:
        found: list[Record] = []
        for db in self._journals:
            with suppress(Refused):
                found.append(records.record(db, name))
        if len(found) > 1:
            names = join_or(record["id"] for record in found)
            raise click.ClickException(
                tr("Several games have that number: say {names}.", names=names)
            )
        if not found:
            raise records.no_such_record(name)
        return found[0]

    async def leaderboard(self, game: str | None, limit: int) -> list[Rating]:
        best: list[Rating] = []
        for name in [game] if game else GAMES:
            found = [each for db in self._journals for each in ratings.leaderboard(db, name, limit)]
            best += sorted(found, key=lambda each: -each["rating"])[:limit]
        return best

    async def still_running(self, player: str | None) -> int:
        tables = [players for db in self._journals for players in records.still_running(db)]
        return sum(any(is_meant(player, who.name, who.player) for who in each) for each in tables)


class _Remote:
    def __init__(self, hall: Connection) -> None:
        self._hall = hall

    async def history(
        self, since: float | None, player: str | None, most: int | None
    ) -> list[Summary]:
        games: list[Summary] = []
        while most is None or len(games) < most:
            before = games[-1]["id"] if games else None
            limit = min(most or limits.RECORDS_LISTED, limits.RECORDS_LISTED)
            page = await asked_patiently(
                self._hall, "history", since=since, player=player, before=before, limit=limit
            )
            games += page["games"]
            if len(page["games"]) < limit:
                break
        return games[:most]

    async def record(self, name: str) -> Record:
        return (await asked_patiently(self._hall, "replay", record=name))["record"]

    async def leaderboard(self, game: str | None, limit: int) -> list[Rating]:
        return await self._hall.leaderboard(game, limit=limit)

    async def still_running(self, player: str | None) -> int:
        """Of the rooms that the hall lists, whose seats have names but no ids."""
        rooms = (await asked_patiently(self._hall, "rooms"))["rooms"]
        tables = [room["seats"] for room in rooms if room["status"] == "playing"]
        return sum(any(is_meant(player, seat["name"], None) for seat in each) for each in tables)
