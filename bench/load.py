"""Tables of four playing Quick Match against a server on one core, driven from another."""

import json
import os
import resource
import shutil
import subprocess
import sys
import time
from pathlib import Path
from statistics import median

from processes import (
    CACHE,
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
WARM_UP = 2
Figures = dict[str, float]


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
    """A folder for PYTHONPATH, where it comes before the checkout. The libraries are today's."""
    folder = CACHE / RELEASE
    if not folder.exists():
        archive = ["git", "archive", "--prefix=cardhall/", RELEASE]
        packed = subprocess.check_output(archive, cwd=PEERS.parents[1])
        folder.mkdir()
        subprocess.run(["tar", "-x", "-C", folder], input=packed, check=True)
    return folder


def measure_once(server_name: str, tables: int, seconds: float, pace: float) -> Figures:
    port = free_port()
    server_core, driver_core = sorted(os.sched_getaffinity(0))[:2]
    server_command = SERVERS.get(server_name) or serve_command(port)
    client = server_name if server_name in SERVERS else "cardhall"
    code = {"PYTHONPATH": str(unpacked_release())} if server_name == "release" else {}
    driver_command = ["node", PEERS / "driver.js", client, tables, WARM_UP, seconds, pace]
    with scratch() as folder, open(Path(folder, "log"), "w") as log:
        node = {"NODE_ENV": "production", "NODE_PATH": str(CACHE / "node_modules")}
        how = {"cwd": folder, "env": environment(folder, PORT=str(port), **node, **code)}
        with running(["taskset", "-c", server_core, *server_command], stdout=log, **how) as server:
            wait_for_port(port, server)
            time.sleep(1)
            idle = rss_kib(server)
            pinned = ["taskset", "-c", driver_core, *driver_command]
            with running(pinned, stdout=subprocess.PIPE, **how) as driver:
                expect(driver, "seated")
                seated = rss_kib(server)
                expect(driver, "start")
                before = cpu_seconds(server)
                result = json.loads(expect(driver, "result"))
                cpu, end = cpu_seconds(server) - before, rss_kib(server)
    return {
        "cpu_us": 1e6 * cpu / result["moves"],
        "moves_a_second": result["moves"] / result["seconds"],
        "p50_ms": result["p50_ms"],
        "p99_ms": result["p99_ms"],
        "idle_mib": idle / 1024,
        "seated_kib": (seated - idle) / (4 * tables),
        "playing_kib": (end - idle) / (4 * tables),
    }


def measure(loads: dict[str, tuple[str, int, float, float]], runs: int) -> dict[str, Figures]:
    """Medians over fresh servers. The loads take turns, so a slow spell falls on all alike."""
    install_peers()
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    rounds = [{name: measure_once(*load) for name, load in loads.items()} for _ in range(runs)]
    return {
        name: {key: median(each[name][key] for each in rounds) for key in rounds[0][name]}
        for name in loads
    }
