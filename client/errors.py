"""The exceptions of a client."""

from collections.abc import Generator
from contextlib import contextmanager

from ..language import tr

# JOINED


class HallError(Exception):
    """The hall said no, or cannot be reached. `code` is for programs, `message` for people."""

    def __init__(self, code: str, message: str, reason: str | None = None) -> None:
        super().__init__(message)
        self.code = code
        self.message = message
        self.reason = reason


class UntrustedHall(HallError):
    """The hall is not the one that was expected, and has been sent nothing secret.

    A screen shows the `explanation` and asks. `message` adds how a program can go on.
    """

    def __init__(self, code: str, explanation: str, message: str, seen: str) -> None:
        super().__init__(code, message)
        self.explanation = explanation
        # The key or the hall's id that would have to be accepted.
        self.seen = seen


class LeaveForNow(Exception):
    """The player leaves a game on this machine, to go on with it another time."""


class Quit(Exception):
    """The player wants out of the program, from wherever they are."""


# JOINED


@contextmanager
def check_hall_data() -> Generator[None]:
    """The library checks each message's shape, but not a seat's number or a stored game's keys."""
    try:
        yield
    except (LookupError, TypeError, ValueError) as cause:
        problem = tr(
            "The hall is not working properly: it sent a game with something missing."
            " Tell its host."
        )
        raise HallError("broken_hall", problem) from cause
