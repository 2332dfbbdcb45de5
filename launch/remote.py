"""Connecting to a hall that another process runs, as a guest or as its host."""

import os
import secrets
from collections.abc import Generator
from contextlib import AbstractAsyncContextManager, contextmanager
from pathlib import Path
from typing import NamedTuple

import click

from ..client.app.language import current_language_tag
from ..client.errors import HallError
from ..client.net.address import Address
from ..client.net.connection import Connection
from ..client.net.endpoint import Endpoint
from ..language import Phrase, tr
from ..protocol import is_loopback
from .errors import WrongPassword
from .home import hall_folder, keys_folder


class PasswordAdvice(NamedTuple):
    """What to tell a user who has given no password, or a wrong one."""

    missing: Phrase
    wrong: Phrase


HALL_PASSWORD_ADVICE = PasswordAdvice(
    Phrase(
        "This hall needs a password: give a hall's with --password, "
        "and a room's with --room-password."
    ),
    Phrase(
        "That is not this hall's password: give a hall's with --password, "
        "and a room's with --room-password."
    ),
)
ROOM_PASSWORD_ADVICE = PasswordAdvice(
    Phrase(
        "This room needs a password: give a hall's with --password, "
        "and a room's with --room-password."
    ),
    Phrase(
        "That is not this room's password: give a hall's with --password, "
        "and a room's with --room-password."
    ),
)


def endpoint_at(address: Address, password: str | None, accept_key: str | None) -> Endpoint:
    """Return an endpoint with this computer's saved tokens and this run's language."""
    endpoint = Endpoint.to(address, keys_folder(), password)
    endpoint.accept_key = accept_key
    endpoint.language = current_language_tag()
    return endpoint


def connect_briefly(endpoint: Endpoint) -> AbstractAsyncContextManager[Connection]:
    """Connect for a request or two, under a random name that no player will want."""
    return endpoint.enter(f"reader-{secrets.token_hex(4)}", bot=True, keep_token=False)


@contextmanager
def explain_wrong_password(advice: PasswordAdvice, password: str | None) -> Generator[None]:
    """Turn the hall's `wrong_password` into a `WrongPassword` that names the flag to use."""
    try:
        yield
    except WrongPassword:
        raise
    except HallError as error:
        if error.code != "wrong_password":
            raise
        raise WrongPassword(error, advice.wrong if password else advice.missing) from None


def find_host_key(host: str, data: Path | None = None) -> str:
    """Return the host's key for the hall at `host`, from CARDHALL_HOST_KEY or the folder `data`.

    The key in the default folder is used only on loopback, so it never goes to another machine.
    """
    from ..server.players import host_key

    folder = (data or hall_folder()) if is_loopback(host) else data
    if key := os.environ.get("CARDHALL_HOST_KEY", "").strip() or (folder and host_key.read(folder)):
        return key
    if folder:
        raise click.ClickException(
            tr(
                "No hall has kept its key in {folder}: start one, or give its --data.",
                folder=folder,
            )
        )
    raise click.ClickException(
        tr("Set CARDHALL_HOST_KEY to that hall's key: cardhall host-key --show prints it there.")
    )
