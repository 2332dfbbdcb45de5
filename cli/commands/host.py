"""`cardhall host` and `cardhall serve`."""

import click

from ...protocol.text import check_name
from ..flags import (
    Hosting,
    Look,
    hosting_flags,
    look_flags,
    name_flag,
)


@click.command()
@name_flag
@hosting_flags
@look_flags
def host(look: Look, name: str | None, hosting: Hosting) -> None:
    """Open a hall for this network, and sit down in it."""
    from ..console import Console
    from ..hosting.host import host_hall
    from ..names import name_at
    from ..running import on_console

    name = name and check_name(name)

    async def run(console: Console) -> None:
        await host_hall(console, await name_at(console, name), hosting)

    on_console(look, run)


@click.command()
@hosting_flags
def serve(hosting: Hosting) -> None:
    """Run a hall without sitting down in it."""
    from ..hosting.serve import serve_hall
    from ..running import headless

    headless(serve_hall(hosting))
