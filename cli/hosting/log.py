"""The hall's log on standard output, written by a thread so that no reader can hold it up."""

import logging
import os
import queue
import sys
from collections.abc import Callable, Generator
from contextlib import contextmanager, suppress
from threading import Thread

BACKLOG = 2000  # lines; beyond that they are dropped


class _Backlog(logging.Handler):
    def __init__(self) -> None:
        super().__init__()
        self.lines = queue.Queue[str | None](BACKLOG)
        self.setFormatter(logging.Formatter("%(asctime)s %(message)s", "%Y-%m-%d %H:%M:%S"))

    def emit(self, record: logging.LogRecord) -> None:
        with suppress(queue.Full):
            self.lines.put_nowait(self.format(record))

    def write_all(self) -> None:
        # Not through sys.stdout: Python cannot end while a thread is stuck inside that.
        with suppress(OSError):
            while line := self.lines.get():
                os.write(1, f"{line}\n".encode(sys.stdout.encoding, "backslashreplace"))


@contextmanager
def log_to_stdout() -> Generator[Callable[[], None]]:
    """Lines are held back until the function that this gives is called."""
    backlog = _Backlog()
    writer = Thread(target=backlog.write_all, daemon=True)
    logging.getLogger().addHandler(backlog)
    logging.getLogger("cardhall").setLevel(logging.INFO)
    try:
        yield writer.start
    finally:
        if writer.is_alive():
            with suppress(queue.Full):
                backlog.lines.put_nowait(None)
            writer.join(1)
