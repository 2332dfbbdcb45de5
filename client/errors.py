"""How things go wrong for a client."""


class HallError(Exception):
    """The hall said no, or cannot be reached. `code` is for programs, `message` for people."""

    def __init__(self, code: str, message: str, reason: str | None = None) -> None:
        super().__init__(message)
        self.code = code
        self.message = message
        self.reason = reason


class Untrusted(HallError):
    """The hall is not the one that was expected, and has been sent nothing secret.

    A screen shows the `explanation` and asks. `message` adds how a program can go on.
    """

    def __init__(self, code: str, explanation: str, message: str, seen: str) -> None:
        super().__init__(code, message)
        self.explanation = explanation
        # The key or the hall's id that would have to be accepted.
        self.seen = seen


class StepOut(Exception):
    """The player leaves a game on this machine, to go on with it another time."""


class Quit(Exception):
    """The player wants out of the program, from wherever they are."""
