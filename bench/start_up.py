"""How soon the first screen is drawn, what small commands import, and what idling costs."""

import os
import subprocess
import sys
import termios
import time
from collections.abc import Generator
from contextlib import contextmanager
from statistics import median

from processes import (
    CARDHALL,
    Process,
    cpu_seconds,
    environment,
    free_port,
    running,
    scratch,
    serve_command,
    wait_for_port,
)

HEAVY = {"asyncio", "socket", "ssl", "prompt_toolkit", "zeroconf", "asyncssh", "uvloop"}
SCREENS = {
    "menu": ([], b"What is your name"),
    "table": (["play", "quick-match", "--name", "Ann"], b"Your turn"),
}
RUNS = 11
IDLE_SECONDS = 20


@contextmanager
def on_screen(arguments: list[str], sign: bytes) -> Generator[tuple[Process, float]]:
    """cardhall in a pseudo-terminal, and the seconds until `sign` appeared there."""
    ours, theirs = os.openpty()
    termios.tcsetwinsize(theirs, (24, 80))
    with scratch() as home, open(ours, "rb", 0) as screen, open(theirs, "wb") as terminal:
        start, shown = time.perf_counter(), b""
        how = {"stdin": terminal, "stdout": terminal, "env": environment(home)}
        with running([*CARDHALL, *arguments], **how) as client:
            terminal.close()
            while sign not in shown:
                shown += screen.read(65536)
            yield client, time.perf_counter() - start


def one_round() -> dict[str, float]:
    start = time.perf_counter()
    subprocess.run([sys.executable, "-c", "import prompt_toolkit"], check=True)
    figures = {"import": time.perf_counter() - start}
    for name, screen in SCREENS.items():
        with on_screen(*screen) as (_, figures[name]):
            pass
    return figures


def heavy_imports(*arguments: str) -> int:
    with scratch() as home:
        env = environment(home, PYTHONPROFILEIMPORTTIME="1")
        run = subprocess.run([*CARDHALL, *arguments], env=env, capture_output=True, text=True)
    run.check_returncode()
    return len(HEAVY & {line.rpartition("|")[2].strip() for line in run.stderr.splitlines()})


def idle_shares() -> dict[str, float]:
    """Of a hall, and of a client in its lobby, in per cent of a core."""
    port = free_port()
    with (
        scratch() as home,
        running(serve_command(port), env=environment(home), stdout=subprocess.DEVNULL) as hall,
    ):
        wait_for_port(port, hall)
        with on_screen(["join", f"127.0.0.1:{port}", "--name", "Ann"], b"Play now") as (client, _):
            time.sleep(1)
            both = {"idle_hall": hall, "idle_client": client}
            before = {name: cpu_seconds(process) for name, process in both.items()}
            time.sleep(IDLE_SECONDS)
            return {n: 100 * (cpu_seconds(both[n]) - before[n]) / IDLE_SECONDS for n in both}


def measure() -> dict[str, float]:
    rounds = [one_round() for _ in range(RUNS)]
    figures = {name: median(each[name] for each in rounds) for name in rounds[0]}
    heavy = heavy_imports("--help") + heavy_imports("solve", "3", "3", "8", "8")
    return {**figures, "heavy_imports": heavy, **idle_shares()}
