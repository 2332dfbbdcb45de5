"""`cardhall serve`: a hall without a screen, which prints its log."""

import asyncio
import logging
import os
import queue
import sys
import time
from collections.abc import Generator
from contextlib import contextmanager, suppress
from threading import Thread

from ...language import tr
from ...server.serve import OpenHall
from ..console import stdout_is_unicode
from ..halls import report_upgrade
from ..options import HostingOptions
from .opening import marks_reminder, open_public_hall

# Further lines of the log are dropped while so many wait to be written.
MAX_QUEUED_LINES = 2000


async def serve_hall(hosting: HostingOptions) -> None:
    """Run a hall until this task is cancelled."""
    opened_at = time.time()
    try:
        await _serve(hosting)
    except asyncio.CancelledError:
        if reminder := marks_reminder(hosting.data, opened_at):
            print(reminder)
        raise


async def _serve(hosting: HostingOptions) -> None:
    with log_to_stdout() as log, report_upgrade(lambda line: print(line, flush=True)):
        async with open_public_hall(hosting, "cardhall") as hall:
            server, invitation = hall.server, hall.invitation
            host, printed_lines = server.addresses[0], invitation.lines
            address = f"[{host}]:{server.port}" if ":" in host else f"{host}:{server.port}"
            heading = tr("The hall is open on {address}. Ctrl-C closes it.", address=address)
            print(heading, *printed_lines, *_qr_code(server), sep="\n", flush=True)

            def print_change() -> None:
                nonlocal printed_lines
                if invitation.lines != printed_lines:
                    printed_lines = invitation.lines
                    heading = tr("The hall's address has changed.")
                    log.add_lines([heading, *printed_lines, *_qr_code(server)])
                elif invitation.notice:
                    log.add_lines([invitation.notice])

            invitation.on_change = print_change
            log.start()
            await asyncio.Event().wait()


def _qr_code(server: OpenHall) -> list[str]:
    """Return the lines of the page's QR code, or none if the output cannot show it."""
    if not (server.page_url and sys.stdout.isatty() and stdout_is_unicode()):
        return []
    if os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb":
        return []
    from ...client.frontends.plain.console import switch_ansi_on
    from ...client.qr import qr_lines

    return qr_lines(server.page_url) if switch_ansi_on() else []


class QueuedLog(logging.Handler):
    """Prints the log from a thread, so that a blocked output cannot stop the hall.

    Nothing is printed before `start`.
    """

    def __init__(self) -> None:
        super().__init__()
        self._queue = queue.Queue[str | None](MAX_QUEUED_LINES)  # None stops the writer
        self._writer = Thread(target=self._write_lines, daemon=True)
        self.setFormatter(logging.Formatter("%(asctime)s %(message)s", "%Y-%m-%d %H:%M:%S"))

    def emit(self, record: logging.LogRecord) -> None:
        self.add_lines([self.format(record)])

    def add_lines(self, lines: list[str]) -> None:
        with suppress(queue.Full):
            for line in lines:
                self._queue.put_nowait(line)

    def start(self) -> None:
        self._writer.start()

    def stop(self) -> None:
        if self._writer.is_alive():
            with suppress(queue.Full):
                self._queue.put_nowait(None)
            self._writer.join(1)

    def _write_lines(self) -> None:
        # Not through sys.stdout: Python cannot exit while a thread is blocked inside that. Not with
        # os.write either: only `open` gives a Windows console its text as Unicode.
        with suppress(OSError), open(1, "wb", buffering=0, closefd=False) as output:
            while (line := self._queue.get()) is not None:
                unwritten = f"{line}\n".encode(sys.stdout.encoding, "backslashreplace")
                with suppress(OSError):  # a log on a full disk goes on once there is space
                    while unwritten and (count := output.write(unwritten)):
                        unwritten = unwritten[count:]


@contextmanager
def log_to_stdout() -> Generator[QueuedLog]:
    log = QueuedLog()
    logging.getLogger().addHandler(log)
    logging.getLogger("cardhall").setLevel(logging.INFO)
    try:
        yield log
    finally:
        log.stop()
