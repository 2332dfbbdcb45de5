"""Getting into another's hall by flags, and saying which flag gives a missing password."""

from collections.abc import Generator
from contextlib import contextmanager
from typing import NamedTuple

from ..client.errors import HallError
from ..client.net.address import Address
from ..client.net.endpoint import Endpoint
from ..language import Phrase
from .failures import WrongPassword
from .home import keys_folder


def endpoint_at(address: Address, password: str | None, accept_key: str | None) -> Endpoint:
    endpoint = Endpoint.to(address, keys_folder(), password)
    endpoint.accept_key = accept_key
    return endpoint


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
