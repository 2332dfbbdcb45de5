"""The exceptions of a client."""

from collections.abc import Generator
from contextlib import contextmanager

from ..language import tr


class HallError(Exception):
    """The hall said no, or cannot be reached. `code` is for programs, `message` for people."""

    def __init__(self, code: str, message: str, reason: str | None = None) -> None:
        super().__init__(message)
        self.code = code
        self.message = message
        self.reason = reason


class UntrustedHall(HallError):
    """The hall is not the one that was expected. No password or token has been sent to it.

    A screen shows `explanation` and asks whether to go on. A command prints `message`, which
    adds the flag to use.
    """

    def __init__(self, code: str, explanation: str, message: str, identity: str) -> None:
        super().__init__(code, message)
        self.explanation = explanation
        # The key's fingerprint or the hall's id that the player would have to accept.
        self.identity = identity


class LeaveForNow(Exception):
    """The player leaves a game on this machine, to resume it another time."""


class Quit(Exception):
    """The player has asked to exit the program."""


@contextmanager
def check_hall_data() -> Generator[None]:
    """Turn an error that bad data from the hall causes inside the block into a `HallError`.

    net/validation.py checks each message's shape, but not seat numbers or a stored game's keys.
    """
    try:
        yield
    except (LookupError, TypeError, ValueError) as error:
        message = tr(
            "The hall is not working properly: it sent a game with something missing."
            " Tell its host."
        )
        raise HallError("broken_hall", message) from error
