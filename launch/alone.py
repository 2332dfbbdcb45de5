"""Playing alone: practice, the day's hands, and looking back at one's own games."""

import shutil
import sqlite3
from collections.abc import AsyncGenerator
from contextlib import asynccontextmanager, closing, suppress
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any

import msgspec

from ..client.app.flows import alone
from ..client.app.frontend import Frontend
from ..client.app.session import Session
from ..client.errors import LeaveForNow
from ..engine.twenty_four.practice import Practice
from ..language import Phrase, tr
from ..server.storage.database import existing_file, open_read_only
from .home import home, keys_folder, recall, remember
from .names import own_name
from .play import involves, own_session, session_in
from .record.archive import storage_errors

# JOINED


async def practise(frontend: Frontend, seed: str | None = None, **hands: Any) -> None:
    """The missed hands and the best streak are kept, unless a seed has chosen the hands."""
    try:
        missed = msgspec.convert(recall("missed") if seed is None else [], list[list[int]])
    except msgspec.ValidationError:
        missed = []
    practice = Practice(chance=Random(seed), missed=missed, **hands)
    practice.best = best_streak() if seed is None else 0
    try:
        await frontend.practise(practice)
    finally:
        if seed is None:
            remember("missed", practice.missed)
            remember("streak", max(practice.best, best_streak()))


def best_streak() -> int:
    kept = recall("streak")
    return kept if type(kept) is int and kept > 0 else 0


# JOINED


async def play_daily(frontend: Frontend, name: str | None) -> str:
    """Returns the line to share, if the hands have been played."""
    name = await own_name(frontend, name)
    async with own_session(frontend, "play") as (session, unfinished):
        if other := [room for room in unfinished if involves(room, [name]) and not room.deals.day]:
            question = tr("Today's hands would end your unfinished game.")
            if not await frontend.confirm(question, tr("End it, and play them"), tr("Keep it")):
                return ""
            other[0].end(Phrase("A new game has begun."))
        await session.enter(name)
        with suppress(LeaveForNow):
            return await alone.daily(frontend, session) or ""
    return ""


async def show_history(frontend: Frontend, name: str) -> None:
    async with _looking_back(frontend, name) as session:
        await alone.history(frontend, session)


async def show_progress(frontend: Frontend, name: str) -> None:
    async with _looking_back(frontend, name) as session:
        await alone.progress(frontend, session, practice_best=best_streak())


@asynccontextmanager
async def _looking_back(frontend: Frontend, name: str) -> AsyncGenerator[Session]:
    """In a copy of the record: coming into the real hall would start an unfinished game's clock.

    The tokens are copied too, since a game in another terminal has the real ones locked.
    """
    with TemporaryDirectory(prefix="cardhall-", ignore_cleanup_errors=True) as scratch:
        if file := existing_file(home() / "play"):
            _copy(file, Path(scratch, file.name))
        keys = Path(scratch, "keys")
        with suppress(OSError):
            shutil.copytree(keys_folder(), keys, ignore=shutil.ignore_patterns("*.lock"))
        async with session_in(frontend, Path(scratch), keys=keys) as (session, _):
            await session.enter(name)
            yield session


def _copy(file: Path, to: Path) -> None:
    with (
        storage_errors(),
        open_read_only(file.parent) as real,
        closing(sqlite3.connect(to)) as copy,
    ):
        assert real
        real.backup(copy)
