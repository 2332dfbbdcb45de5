"""Getting into another's hall by flags, and saying which flag gives a missing password."""

import secrets
from collections.abc import Generator
from contextlib import AbstractAsyncContextManager, contextmanager
from typing import NamedTuple

from ..client.app.language import chosen_tag
from ..client.errors import HallError
from ..client.net.address import Address
from ..client.net.connection import Connection
from ..client.net.endpoint import Endpoint
from ..language import Phrase
from .failures import WrongPassword
from .home import keys_folder


def endpoint_at(address: Address, password: str | None, accept_key: str | None) -> Endpoint:
    endpoint = Endpoint.to(address, keys_folder(), password)
    endpoint.accept_key, endpoint.language = accept_key, chosen_tag()
    return endpoint


def passing_through(endpoint: Endpoint) -> AbstractAsyncContextManager[Connection]:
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
def unlocking(lock: Lock, password: str | None) -> Generator[None]:
    try:
        yield
    except WrongPassword:
        raise
    except HallError as refusal:
        if refusal.code != "wrong_password":
            raise
        raise WrongPassword(refusal, lock.wrong if password else lock.missing) from None
