"""Saying which flag gives the password that a hall or a room wants."""

from collections.abc import Generator
from contextlib import contextmanager
from typing import NamedTuple

from ..client.errors import HallError
from ..language import Phrase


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


class WrongPassword(HallError):
    """`advice` is for a command that ends with it. A menu shows `message`, and goes on."""

    def __init__(self, refusal: HallError, advice: Phrase) -> None:
        super().__init__(refusal.code, refusal.message)
        self.advice = advice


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
