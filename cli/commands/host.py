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
    from ..hosting.opening import host_hall
    from ..running import on_screen

    name = name and check_name(name)
    on_screen(look, lambda frontend: host_hall(frontend, name, hosting))


@click.command()
@hosting_flags
def serve(hosting: Hosting) -> None:
    """Run a hall without sitting down in it."""
    from ..hosting.opening import serve_hall
    from ..running import headless

    headless(serve_hall(hosting))
