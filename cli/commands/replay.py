"""`cardhall replay`: step through a game that has ended, or that the arena has saved."""

import json
import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from ...language import Phrase, tr
from ..flags import TEXT, Look, look_flags
from ..wording.help import command, flag
from .record import from_archive, source_flags

if TYPE_CHECKING:
    from ...client.bots.arena.saved import SavedGame

LARGEST_FILE = 4 << 20


@command(
    Phrase("Step through a game that has ended, with all cards shown."),
    Phrase("An ID is from history, and a FILE from the arena."),
)
@click.argument("name", metavar="ID|FILE", type=TEXT)
@flag(
    "--debug",
    metavar="STRATEGY",
    help=Phrase("Run it on the last view of a FILE, under a debugger."),
)
@source_flags
@look_flags
def replay(name: str, debug: str | None, as_json: bool, look: Look, **source: Any) -> None:
    if debug is not None and as_json:
        raise click.UsageError(tr("Give {flag} or --json, not both.", flag="--debug"))
    if debug is not None:
        from ..arena import debugging

        debugging.order_sets_as_the_arena_does()
        sys.exit(0 if debugging.debug(_read(name), debug) else 1)
    elif _is_file(name):
        _replay_file(name, as_json, look)
    else:
        _replay_record(name, as_json, look, source)


def _is_file(name: str) -> bool:
    """A file that happens to be called 12 must not hide game 12."""
    return name.lower().endswith(".json") or (
        os.path.isfile(name) and not set(name).isdisjoint("./\\")
    )


def _replay_record(name: str, as_json: bool, look: Look, source: dict[str, Any]) -> None:
    record = from_archive(lambda archive: archive.record(name), **source)
    if as_json:
        click.echo(json.dumps(record))
        return
    from ...client.app.replays import moments_of
    from ..running import on_screen

    title = tr("Replay of {record}", record=record["id"])
    on_screen(look, lambda frontend: frontend.replay(title, moments_of(record, frontend.symbols)))


def _replay_file(name: str, as_json: bool, look: Look) -> None:
    saved = _read(name)
    if as_json:
        click.echo(saved.as_text(), nl=False)
        return
    from ..arena.moments import moments_of
    from ..running import on_screen

    title = tr("Replay of {record}", record=Path(name).stem)
    on_screen(look, lambda frontend: frontend.replay(title, moments_of(saved, frontend.symbols)))


def _read(name: str) -> "SavedGame":
    from ...client.bots.arena.saved import BadFile, read_game

    try:
        with open(os.path.expanduser(name), "rb") as file:
            return read_game(file.read(LARGEST_FILE))
    except FileNotFoundError:
        sentence = tr("There is no file {file}: check its name.", file=name)
    except OSError as problem:
        sentence = tr("{file} cannot be read ({why}).", file=name, why=problem.strerror)
    except BadFile as problem:
        sentence = tr("{file} cannot be opened: {why}", file=name, why=problem)
    raise click.ClickException(sentence)
