"""A child process, as its parent sees it."""

import asyncio
import os
import secrets
import subprocess
import sys
import time
from collections.abc import AsyncGenerator, Callable
from contextlib import asynccontextmanager, suppress

from ...client.threads import run_in_daemon_thread
from .messages import CALL_BACK, ToChild, ToParent, decode, encode

ENDING_SECONDS = 3  # to see its guests off, or to put the terminal back
FIRST_PAUSE = 0.25
LONGEST_PAUSE = 30
HEALTHY_SECONDS = 60

Streams = tuple[asyncio.StreamReader, asyncio.StreamWriter]


class Child:
    def __init__(self, streams: Streams | None) -> None:
        self._streams = streams

    def send(self, message: ToChild) -> None:
        if self._streams and not self._streams[1].is_closing():
            self._streams[1].write(encode(message))

    async def receive(self) -> ToParent | None:
        """None once it has died."""
        if self._streams:
            with suppress(OSError):
                return decode(await self._streams[0].readline(), ToParent)
        return None


class Restarts:
    """The pauses between the lives of a child: longer each time, until one has lasted."""

    def __init__(self, now: Callable[[], float] = time.monotonic) -> None:
        self.in_a_row = 0
        self._now = now
        self._born = now()

    def next_pause(self) -> float:
        lasted = self._now() - self._born >= HEALTHY_SECONDS
        self.in_a_row = 1 if lasted else self.in_a_row + 1
        pause = min(FIRST_PAUSE * 2 ** min(self.in_a_row - 1, 10), LONGEST_PAUSE)
        self._born = self._now() + pause
        return pause


@asynccontextmanager
async def child_process(reads: bool = False, writes: bool = False) -> AsyncGenerator[Child]:
    """It may be lent our input and our output. When this ends, so has the process."""
    word = secrets.token_hex(16)
    called: asyncio.Future[Streams] = asyncio.get_running_loop().create_future()

    async def answer(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with suppress(OSError, EOFError):
            said = await asyncio.wait_for(reader.readexactly(len(word)), ENDING_SECONDS)
            if secrets.compare_digest(said, word.encode()) and not called.done():
                return called.set_result((reader, writer))
        return writer.close()

    # A socket, since Windows lets a child inherit no pipes but the standard three.
    server = await asyncio.start_server(answer, "127.0.0.1", 0)
    try:
        process = _start(f"{server.sockets[0].getsockname()[1]} {word}", reads, writes)
    except OSError:
        server.close()
        yield Child(None)
        return
    ended = run_in_daemon_thread(process.wait)
    try:
        await asyncio.wait([called, ended], return_when=asyncio.FIRST_COMPLETED)
        server.close()
        yield Child(called.result() if called.done() else None)
    finally:
        server.close()
        try:
            if called.done():
                called.result()[1].close()
                await asyncio.wait([ended], timeout=ENDING_SECONDS)
        finally:
            process.kill()
            await asyncio.wait([ended])


def _start(call_back: str, reads: bool, writes: bool) -> subprocess.Popen[bytes]:
    encoding = f"{sys.stdout.encoding}:replace"
    return subprocess.Popen(
        [sys.executable, "-P", "-m", __package__ or ""],
        env={**os.environ, CALL_BACK: call_back, "PYTHONIOENCODING": encoding},
        stdin=None if reads else subprocess.DEVNULL,
        stdout=None if writes else subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        # Elsewhere it lowers its priority itself.
        creationflags=getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0),
    )
