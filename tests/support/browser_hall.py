"""A hall with its page on a real port, in a thread of the test's process.

It starts in a fraction of the time that `cardhall serve` takes, but it cannot be killed.
"""

import asyncio
import os
from concurrent.futures import Future
from pathlib import Path
from threading import Thread

import pytest

from cardhall.server.serve import open_hall
from cardhall.server.settings import Settings
from support.programs import PATIENCE

PAGE = Path(__file__).parents[2] / "client" / "web"

# Marks a test, so that its `hall` fixture is a real process.
kills_the_hall = pytest.mark.parametrize("hall", ["process"], indirect=True)


def hall_folder():
    """Return the folder that `cardhall serve` would use."""
    return Path(os.environ["CARDHALL_HOME"]) / "hall"


class ThreadedHall:
    """Like the result of `Programs.serve`, it has a `port` and an `address`."""

    def __init__(self, port=0, **settings):
        self._opened, self._stop = Future(), Future()
        serving = self._serve(Settings(page=PAGE, **settings), port)
        self._thread = Thread(target=asyncio.run, args=[serving], daemon=True)
        self._thread.start()
        self.port = self._opened.result(PATIENCE)
        self.address = f"127.0.0.1:{self.port}"

    async def _serve(self, settings, port):
        try:
            async with open_hall(settings, hall_folder(), "127.0.0.1", port) as hall:
                self._opened.set_result(hall.port)
                await asyncio.wrap_future(self._stop)
        except Exception as error:
            if self._opened.done():
                raise
            self._opened.set_exception(error)

    def close(self):
        self._stop.set_result(None)
        self._thread.join(PATIENCE)
        assert not self._thread.is_alive(), "the hall did not close"
