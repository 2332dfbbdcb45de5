"""The hall's log on standard output, written by a thread so that no reader can hold it up."""

import logging
import queue
import sys
from collections.abc import Generator
from contextlib import contextmanager, suppress
from threading import Thread

BACKLOG = 2000  # lines; beyond that they are dropped


class Log(logging.Handler):
    """Lines are held back until `begin`."""

    def __init__(self) -> None:
        super().__init__()
        self._lines = queue.Queue[str | None](BACKLOG)
        self._writer = Thread(target=self._write_all, daemon=True)
        self.setFormatter(logging.Formatter("%(asctime)s %(message)s", "%Y-%m-%d %H:%M:%S"))

    def emit(self, record: logging.LogRecord) -> None:
        self.say([self.format(record)])

    def say(self, lines: list[str]) -> None:
        with suppress(queue.Full):
            for line in lines:
                self._lines.put_nowait(line)

    def begin(self) -> None:
        self._writer.start()

    def finish(self) -> None:
        if self._writer.is_alive():
            with suppress(queue.Full):
                self._lines.put_nowait(None)
            self._writer.join(1)

    def _write_all(self) -> None:
        # Not through sys.stdout: Python cannot end while a thread is stuck inside that. Nor by
        # os.write: only `open` gives a Windows console its text as Unicode.
        with suppress(OSError), open(1, "wb", buffering=0, closefd=False) as output:
            while (line := self._lines.get()) is not None:
                rest = f"{line}\n".encode(sys.stdout.encoding, "backslashreplace")
                while rest and (written := output.write(rest)):
                    rest = rest[written:]


@contextmanager
def log_to_stdout() -> Generator[Log]:
    log = Log()
    logging.getLogger().addHandler(log)
    logging.getLogger("cardhall").setLevel(logging.INFO)
    try:
        yield log
    finally:
        log.finish()
