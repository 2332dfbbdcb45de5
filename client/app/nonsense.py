"""Telling that the hall is at fault, when what it has sent cannot be put into words."""

from collections.abc import Generator
from contextlib import contextmanager

from ...language import tr
from ..errors import HallError


@contextmanager
def read_from_the_hall() -> Generator[None]:
    """The library checks each message's shape, but not a seat's number or a stored game's keys."""
    try:
        yield
    except (LookupError, TypeError, ValueError) as cause:
        problem = tr(
            "The hall is not working properly: it sent a game with something missing."
            " Tell its host."
        )
        raise HallError("broken_hall", problem) from cause
