"""`cardhall replay`: step through a game that has ended."""

import json
from typing import Any

import click

from ...language import tr
from ..flags import TEXT, Look, look_flags
from .record import from_archive, source_flags


@click.command()
@click.argument("name", metavar="ID", type=TEXT)
@source_flags
@look_flags
def replay(name: str, as_json: bool, look: Look, **source: Any) -> None:
    """Step through a game that has ended, with all cards shown."""
    record = from_archive(lambda archive: archive.record(name), **source)
    if as_json:
        click.echo(json.dumps(record))
        return
    from ...client.app.replays import moments_of
    from ..running import on_screen

    title = tr("Replay of {record}", record=record["id"])
    on_screen(look, lambda frontend: frontend.replay(title, moments_of(record, frontend.symbols)))
