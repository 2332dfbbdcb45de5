"""`cardhall replay`: stepping through a stored game, or through a file that the arena has saved."""

import json
import os
from pathlib import Path
from typing import TYPE_CHECKING

import click

from ...client.app.replays import DescribedStep, describe_record, describe_steps, needs_halls_steps
from ...client.errors import check_hall_data
from ...language import tr
from ..console import run_on_screen
from ..options import DisplayOptions, Source
from .archive import RemoteArchive, open_archive

if TYPE_CHECKING:
    from ...client.bots.arena.saved import SavedGame

MAX_FILE_BYTES = 4 * 1024 * 1024


def show_replay(name: str, source: Source, display: DisplayOptions, as_json: bool) -> None:
    # A file that happens to be called 12 must not hide game 12.
    is_path = os.path.isfile(name) and not set(name).isdisjoint("./\\")
    if is_path or name.lower().endswith(".json"):
        _replay_file(name, display, as_json)
    else:
        _replay_record(name, source, display, as_json)


def debug_saved_game(file: str, strategy: str) -> bool:
    """Return whether the strategy makes a legal move where the saved game ended."""
    from ...client.bots.arena import debugging

    debugging.restart_with_arena_hash_seed()
    return debugging.debug_strategy(_read_saved_game(file), strategy)


def _replay_record(name: str, source: Source, display: DisplayOptions, as_json: bool) -> None:
    with open_archive(source) as archive:
        record, games = archive.record(name), archive.presenters()
        asks_hall = needs_halls_steps(record, games) and not as_json
        steps = archive.steps(name) if asks_hall and isinstance(archive, RemoteArchive) else []
    if as_json:
        click.echo(json.dumps(record))
        return

    def describe(symbols: bool) -> list[DescribedStep]:
        if not steps:
            return describe_record(record, symbols)
        with check_hall_data():
            return describe_steps(record, steps, games, symbols)

    title = tr("Replay of {record}", record=record["id"])
    run_on_screen(display, lambda frontend: frontend.replay(title, describe(frontend.symbols)))


def _replay_file(name: str, display: DisplayOptions, as_json: bool) -> None:
    from ...client.bots.arena import debugging

    saved = _read_saved_game(name)
    if as_json:
        click.echo(saved.as_text(), nl=False)
        return
    title = tr("Replay of {record}", record=Path(name).stem)
    run_on_screen(
        display,
        lambda frontend: frontend.replay(
            title, debugging.describe_saved_game(saved, frontend.symbols)
        ),
    )


def _read_saved_game(name: str) -> "SavedGame":
    from ...client.bots.arena.saved import BadSavedGame, parse_saved_game

    try:
        with open(os.path.expanduser(name), "rb") as file:
            return parse_saved_game(file.read(MAX_FILE_BYTES))
    except FileNotFoundError:
        message = tr("There is no file {file}: check its name.", file=name)
    except OSError as error:
        message = tr("{file} cannot be read ({why}).", file=name, why=error.strerror)
    except BadSavedGame as error:
        message = tr("{file} cannot be opened: {why}", file=name, why=error)
    raise click.ClickException(message)
