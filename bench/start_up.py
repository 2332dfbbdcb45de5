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

HEAVY_MODULES = {"asyncio", "socket", "ssl", "prompt_toolkit", "zeroconf", "asyncssh", "uvloop"}
SCREENS = {
    "menu": ([], b"What is your name"),
    "table": (["play", "quick-match", "--name", "Ann"], b"Your turn"),
}
RUNS = 11
IDLE_SECONDS = 20


@contextmanager
def run_in_terminal(arguments: list[str], text: bytes) -> Generator[tuple[Process, float]]:
    """Start cardhall in a pseudo-terminal. Yield it, and the seconds until it showed `text`."""
    master, slave = os.openpty()
    termios.tcsetwinsize(slave, (24, 80))
    with scratch() as home, open(master, "rb", 0) as screen, open(slave, "wb") as terminal:
        start, shown = time.perf_counter(), b""
        settings = {"stdin": terminal, "stdout": terminal, "env": environment(home)}
        with running([*CARDHALL, *arguments], **settings) as client:
            terminal.close()
            while text not in shown:
                shown += screen.read(65536)
            yield client, time.perf_counter() - start


def time_start_ups() -> dict[str, float]:
    """Return the seconds until each screen, and for comparison those to import prompt_toolkit."""
    start = time.perf_counter()
    subprocess.run([sys.executable, "-c", "import prompt_toolkit"], check=True)
    figures = {"import": time.perf_counter() - start}
    for name, screen in SCREENS.items():
        with run_in_terminal(*screen) as (_, figures[name]):
            pass
    return figures


def count_heavy_imports(*arguments: str) -> int:
    with scratch() as home:
        env = environment(home, PYTHONPROFILEIMPORTTIME="1")
        run = subprocess.run([*CARDHALL, *arguments], env=env, capture_output=True, text=True)
    run.check_returncode()
    return len(
        HEAVY_MODULES & {line.rpartition("|")[2].strip() for line in run.stderr.splitlines()}
    )


def measure_idle_cpu() -> dict[str, float]:
    """Return the CPU use of an idle hall and of a client in its lobby, in per cent of a core."""
    port = free_port()
    with (
        scratch() as home,
        running(serve_command(port), env=environment(home), stdout=subprocess.DEVNULL) as hall,
    ):
        wait_for_port(port, hall)
        join = ["join", f"127.0.0.1:{port}", "--name", "Ann"]
        with run_in_terminal(join, b"Play now") as (client, _):
            time.sleep(1)
            processes = {"idle_hall": hall, "idle_client": client}
            before = {name: cpu_seconds(process) for name, process in processes.items()}
            time.sleep(IDLE_SECONDS)
            return {
                name: 100 * (cpu_seconds(process) - before[name]) / IDLE_SECONDS
                for name, process in processes.items()
            }


def measure() -> dict[str, float]:
    runs = [time_start_ups() for _ in range(RUNS)]
    figures = {name: median(run[name] for run in runs) for name in runs[0]}
    heavy = count_heavy_imports("--help") + count_heavy_imports("solve", "3", "3", "8", "8")
    return {**figures, "heavy_imports": heavy, **measure_idle_cpu()}
