"""One player on this computer: `cardhall daily`, and the menu's History and Progress."""

import shutil
import sqlite3
from collections.abc import AsyncGenerator
from contextlib import asynccontextmanager, closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from ..client.app.flows import alone
from ..client.app.frontend import Frontend
from ..client.app.session import Session
from ..client.errors import LeaveForNow
from ..language import Phrase, tr
from ..server.storage.database import existing_file, open_read_only
from .console import Console, run_on_console
from .home import home, keys_folder
from .names import player_name
from .options import DisplayOptions
from .play import open_private_hall, open_private_hall_in, rooms_with
from .practice import load_best_streak
from .record.archive import storage_errors


def run_daily(name: str | None, display: DisplayOptions) -> str | None:
    """Play today's hands. Return the line to share, if it still has to be printed."""

    async def run(console: Console) -> str | None:
        async with console.open_frontend() as frontend:
            line_to_share = await play_daily(frontend, name)
        # Plain mode has printed it. The full screen has closed, and left nothing to copy.
        return None if console.plain else line_to_share

    return run_on_console(display, run)


async def play_daily(frontend: Frontend, name: str | None) -> str:
    """Play today's hands. Return the line to share, or "" if they were not finished."""
    name = await player_name(frontend, name)
    async with open_private_hall(frontend, "play") as (session, unfinished):
        if other_games := [room for room in rooms_with(unfinished, [name]) if not room.deals.day]:
            question = tr("Today's hands would end your unfinished game.")
            if not await frontend.confirm(question, tr("End it, and play them"), tr("Keep it")):
                return ""
            other_games[0].end(Phrase("A new game has begun."))
        await session.enter(name)
        with suppress(LeaveForNow):
            return await alone.play_daily_hands(frontend, session) or ""
    return ""


async def show_history(frontend: Frontend, name: str) -> None:
    async with _enter_copy_of_hall(frontend, name) as session:
        await alone.show_history(frontend, session)


async def show_progress(frontend: Frontend, name: str) -> None:
    async with _enter_copy_of_hall(frontend, name) as session:
        await alone.show_progress(frontend, session, practice_best=load_best_streak())


@asynccontextmanager
async def _enter_copy_of_hall(frontend: Frontend, name: str) -> AsyncGenerator[Session]:
    """Enter a temporary copy of the private hall, to read its record.

    Entering the real one would restart the clock of an unfinished game. The tokens are copied too,
    since a game in another terminal keeps the real ones locked.
    """
    with TemporaryDirectory(prefix="cardhall-", ignore_cleanup_errors=True) as scratch:
        if database := existing_file(home() / "play"):
            _copy_database(database, Path(scratch, database.name))
        keys = Path(scratch, "keys")
        with suppress(OSError):
            shutil.copytree(keys_folder(), keys, ignore=shutil.ignore_patterns("*.lock"))
        async with open_private_hall_in(frontend, Path(scratch), keys) as (session, _):
            await session.enter(name)
            yield session


def _copy_database(source: Path, target: Path) -> None:
    with (
        storage_errors(),
        open_read_only(source.parent) as original,
        closing(sqlite3.connect(target)) as copy,
    ):
        assert original
        original.backup(copy)
