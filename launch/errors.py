"""Errors that end a command: a wrong password, a closed pipe, or a bug in cardhall."""

import errno
import sys
from collections.abc import Generator
from contextlib import contextmanager

from ..client.errors import HallError
from ..language import Phrase, tr
from .home import home


class WrongPassword(HallError):
    """A command exits with `advice`, which names the flag to use. The menu shows `message`."""

    def __init__(self, error: HallError, advice: Phrase) -> None:
        super().__init__(error.code, error.message)
        self.advice = advice


@contextmanager
def detect_broken_pipe() -> Generator[None]:
    """Raise `BrokenPipeError` on Windows too, which reports a closed pipe as a bare EINVAL."""
    try:
        yield
    except OSError as error:
        is_bare = error.filename is None and getattr(error, "winerror", None) is None
        if sys.platform == "win32" and error.errno == errno.EINVAL and is_bare:
            raise BrokenPipeError from error
        raise


def report_crash(error: Exception) -> str:
    """Write the traceback to a file, and return a message that says where it is."""
    import traceback

    summary, file = repr(error)[:200], home() / "fault.txt"
    try:
        home().mkdir(parents=True, exist_ok=True)
        file.write_text("".join(traceback.format_exception(error)), "utf-8", "replace")
    except OSError:
        return tr("cardhall has run into a fault ({fault}).", fault=summary)
    return tr(
        "cardhall has run into a fault ({fault}): please report it, with {file}.",
        fault=summary,
        file=file,
    )
