"""A child's end of the control socket. This runs in the child."""

import os
import socket
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from threading import Thread

from .messages import PARENT_VARIABLE, ToChild, ToParent, decode, encode

# How long a child may take to clean up once its parent has disconnected.
EXIT_TIMEOUT_SECONDS = 2.5


class ParentConnection:
    """Connects to the parent that the environment names, and exchanges messages with it."""

    def __init__(self) -> None:
        port, token = os.environ.pop(PARENT_VARIABLE).split()
        self._socket = socket.create_connection(("127.0.0.1", int(port)))
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._socket.sendall(token.encode())
        self._reader = self._socket.makefile("rb")

    def send(self, message: ToParent) -> None:
        with suppress(OSError):
            self._socket.sendall(encode(message))

    def receive(self) -> ToChild | None:
        """Block until the next message. Return None once the parent has disconnected."""
        with suppress(OSError):
            return decode(self._reader.readline(), ToChild)
        return None

    def listen(self, on_message: Callable[[ToChild], None]) -> None:
        """Pass each message to `on_message`. Cancel the calling task when the parent has gone."""
        import asyncio  # here, since a thinker needs none

        loop, task = asyncio.get_running_loop(), asyncio.current_task()
        assert task

        def receive_all() -> None:
            with suppress(RuntimeError):  # the loop has closed
                while message := self.receive():
                    loop.call_soon_threadsafe(on_message, message)
                loop.call_soon_threadsafe(task.cancel)
            time.sleep(EXIT_TIMEOUT_SECONDS)
            os._exit(1)

        # A thread can end the process even if the event loop is stuck.
        Thread(target=receive_all, daemon=True).start()


def lower_priority() -> None:
    """Let the hall's process run before this one.

    Call this after the imports: at a low priority, a busy machine might never finish them.
    """
    if sys.platform != "win32":  # there the parent sets the priority as it starts the child
        os.nice(10)
