"""The commands of a hall's host: `host`, `serve`, `manage` and `host-key`."""

from pathlib import Path
from typing import Any

import click

from ..language import Phrase, tr
from ..protocol.text import check_name, strip_controls
from .flags import (
    DisplayOptions,
    HostingOptions,
    accept_key_flag,
    data_flag,
    display_flags,
    hosting_flags,
    name_flag,
    open_flag,
)
from .help import command, flag


@command(Phrase("Open a hall for this network, and sit down in it."))
@name_flag
@hosting_flags
@display_flags
def host(display: DisplayOptions, name: str | None, hosting: HostingOptions) -> None:
    from ..launch.console import Console, run_on_console
    from ..launch.hosting.host import host_hall
    from ..launch.names import name_at

    name = name and check_name(name)

    async def run(console: Console) -> None:
        if parting := await host_hall(console, await name_at(console, name), hosting):
            click.echo(parting)

    run_on_console(display, run)


@command(Phrase("Run a hall without sitting down in it."))
@hosting_flags
def serve(hosting: HostingOptions) -> None:
    from ..launch.console import run_headless
    from ..launch.hosting.serve import serve_hall

    run_headless(serve_hall(hosting))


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
@display_flags
def manage(
    display: DisplayOptions, name: str | None, open_page: bool, link: bool, **where: Any
) -> None:
    import asyncio

    from ..launch.console import run_on_screen
    from ..launch.hosting.manage import as_host, manage_hall
    from ..launch.hosting.opening import host_link

    endpoint, own = as_host(**where), name or tr("Organiser")
    if link:
        click.echo(strip_controls(asyncio.run(host_link(endpoint))))
    else:
        run_on_screen(display, lambda frontend: manage_hall(frontend, endpoint, own, open_page))


@command(Phrase("Show or replace the key that makes someone the host."), name="host-key")
@flag("--show", is_flag=True, help=Phrase("Print it: mind who can see the screen."))
@flag("--replace", is_flag=True, help=Phrase("Make a new one. The old one and its links end."))
@data_flag
def host_key(show: bool, replace: bool, data: Path | None) -> None:
    from ..launch.record.archive import checked_folder, storage_errors
    from ..server.players import host_key as kept

    if not (show or replace):
        raise click.UsageError(tr("Give --show to print the key, or --replace for a new one."))
    with storage_errors():
        folder = checked_folder(data)
        folder.mkdir(parents=True, exist_ok=True)
        key = kept.replace(folder) if replace else kept.ensure(folder)
    click.echo(key if show else tr("The key is replaced. cardhall host-key --show prints it."))
