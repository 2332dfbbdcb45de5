"""What a hall has stored, read from this machine's folders or asked of a running hall."""

import asyncio
import sqlite3
from collections.abc import Generator
from contextlib import AsyncExitStack, ExitStack, contextmanager, suppress
from datetime import date, datetime, time
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import click

from ...client.errors import HallError
from ...client.games.registry import PRESENTERS, Presenters, hall_presenters
from ...client.net.address import parse_address
from ...client.net.connection import Connection
from ...engine.game import Refused
from ...engine.registry import GAMES
from ...language import join_or, tr
from ...protocol import limits
from ...protocol.meets import Lesson, MeetInfo, Report
from ...protocol.messages import Rating, Record, ReplayStep, Summary
from ...protocol.text import search_key
from ...server.storage import ratings, records, solo
from ...server.storage.database import StorageError, existing_file, open_read_only
from ..home import hall_folder, load_value, record_folders
from ..options import Source
from ..remote import (
    HALL_PASSWORD_ADVICE,
    connect_briefly,
    endpoint_at,
    explain_wrong_password,
    find_host_key,
)

RETRY_SECONDS = 0.2


@contextmanager
def open_archive(source: Source, as_host: bool = False) -> Generator["Archive"]:
    """`as_host` is needed for the marks of a running hall."""
    with storage_errors(), ExitStack() as stack:
        if not source.hall:
            yield LocalArchive(source.data, stack)
            return
        address = parse_address(source.hall)
        endpoint = endpoint_at(address, source.password, source.accept_key)
        endpoint.can = ("table",)
        if as_host:
            endpoint.host_key = find_host_key(address.host)
        runner, connection = stack.enter_context(asyncio.Runner()), AsyncExitStack()
        with explain_wrong_password(HALL_PASSWORD_ADVICE, source.password):
            hall = runner.run(connection.enter_async_context(connect_briefly(endpoint)))
        stack.callback(lambda: runner.run(connection.aclose()))
        yield RemoteArchive(hall, runner)


def checked_folder(data: Path | None) -> Path:
    """Return the hall's folder. One given by --data must hold a hall's file already."""
    if data and not existing_file(data):
        raise click.ClickException(
            tr("No hall has kept its games in {folder}: check --data.", folder=data)
        )
    return data or hall_folder()


@contextmanager
def storage_errors() -> Generator[None]:
    """Turn a `StorageError` into the message that the command ends with."""
    try:
        yield
    except StorageError as error:
        raise click.ClickException(str(error)) from None


def matches_player(wanted: str | None, name: str, player: str | None) -> bool:
    """Return whether --player, which is a name or an id, is this player or was not given."""
    return not wanted or search_key(wanted) in (search_key(name), player)


class LocalArchive:
    """Without --data, games come from the hall's folder and from those of `cardhall play`."""

    def __init__(self, data: Path | None, stack: ExitStack) -> None:
        self._data = data
        self._stack = stack

    def presenters(self) -> Presenters:
        return PRESENTERS

    def history(self, since: float | None, player: str | None, limit: int | None) -> list[Summary]:
        untried = self.untried_daily_games(since, player)
        games = [
            game
            for db in self._databases
            for game in records.history(
                db, since, player, None, limit + len(untried) if limit else -1
            )
            if game not in untried
        ]
        return sorted(games, key=lambda game: -game["ended"])[:limit]

    def untried_daily_games(self, since: float | None, player: str | None) -> list[Summary]:
        """Return the games that `history` leaves out, since they would give a day's hands away."""
        return [
            game
            for db in self._databases
            for game in _open_daily_games(db, player)
            if game["ended"] >= (since or 0) and self._untried_day(game)
        ]

    def record(self, name: str) -> Record:
        found: list[Record] = []
        for db in self._databases:
            with suppress(Refused):
                found.append(records.record(db, name))
        if len(found) > 1:
            names = join_or(record["id"] for record in found)
            raise click.ClickException(
                tr("Several games have that number: say {names}.", names=names)
            )
        if not found:
            raise records.no_such_record(name)
        if day := self._untried_day(found[0]):
            raise solo.not_tried_yet(day)
        return found[0]

    def leaderboard(self, game: str | None, limit: int) -> list[Rating]:
        best: list[Rating] = []
        for name in [game] if game else GAMES:
            rows = [row for db in self._databases for row in ratings.leaderboard(db, name, limit)]
            best += sorted(rows, key=lambda row: -row["rating"])[:limit]
        return best

    def count_running(self, player: str | None) -> int:
        """Count the games, paused ones too, that are not in the history yet."""
        games = [seats for db in self._databases for seats in records.still_running(db)]
        return sum(
            any(matches_player(player, seat.name, seat.player) for seat in seats) for seats in games
        )

    def meets(self, class_: str | None) -> list[MeetInfo]:
        from ...server.meets import archive

        return archive.meets(checked_folder(self._data), class_)

    def report(self, meet: str | None) -> Report:
        from ...server.meets import archive

        return archive.report(checked_folder(self._data), meet)

    def progress(self, class_: str) -> list[Lesson]:
        from ...server.meets import archive

        return archive.progress(checked_folder(self._data), class_)

    def retired(self, class_: str) -> list[int]:
        from ...server.meets import archive

        return archive.retired(checked_folder(self._data), class_)

    def _untried_day(self, game: Summary) -> date | None:
        """A folder named by --data is read whole, as backups and scripts need."""
        day = None if self._data else solo.open_day(game, date.today())
        return None if not day or (game["game"], str(day)) in self._days_tried else day

    @cached_property
    def _days_tried(self) -> set[tuple[str, str | None]]:
        """The daily games that this computer's user has played, alone or by name in their hall."""
        tried: list[Summary] = []
        for folder in record_folders():
            name = str(load_value("name") or "") if folder == hall_folder() else None
            with open_read_only(folder) as db:
                tried += _open_daily_games(db, name) if db else []
        return {(game["game"], game.get("day")) for game in tried}

    @cached_property
    def _databases(self) -> list[sqlite3.Connection]:
        folders = [checked_folder(self._data)] if self._data else record_folders()
        opened = (self._stack.enter_context(open_read_only(folder)) for folder in folders)
        return [db for db in opened if db]


