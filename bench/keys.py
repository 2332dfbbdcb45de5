"""What a key costs the client at a table, beside a bare prompt_toolkit text area of that size."""

import os
import select
import subprocess
import sys
import termios
from collections.abc import Generator, Sequence
from contextlib import contextmanager
from pathlib import Path
from statistics import median

from processes import (
    CARDHALL,
    environment,
    free_port,
    running,
    scratch,
    serve_command,
    wait_for_port,
)

SIZES = ((80, 24), (250, 70))
ROUNDS, KEYS = 5, 30
# Longer than a frame's rest, so that every key is drawn by itself.
QUIET_SECONDS = 0.04
BARE = """
from prompt_toolkit import Application
from prompt_toolkit.layout import Layout
from prompt_toolkit.widgets import TextArea
Application(Layout(TextArea("ready ")), full_screen=True).run()
"""
# Opens a table, starts when somebody joins, and fills the log with long lines of Chinese.
NEIGHBOUR = """
import asyncio, sys
from cardhall.client import connect

async def main():
    async with connect(sys.argv[1], name="李小龍") as hall:
        print(await hall.create("quick-match", {"seconds": 0}), flush=True)
        await asyncio.to_thread(input)
        await hall.start()
        for number in range(8):
            await hall.chat("".join(chr(0x4E00 + number + n) for n in range(500)))
            await asyncio.sleep(0.25)
        await hall.chat("READY")
        await asyncio.Event().wait()

asyncio.run(main())
"""


class Window:
    """A program in a pseudo-terminal."""

    def __init__(self, process: subprocess.Popen[str], terminal: int) -> None:
        self.process = process
        self.terminal = terminal

    def wait_for(self, sign: bytes) -> None:
        shown = b""
        while sign not in shown:
            if not select.select([self.terminal], [], [], 60)[0]:
                sys.exit(f"{self.process.args} never showed {sign!r}")
            shown += os.read(self.terminal, 65536)
        while select.select([self.terminal], [], [], QUIET_SECONDS)[0]:
            os.read(self.terminal, 65536)

    def press(self, key: bytes) -> None:
        """Each key must change the screen."""
        os.write(self.terminal, key)
        self.wait_for(b"\x1b")

    def milliseconds_a_key(self) -> float:
        before = self.cpu_nanoseconds()
        for key in [b"x"] * (KEYS // 2) + [b"\x7f"] * (KEYS // 2):
            self.press(key)
        return (self.cpu_nanoseconds() - before) / KEYS / 1e6

    def cpu_nanoseconds(self) -> int:
        """The ticks of /proc/PID/stat are too coarse for this."""
        threads = Path(f"/proc/{self.process.pid}/task").glob("*/schedstat")
        return sum(int(thread.read_text().split()[0]) for thread in threads)


@contextmanager
def window(command: Sequence[object], size: tuple[int, int]) -> Generator[Window]:
    ours, theirs = os.openpty()
    termios.tcsetwinsize(theirs, size[::-1])
    with (
        scratch() as home,
        open(ours, "rb", 0),
        open(theirs, "wb") as terminal,
        running(command, stdin=terminal, stdout=terminal, env=environment(home)) as process,
    ):
        yield Window(process, ours)


@contextmanager
def at_a_table(size: tuple[int, int]) -> Generator[Window]:
    """A player in a game of Quick Match, with the chat line open."""
    port = free_port()
    address, pipes = f"127.0.0.1:{port}", {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with (
        scratch() as home,
        running(serve_command(port), env=environment(home), stdout=subprocess.DEVNULL) as hall,
    ):
        wait_for_port(port, hall)
        neighbour = [sys.executable, "-c", NEIGHBOUR, address]
        with running(neighbour, env=environment(home), **pipes) as owner:
            code = owner.stdout.readline().strip()
            with window([*CARDHALL, "join", address, "--name", "Ann", "--room", code], size) as ann:
                ann.wait_for("李小龍".encode())
                print(file=owner.stdin, flush=True)
                ann.wait_for(b"READY")
                ann.press(b"\t")
                yield ann


def side_by_side(size: tuple[int, int]) -> dict[str, float]:
    with at_a_table(size) as ours, window([sys.executable, "-c", BARE], size) as bare:
        bare.wait_for(b"ready")
        windows = {"cardhall": ours, "bare": bare}
        rounds = [{n: w.milliseconds_a_key() for n, w in windows.items()} for _ in range(ROUNDS)]
    return {name: median(each[name] for each in rounds) for name in windows}


def measure() -> dict[str, dict[str, float]]:
    """For each size, the milliseconds of CPU that a key costs each program."""
    return {f"{columns}x{rows}": side_by_side((columns, rows)) for columns, rows in SIZES}
