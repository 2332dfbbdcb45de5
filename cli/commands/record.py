"""The commands that read the record: `history`, `replay` and `leaderboard`."""

import csv
import json
import re
import sys
from collections.abc import Awaitable, Callable
from datetime import date, datetime, timedelta
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from ...engine.game import Game
from ...language import tr
from ...protocol import limits
from ...protocol.text import harmless
from ..flags import FOLDER, GAME, TEXT, Look, flags, json_flag, look_flags, password_flag

if TYPE_CHECKING:
    from ..archive import Archive

T = TypeVar("T")
LISTED = 20
UNITS = {"m": 60, "h": 3600, "d": 86400, "w": 7 * 86400}

source_flags = flags(
    click.option("--hall", metavar="HOST[:PORT]", help="Ask this hall, not this machine's files."),
    click.option("--data", type=FOLDER, metavar="DIR", help="Read the hall that uses this folder."),
    password_flag,
    json_flag,
)


def _since(context: click.Context, _: object, text: str | None) -> float | None:
    if text is None:
        return None
    text = text.strip().lower()
    if text in ("today", "yesterday"):
        text = str(date.today() - timedelta(days=text == "yesterday"))
    if ago := re.fullmatch(r"(\d{1,9})\s*(m(?=in|$)|[hdw])[a-z]*(?: ago)?", text):
        return datetime.now().timestamp() - int(ago[1]) * UNITS[ago[2]]
    try:
        if re.fullmatch(r"\d\d?:\d\d", text):
            text = f"{date.today()} {text:0>5}"
        if day := re.match(r"(\d{4})[-/.](\d\d?)[-/.](\d\d?)(.*)", text):
            text = f"{day[1]}-{day[2]:0>2}-{day[3]:0>2}{day[4]}"
        return datetime.fromisoformat(text.upper()).timestamp()
    except (ValueError, OverflowError, OSError):
        raise click.BadParameter(tr("write it like 2026-09-30, 14:00, today, 2h or 7d.")) from None


@click.command()
@click.option("--since", callback=_since, metavar="WHEN", help="2026-09-30, 14:00, today, 2h, 7d.")
@click.option("--player", type=TEXT, metavar="NAME", help="Only the games of this name or id.")
@click.option(
    "--limit",
    type=click.IntRange(1),
    metavar="N",
    help=f"The latest N: {LISTED}, or all with --since, --player or --csv.",
)
@click.option("--csv", "as_csv", is_flag=True, help="A row for each player and round.")
@source_flags
def history(
    since: float | None,
    player: str | None,
    limit: int | None,
    as_csv: bool,
    as_json: bool,
    **source: Any,
) -> None:
    """List the games that have ended, the latest first."""
    from ...client.app.reports import COLUMNS, csv_rows, summary_line

    if as_csv and as_json:
        raise click.UsageError(tr("Give --csv or --json, not both."))
    most = limit or (None if since or player or as_csv else LISTED)

    async def report(archive: "Archive") -> None:
        games = await archive.history(since, player, most)
        if as_json:
            click.echo(json.dumps(games))
        elif as_csv:
            out: Any = sys.stdout
            # Excel reads UTF-8 only after a byte order mark, which other readers trip over.
            accents = not all(who["name"].isascii() for game in games for who in game["players"])
            out.reconfigure(encoding="utf-8-sig" if accents else "utf-8", newline="")
            sheet = csv.writer(out)
            sheet.writerow(COLUMNS)
            for game in reversed(games):
                sheet.writerows(csv_rows(await archive.record(game["id"]), player))
        else:
            lines = [harmless(f"{game['id']:10} {summary_line(game)}") for game in games]
            none = (
                tr("No such game has ended yet.")
                if since or player
                else tr("No game has ended yet.")
            )
            click.echo("\n".join(lines) or none)

    _from_archive(report, **source)


@click.command()
@click.argument("name", metavar="ID", type=TEXT)
@source_flags
@look_flags
def replay(name: str, as_json: bool, look: Look, **source: Any) -> None:
    """Step through a game that has ended, with all cards shown."""
    record = _from_archive(lambda archive: archive.record(name), **source)
    if as_json:
        click.echo(json.dumps(record))
        return
    from ...client.app.replays import moments_of
    from ..running import on_screen

    title = tr("Replay of {record}", record=record["id"])
    on_screen(look, lambda frontend: frontend.replay(title, moments_of(record, frontend.symbols)))


@click.command()
@click.argument("game", type=GAME, required=False)
@click.option(
    "--limit",
    type=click.IntRange(1, limits.RECORDS_LISTED),
    default=LISTED,
    metavar="N",
    help=f"The best N of each game ({LISTED}).",
)
@source_flags
def leaderboard(game: type[Game] | None, limit: int, as_json: bool, **source: Any) -> None:
    """List the best-rated players."""
    from ...client.app.reports import leaderboard_lines

    ratings = _from_archive(
        lambda archive: archive.leaderboard(game and game.name, limit), **source
    )
    lines = [json.dumps(ratings)] if as_json else map(harmless, leaderboard_lines(ratings))
    click.echo("\n".join(lines))


def _from_archive(
    work: Callable[["Archive"], Awaitable[T]],
    hall: str | None,
    data: Path | None,
    password: str | None,
) -> T:
    import asyncio

    from ..archive import open_archive

    if hall and data:
        raise click.UsageError(tr("Give --hall or --data, not both."))

    async def run() -> T:
        async with open_archive(hall, data, password) as archive:
            return await work(archive)

    return asyncio.run(run())