def _open_daily_games(db: sqlite3.Connection, player: str | None) -> list[Summary]:
    """Return the games of the dates that can still be played."""
    today = date.today()
    earliest = datetime.combine(today - 2 * solo.DAY_MARGIN, time()).timestamp()
    recent = records.history(db, earliest, player, None, -1)
    return [game for game in recent if solo.open_day(game, today)]


class RemoteArchive(NamedTuple):
    """The same as `LocalArchive`, by requests to a hall."""

    hall: Connection
    runner: asyncio.Runner

    def presenters(self) -> Presenters:
        try:
            return hall_presenters(self._ask("games")["games"])
        except HallError:  # the hall is old
            return PRESENTERS

    def steps(self, name: str) -> list[ReplayStep]:
        return [
            step
            for page in self._ask_pages("replay", {"record": name, "views": True})
            for step in page["steps"]
        ]

    def history(self, since: float | None, player: str | None, limit: int | None) -> list[Summary]:
        games: list[Summary] = []
        page_size = min(limit or limits.MAX_RECORDS_LISTED, limits.MAX_RECORDS_LISTED)
        while limit is None or len(games) < limit:
            before = games[-1]["id"] if games else None
            page = self._ask("history", since=since, player=player, before=before, limit=page_size)
            games += page["games"]
            if len(page["games"]) < page_size:
                break
        return games[:limit]

    def record(self, name: str) -> Record:
        return self._ask("replay", record=name)["record"]

    def leaderboard(self, game: str | None, limit: int) -> list[Rating]:
        return self._ask("leaderboard", game=game, limit=limit)["ratings"]

    def count_running(self, player: str | None) -> int:
        """The hall's list of rooms has the players' names, but not their ids."""
        rooms = [room for room in self._ask("rooms")["rooms"] if room["status"] == "playing"]
        return sum(
            any(matches_player(player, seat["name"], None) for seat in room["seats"])
            for room in rooms
        )

    def meets(self, class_: str | None) -> list[MeetInfo]:
        pages = self._ask_pages("meets", {"class": class_})
        return [meet for page in pages for meet in page["meets"]]

    def report(self, meet: str | None) -> Report:
        # By its id from then on, or a meet that opens meanwhile would become "the latest".
        first = self._ask("report", meet=meet)
        report: Report = first["report"]
        if first["next"] is not None:
            pages = self._ask_pages("report", {"meet": report["info"]["id"]}, first["next"])
            report["rows"] += [row for page in pages for row in page["report"]["rows"]]
        return report

    def progress(self, class_: str) -> list[Lesson]:
        pages = self._ask_pages("progress", {"class": class_})
        return [lesson for page in pages for lesson in page["lessons"]]

    def retired(self, class_: str) -> list[int]:
        try:
            pupils = self._ask("classes", **{"class": class_})["pupils"]
        except HallError as error:
            if error.code != "unknown_type":
                raise
            return []  # a released hall stores no classes
        return [pupil["pupil_id"] for pupil in pupils if pupil["retired"]]

    def _ask_pages(self, kind: str, fields: dict[str, Any], offset: int = 0) -> list[Any]:
        pages = [self._ask(kind, offset=offset, **fields)]
        while pages[-1]["next"] is not None:
            pages.append(self._ask(kind, offset=pages[-1]["next"], **fields))
        return pages

    def _ask(self, kind: str, /, **fields: Any) -> Any:
        """Retry at the hall's rate limit, which the requests of a long history exceed."""
        while True:
            try:
                return self.runner.run(self.hall.request(kind, **fields))
            except HallError as error:
                if error.code != "rate_limited":
                    raise
            self.runner.run(asyncio.sleep(RETRY_SECONDS))


Archive = LocalArchive | RemoteArchive
