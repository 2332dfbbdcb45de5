"""Connecting to a hall that another process runs, as a guest or as its host."""

import os
import secrets
from collections.abc import Generator
from contextlib import AbstractAsyncContextManager, contextmanager
from ipaddress import ip_address
from pathlib import Path
from typing import NamedTuple

import click

from ..client.app.language import chosen_tag
from ..client.errors import HallError
from ..client.net.address import Address
from ..client.net.connection import Connection
from ..client.net.endpoint import Endpoint
from ..language import Phrase, tr
from ..server.players import host_key
from .errors import WrongPassword
from .home import hall_folder, keys_folder

# JOINED


def endpoint_at(address: Address, password: str | None, accept_key: str | None) -> Endpoint:
    endpoint = Endpoint.to(address, keys_folder(), password)
    endpoint.accept_key, endpoint.language = accept_key, chosen_tag()
    return endpoint


def connect_briefly(endpoint: Endpoint) -> AbstractAsyncContextManager[Connection]:
    """For a request or two, under a name that nobody will want."""
    return endpoint.enter(f"reader-{secrets.token_hex(4)}", bot=True, keep_token=False)


class Lock(NamedTuple):
    missing: Phrase
    wrong: Phrase


HALL = Lock(
    Phrase(
        "This hall needs a password: give a hall's with --password, "
        "and a room's with --room-password."
    ),
    Phrase(
        "That is not this hall's password: give a hall's with --password, "
        "and a room's with --room-password."
    ),
)
ROOM = Lock(
    Phrase(
        "This room needs a password: give a hall's with --password, "
        "and a room's with --room-password."
    ),
    Phrase(
        "That is not this room's password: give a hall's with --password, "
        "and a room's with --room-password."
    ),
)


@contextmanager
def explain_wrong_password(lock: Lock, password: str | None) -> Generator[None]:
    try:
        yield
    except WrongPassword:
        raise
    except HallError as refusal:
        if refusal.code != "wrong_password":
            raise
        raise WrongPassword(refusal, lock.wrong if password else lock.missing) from None


# JOINED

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
