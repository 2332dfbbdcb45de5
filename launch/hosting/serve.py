"""`cardhall serve`: a hall that shows only its log."""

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
from ..console import writes_unicode
from ..halls import upgrade_told
from ..options import HostingOptions
from .opening import hosted, parting_words

# JOINED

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


# JOINED


async def serve_hall(hosting: HostingOptions) -> None:
    since = time.time()
    try:
        await _serve(hosting)
    except asyncio.CancelledError:
        if parting := parting_words(hosting.data, since):
            print(parting)
        raise


async def _serve(hosting: HostingOptions) -> None:
    with log_to_stdout() as log, upgrade_told(lambda line: print(line, flush=True)):
        async with hosted(hosting, "cardhall") as (hall, _, invitation, _):
            host, shown = hall.addresses[0], invitation.lines
            address = f"[{host}]:{hall.port}" if ":" in host else f"{host}:{hall.port}"
            opening = tr("The hall is open on {address}. Ctrl-C closes it.", address=address)
            print(opening, *shown, *_qr_code(hall), sep="\n", flush=True)

            def tell() -> None:
                nonlocal shown
                if invitation.lines != shown:
                    shown = invitation.lines
                    log.say([tr("The hall's address has changed."), *shown, *_qr_code(hall)])
                elif invitation.notice:
                    log.say([invitation.notice])

            invitation.changed = tell
            log.begin()
            await asyncio.Event().wait()


def _qr_code(hall: OpenHall) -> list[str]:
    if not (hall.page_url and sys.stdout.isatty() and writes_unicode()):
        return []
    if os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb":
        return []
    from ...client.frontends.plain.console import switch_ansi_on
    from ...client.qr import qr_lines

    return qr_lines(hall.page_url) if switch_ansi_on() else []
