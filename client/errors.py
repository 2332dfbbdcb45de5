"""How things go wrong for a client."""


class HallError(Exception):
    """The hall said no, or cannot be reached. `code` is for programs, `message` for people."""

    def __init__(self, code: str, message: str, reason: str | None = None) -> None:
        super().__init__(message)
        self.code = code
        self.message = message
        self.reason = reason


class StepOut(Exception):
    """The player leaves a game on this machine, to go on with it another time."""


class Quit(Exception):
    """The player wants out of the program, from wherever they are."""
