"""The commands of a hall's host: `host`, `serve`, `manage` and `host-key`."""

from pathlib import Path
from typing import Any

import click

from ...language import Phrase, tr
from ...protocol.text import check_name, harmless
from ..flags import (
    Hosting,
    Look,
    accept_key_flag,
    data_flag,
    hosting_flags,
    look_flags,
    name_flag,
    open_flag,
)
from ..wording.help import command, flag


@command(Phrase("Open a hall for this network, and sit down in it."))
@name_flag
@hosting_flags
@look_flags
def host(look: Look, name: str | None, hosting: Hosting) -> None:
    from ..console import Console
    from ..hosting.host import host_hall
    from ..names import name_at
    from ..running import on_console

    name = name and check_name(name)

    async def run(console: Console) -> None:
        if parting := await host_hall(console, await name_at(console, name), hosting):
            click.echo(parting)

    on_console(look, run)


@command(Phrase("Run a hall without sitting down in it."))
@hosting_flags
def serve(hosting: Hosting) -> None:
    from ..hosting.serve import serve_hall
    from ..running import headless

    headless(serve_hall(hosting))


@command(
    Phrase("Be the host of a hall that is running."),
    Phrase("On another machine than the hall's, set CARDHALL_HOST_KEY to its key."),
)
@click.argument("address", metavar="[HOST[:PORT]]", required=False)
@name_flag
@open_flag
@flag("--link", is_flag=True, help=Phrase("Only print a link to the host's page. It works once."))
@data_flag
@accept_key_flag
@look_flags
def manage(look: Look, name: str | None, open_page: bool, link: bool, **where: Any) -> None:
    import asyncio

    from ..hosting.browser import host_link
    from ..hosting.manage import as_host, manage_hall
    from ..running import on_screen

    endpoint, own = as_host(**where), name or tr("Organiser")
    if link:
        click.echo(harmless(asyncio.run(host_link(endpoint))))
    else:
        on_screen(look, lambda frontend: manage_hall(frontend, endpoint, own, open_page))


@command(Phrase("Show or replace the key that makes someone the host."), name="host-key")
@flag("--show", is_flag=True, help=Phrase("Print it: mind who can see the screen."))
@flag("--replace", is_flag=True, help=Phrase("Make a new one. The old one and its links end."))
@data_flag
def host_key(show: bool, replace: bool, data: Path | None) -> None:
    from ...server.players import host_key as kept
    from ..record.archive import checked_folder, storage_errors

    if not (show or replace):
        raise click.UsageError(tr("Give --show to print the key, or --replace for a new one."))
    with storage_errors():
        folder = checked_folder(data)
        folder.mkdir(parents=True, exist_ok=True)
        key = kept.replace(folder) if replace else kept.ensure(folder)
    click.echo(key if show else tr("The key is replaced. cardhall host-key --show prints it."))
