"""Measure the CPU that a key costs the client in a game, beside a bare prompt_toolkit text area."""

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
ROUNDS, KEYS_PER_ROUND = 5, 30
# Longer than the pause between frames, so that every key gets a frame of its own.
QUIET_SECONDS = 0.04
BARE_TEXT_AREA = """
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

    def wait_for(self, marker: bytes) -> None:
        shown = b""
        while marker not in shown:
            if not select.select([self.terminal], [], [], 60)[0]:
                sys.exit(f"{self.process.args} never showed {marker!r}")
            shown += os.read(self.terminal, 65536)
        while select.select([self.terminal], [], [], QUIET_SECONDS)[0]:
            os.read(self.terminal, 65536)

    def press(self, key: bytes) -> None:
        """Press a key that changes the screen, and wait for the frame."""
        os.write(self.terminal, key)
        self.wait_for(b"\x1b")

    def milliseconds_per_key(self) -> float:
        before = self.cpu_nanoseconds()
        for key in [b"x"] * (KEYS_PER_ROUND // 2) + [b"\x7f"] * (KEYS_PER_ROUND // 2):
            self.press(key)
        return (self.cpu_nanoseconds() - before) / KEYS_PER_ROUND / 1e6

    def cpu_nanoseconds(self) -> int:
        """Read schedstat, since the ticks of /proc/PID/stat are too coarse."""
        threads = Path(f"/proc/{self.process.pid}/task").glob("*/schedstat")
        return sum(int(thread.read_text().split()[0]) for thread in threads)


@contextmanager
def open_window(command: Sequence[object], size: tuple[int, int]) -> Generator[Window]:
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
def player_in_a_game(size: tuple[int, int]) -> Generator[Window]:
    """Yield the window of a player in a game of Quick Match, with the chat line open."""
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
            with open_window(
                [*CARDHALL, "join", address, "--name", "Ann", "--room", code], size
            ) as ann:
                ann.wait_for("李小龍".encode())
                print(file=owner.stdin, flush=True)
                ann.wait_for(b"READY")
                ann.press(b"\t")
                yield ann


def side_by_side(size: tuple[int, int]) -> dict[str, float]:
    with (
        player_in_a_game(size) as ours,
        open_window([sys.executable, "-c", BARE_TEXT_AREA], size) as bare,
    ):
        bare.wait_for(b"ready")
        windows = {"cardhall": ours, "bare": bare}
        rounds = [
            {name: window.milliseconds_per_key() for name, window in windows.items()}
            for _ in range(ROUNDS)
        ]
    return {name: median(result[name] for result in rounds) for name in windows}


def measure() -> dict[str, dict[str, float]]:
    """Return the milliseconds of CPU that a key costs each program, for each window size."""
    return {f"{columns}x{rows}": side_by_side((columns, rows)) for columns, rows in SIZES}
