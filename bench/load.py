"""Tables of four playing Quick Match against a server on one core, driven from another."""

import json
import os
import shutil
import subprocess
import sys
import time
from collections.abc import Generator, Sequence
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from typing import NamedTuple

from processes import (
    CACHE,
    Process,
    cpu_seconds,
    environment,
    expect,
    free_port,
    rss_kib,
    running,
    scratch,
    serve_command,
    wait_for_port,
)

PEERS = Path(__file__).resolve().parent / "peers"
SERVERS = {
    "boardgameio": ["node", PEERS / "servers/boardgameio.js"],
    "colyseus": ["node", PEERS / "servers/colyseus.js"],
    "floor": [sys.executable, PEERS / "servers/floor.py", "--uvloop", "--sqlite", "NORMAL"],
}
RELEASE = "967758c"
Figures = dict[str, float]


class Load(NamedTuple):
    """One measurement's settings, which peers/driver.js gets as JSON."""

    # One of SERVERS, "cardhall" or "release".
    server: str
    tables: int = 100
    seconds: float = 6
    # The seconds between a table's moves. With 0, the player in turn moves at once.
    pace: float = 0
    # Any of plain, websocket and tls. A table's seats cycle through these.
    doors: tuple[str, ...] = ("plain",)
    heartbeat: bool = False
    # If given, each table makes this many moves, however long that takes.
    moves: int | None = None


class SeatedServer(NamedTuple):
    server: Process
    driver: Process
    folder: Path
    idle_kib: float


def install_peers() -> None:
    wanted, installed = PEERS / "package.json", CACHE / "node_modules" / "installed.json"
    if not (shutil.which("node") and shutil.which("npm")):
        sys.exit("The load benchmarks need node and npm.")
    if not installed.exists() or installed.read_bytes() != wanted.read_bytes():
        CACHE.mkdir(parents=True, exist_ok=True)
        shutil.copy(wanted, CACHE)
        quiet = ["--no-package-lock", "--no-audit", "--no-fund", "--ignore-scripts", "--silent"]
        subprocess.run(["npm", "install", *quiet], cwd=CACHE, check=True)
        shutil.copy(wanted, installed)


def unpacked_release() -> Path:
    """Return a folder with the first release's source, for PYTHONPATH. It uses our libraries."""
    folder = CACHE / RELEASE
    if not folder.exists():
        archive = ["git", "archive", "--prefix=cardhall/", RELEASE]
        tar = subprocess.check_output(archive, cwd=PEERS.parents[1])
        folder.mkdir(parents=True)
        subprocess.run(["tar", "-x", "-C", folder], input=tar, check=True)
    return folder


@contextmanager
def seated(load: Load, wrapper: Sequence[object] = ()) -> Generator[SeatedServer]:
    """Start a server and seat all its players. A `wrapper` command replaces the interpreter."""
    port = free_port()
    server_core, driver_core = sorted(os.sched_getaffinity(0))[:2]
    program, *arguments = SERVERS.get(load.server) or serve_command(port)
    server_command = ["taskset", "-c", server_core, *(wrapper or [program]), *arguments]
    client = load.server if load.server in SERVERS else "cardhall"
    driver_command = ["taskset", "-c", driver_core, "node", PEERS / "driver.js", client]
    variables = {"NODE_ENV": "production", "NODE_PATH": str(CACHE / "node_modules")}
    if load.server == "release":
        variables["PYTHONPATH"] = str(unpacked_release())
    with scratch() as folder, open(Path(folder, "log"), "w") as log:
        options = {"cwd": folder, "env": environment(folder, PORT=str(port), **variables)}
        with running(server_command, stdout=log, **options) as server:
            wait_for_port(port, server)
            time.sleep(1)
            idle_kib = rss_kib(server)
            pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
            driver_command.append(json.dumps(load._asdict()))
            with running(driver_command, **pipes, **options) as driver:
                expect(driver, "seated")
                yield SeatedServer(server, driver, Path(folder), idle_kib)


def measure_once(load: Load) -> Figures:
    with seated(load) as (server, driver, _, idle_kib):
        seated_kib = rss_kib(server)
        print(file=driver.stdin, flush=True)
        expect(driver, "start")
        cpu_before = cpu_seconds(server)
        result = json.loads(expect(driver, "result"))
        cpu, playing_kib = cpu_seconds(server) - cpu_before, rss_kib(server)
    return {
        "cpu_us": 1e6 * cpu / result["moves"],
        "moves_a_second": result["moves"] / result["seconds"],
        "p50_ms": result["p50_ms"],
        "p99_ms": result["p99_ms"],
        "idle_mib": idle_kib / 1024,
        "seated_kib": (seated_kib - idle_kib) / (4 * load.tables),
        "playing_kib": (playing_kib - idle_kib) / (4 * load.tables),
    }


def measure(loads: dict[str, Load], runs: int) -> dict[str, Figures]:
    """Return medians over fresh servers. The loads alternate, so noise affects them all alike."""
    install_peers()
    rounds = [{name: measure_once(load) for name, load in loads.items()} for _ in range(runs)]
    return {
        name: {key: median(figures[name][key] for figures in rounds) for key in rounds[0][name]}
        for name in loads
    }
