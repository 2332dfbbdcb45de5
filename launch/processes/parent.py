"""The hall's process, as its child sees it."""

import asyncio
import os
import socket
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from threading import Thread

from ...client.net.address import Address
from ...client.net.endpoint import Endpoint
from .messages import CALL_BACK, ToChild, ToParent, Way, decode, encode

ORPHAN_SECONDS = 2.5


class Parent:
    def __init__(self) -> None:
        port, word = os.environ.pop(CALL_BACK).split()
        self._socket = socket.create_connection(("127.0.0.1", int(port)))
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._socket.sendall(word.encode())
        self._lines = self._socket.makefile("rb")
        self.orders = self._receive()

    def send(self, message: ToParent) -> None:
        with suppress(OSError):
            self._socket.sendall(encode(message))

    def listen(self, heard: Callable[[ToChild], None]) -> None:
        """Once the parent hangs up or dies, the task that called this is cancelled."""
        loop, task = asyncio.get_running_loop(), asyncio.current_task()
        assert task

        def run() -> None:
            with suppress(RuntimeError):  # the loop has closed
                while message := self._receive():
                    loop.call_soon_threadsafe(heard, message)
                loop.call_soon_threadsafe(task.cancel)
            # This is a thread so that the process ends even if its loop is stuck.
            time.sleep(ORPHAN_SECONDS)
            os._exit(1)

        Thread(target=run, daemon=True).start()

    def _receive(self) -> ToChild | None:
        with suppress(OSError):
            return decode(self._lines.readline(), ToChild)
        return None


def step_back() -> None:
    """Below the hall's priority. Not before all is loaded, or a busy machine would never get there.

    On Windows the parent has seen to it.
    """
    if sys.platform != "win32":
        os.nice(10)


def endpoint_by(way: Way) -> Endpoint:
    endpoint = Endpoint.to(Address(way.host, way.port))
    endpoint.encrypt = way.encrypt
    return endpoint
