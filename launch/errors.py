"""What a command says last when it fails."""

import errno
import sys
from collections.abc import Generator
from contextlib import contextmanager

from ..client.errors import HallError
from ..language import Phrase, tr
from .home import home


class WrongPassword(HallError):
    """`advice` is for a command that ends with it. A menu shows `message`, and goes on."""

    def __init__(self, refusal: HallError, advice: Phrase) -> None:
        super().__init__(refusal.code, refusal.message)
        self.advice = advice


@contextmanager
def detect_broken_pipe() -> Generator[None]:
    """Windows calls a write to a pipe whose reader has gone an invalid argument, and no more."""
    try:
        yield
    except OSError as error:
        unexplained = error.filename is None and getattr(error, "winerror", None) is None
        if sys.platform == "win32" and error.errno == errno.EINVAL and unexplained:
            raise BrokenPipeError from error
        raise


def fault_report(fault: Exception) -> str:
    """Keep the traceback in a file, and say where."""
    import traceback

    what, file = repr(fault)[:200], home() / "fault.txt"
    try:
        home().mkdir(parents=True, exist_ok=True)
        file.write_text("".join(traceback.format_exception(fault)), "utf-8", "replace")
    except OSError:
        return tr("cardhall has run into a fault ({fault}).", fault=what)
    return tr(
        "cardhall has run into a fault ({fault}): please report it, with {file}.",
        fault=what,
        file=file,
    )
