"""Starting a child process, exchanging messages with it, and ending it. This runs in the parent."""

import asyncio
import os
import secrets
import subprocess
import sys
import time
from collections.abc import AsyncGenerator, Callable, Mapping
from contextlib import asynccontextmanager, suppress
from typing import NamedTuple

from ...client.threads import run_in_daemon_thread
from .messages import PARENT_VARIABLE, ToChild, ToParent, decode, encode

TOKEN_TIMEOUT_SECONDS = 3
# The time for a child to say goodbye to its guests, or to restore the terminal.
KILL_TIMEOUT_SECONDS = 3
MIN_RESTART_DELAY_SECONDS = 0.25
MAX_RESTART_DELAY_SECONDS = 30
# After a child has run for this long, the restart delay begins at the minimum again.
HEALTHY_SECONDS = 60


class _Streams(NamedTuple):
    reader: asyncio.StreamReader
    writer: asyncio.StreamWriter


class ChildConnection:
    """The parent's end of the control socket. `streams` is None if the child never connected."""

    def __init__(self, streams: _Streams | None) -> None:
        self._streams = streams

    def send(self, message: ToChild) -> None:
        if self._streams and not self._streams.writer.is_closing():
            self._streams.writer.write(encode(message))

    async def receive(self) -> ToParent | None:
        """Return the next message, or None once the child has died."""
        if self._streams:
            with suppress(OSError):
                return decode(await self._streams.reader.readline(), ToParent)
        return None


@asynccontextmanager
async def spawn_child(
    share_stdin: bool = False, share_stdout: bool = False, variables: Mapping[str, str] = {}
) -> AsyncGenerator[ChildConnection]:
    """Start a child and wait for it to connect. After the `with` block the child has exited."""
    token = secrets.token_hex(16)
    connected: asyncio.Future[_Streams] = asyncio.get_running_loop().create_future()

    async def accept(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with suppress(OSError, EOFError):
            received = await asyncio.wait_for(reader.readexactly(len(token)), TOKEN_TIMEOUT_SECONDS)
            if secrets.compare_digest(received, token.encode()) and not connected.done():
                connected.set_result(_Streams(reader, writer))
                return
        writer.close()

    # A socket, since Windows lets a child inherit no pipes but the standard three.
    server = await asyncio.start_server(accept, "127.0.0.1", 0)
    try:
        port = server.sockets[0].getsockname()[1]
        process = _start_process(port, token, share_stdin, share_stdout, variables)
    except OSError:
        server.close()
        yield ChildConnection(None)
        return
    exited = run_in_daemon_thread(process.wait)
    try:
        await asyncio.wait([connected, exited], return_when=asyncio.FIRST_COMPLETED)
        server.close()
        yield ChildConnection(connected.result() if connected.done() else None)
    finally:
        server.close()
        try:
            if connected.done():
                connected.result().writer.close()  # this tells the child to exit
                await asyncio.wait([exited], timeout=KILL_TIMEOUT_SECONDS)
        finally:
            process.kill()
            await asyncio.wait([exited])


def _start_process(
    port: int, token: str, share_stdin: bool, share_stdout: bool, more_variables: Mapping[str, str]
) -> subprocess.Popen[bytes]:
    variables = {
        PARENT_VARIABLE: f"{port} {token}",
        "PYTHONIOENCODING": f"{sys.stdout.encoding}:replace",
        **more_variables,
    }
    return subprocess.Popen(
        [sys.executable, "-P", "-m", __package__ or ""],  # this folder's __main__.py
        env={**os.environ, **variables},
        stdin=None if share_stdin else subprocess.DEVNULL,
        stdout=None if share_stdout else subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        # Only Windows has this flag. Elsewhere the child lowers its own priority.
        creationflags=getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0),
    )


class RestartBackoff:
    """The delay before a child is restarted. It doubles while the child keeps dying early."""

    def __init__(self, now: Callable[[], float] = time.monotonic) -> None:
        self.failures_in_a_row = 0
        self._now = now
        self._started_at = now()

    def next_delay(self) -> float:
        """Count one failure, and return the seconds to wait."""
        was_healthy = self._now() - self._started_at >= HEALTHY_SECONDS
        self.failures_in_a_row = 1 if was_healthy else self.failures_in_a_row + 1
        doublings = min(self.failures_in_a_row - 1, 10)  # more could overflow a float
        delay = min(MIN_RESTART_DELAY_SECONDS * 2**doublings, MAX_RESTART_DELAY_SECONDS)
        self._started_at = self._now() + delay
        return delay
