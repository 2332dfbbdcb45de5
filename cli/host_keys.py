"""Finding the key that makes a connection the host's."""

import os
from ipaddress import ip_address
from pathlib import Path

import click

from ..language import tr
from ..server.players import host_key
from .home import hall_folder

VARIABLE = "CARDHALL_HOST_KEY"


def given_key() -> str | None:
    return os.environ.get(VARIABLE, "").strip() or None


def key_for(host: str, data: Path | None = None) -> str:
    """The key in a folder here is never offered to another machine."""
    own = (data or hall_folder()) if is_loopback(host) else data
    if key := given_key() or (own and host_key.read(own)):
        return key
    if own:
        raise click.ClickException(
            tr("No hall has kept its key in {folder}: start one, or give its --data.", folder=own)
        )
    raise click.ClickException(
        tr("Set CARDHALL_HOST_KEY to that hall's key: cardhall host-key --show prints it there.")
    )


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"
