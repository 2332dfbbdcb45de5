"""Run the benchmarks, and print each figure beside its target. See docs/benchmarks.md."""

import argparse
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import median
from typing import NamedTuple

import arena
import comeback
import holds
import keys
import lesson_load
import load
import long_life
import neighbours as beside
import solver
import start_up
import strength as matches
import term
import thinking
from chart import write_chart
from crowds.loads import LOADS
from instructions import count as count_instructions
from load import Load


class Line(NamedTuple):
    what: str
    figure: float
    at_most: float | None = None
    at_least: float | None = None

    def __str__(self) -> str:
        line = f"  {self.what:76}{self.figure:10,.2f}"
        if self.at_most is not None:
            return f"{line}   at most {self.at_most:g}: {_verdict(self.figure <= self.at_most)}"
        if self.at_least is not None:
            return f"{line}   at least {self.at_least:g}: {_verdict(self.figure >= self.at_least)}"
        return line


def _verdict(met: bool) -> str:
    return "met" if met else "MISSED"


def side_by_side(figures: dict[str, load.Figures]) -> Iterator[str]:
    yield f"  {'':17}" + "".join(f"{key:>15}" for key in next(iter(figures.values())))
    for name, row in figures.items():
        yield f"  {name:17}" + "".join(f"{figure:15,.1f}" for figure in row.values())


def peers(arguments: argparse.Namespace) -> Iterator[object]:
    """CPU and memory beside other servers and through each door, at 100 busy tables"""
    loads = {name: Load(name) for name in (*load.SERVERS, "release")}
    loads |= {door: Load("cardhall", doors=(door,)) for door in ("plain", "websocket", "tls")}
    loads["1,000 tables"] = Load("cardhall", 1000, 30)
    figures = load.measure(loads, arguments.runs)
    cpu = {name: row["cpu_us"] for name, row in figures.items()}
    yield from side_by_side(figures)
    yield Line("CPU a move by plain frames, times the floor's", cpu["plain"] / cpu["floor"], 1.25)
    yield Line("times the first release's", cpu["plain"] / cpu["release"], at_most=1.1)
    yield Line("by WebSocket, times Colyseus's", cpu["websocket"] / cpu["colyseus"], at_most=1)
    yield Line("by TLS, times Colyseus's", cpu["tls"] / cpu["colyseus"], at_most=1)
    yield Line("at 1,000 tables, times that at 100", cpu["1,000 tables"] / cpu["plain"], 1.5)
    if arguments.chart:
        write_chart(arguments.chart, figures)


def scale(arguments: argparse.Namespace) -> Iterator[object]:
    """10,000 players with heartbeats, half by WebSocket, each table making a move a second"""
    crowd = Load("cardhall", 2500, 30, pace=1, doors=("plain", "websocket"), heartbeat=True)
    figures = load.measure({"cardhall": crowd, "floor": Load("floor", 2500, 30, 1)}, arguments.runs)
    yield from side_by_side(figures)
    yield Line("a move's round trip, 99th percentile, ms", figures["cardhall"]["p99_ms"], 20)
    yield Line("memory a player, in play, KiB", figures["cardhall"]["playing_kib"], at_most=15)


def restart(arguments: argparse.Namespace) -> Iterator[object]:
    """1,000 clients by TLS, whose hall is killed and opened again"""
    seconds = [comeback.measure() for _ in range(arguments.runs)]
    yield Line(f"until all are back, s: median {median(seconds):.1f}, worst", max(seconds), 10)


def lesson(_: argparse.Namespace) -> Iterator[object]:
    """A class that answers at once, with both boards open"""
    figures = {name: lesson_load.measure(*each) for name, each in lesson_load.LOADS.items()}
    yield from side_by_side(figures)
    for name in ("200", "200, one instant"):
        yield Line(f"{name}: a move's 99th percentile, ms", figures[name]["p99_ms"], at_most=25)
    growth = figures["200"]["kib_a_pupil"] / figures["50"]["kib_a_pupil"]
    yield Line("traffic a pupil in a class of 200, times that in one of 50", growth, at_most=1.1)


def instructions(_: argparse.Namespace) -> Iterator[object]:
    """Instructions a move outside the kernel, which no noise changes"""
    for server in ("floor", "release", "cardhall"):
        yield Line(f"{server}, thousands", count_instructions(server) / 1000)


def neighbours(arguments: argparse.Namespace) -> Iterator[object]:
    """A quiet table beside a guest who does their worst"""
    figures = {name: beside.measure(name) for name in arguments.load or LOADS}
    yield from side_by_side(figures)
    for what, key, most in (
        ("a move's median, ms", "p50_ms", 5),
        ("its 99th percentile, ms", "p99_ms", 25),
        ("memory grown in the load's second half, MiB", "grown_mib", 5),
    ):
        worst = max(figures, key=lambda name: figures[name][key])
        yield Line(f"{what}; the worst is {worst}", figures[worst][key], most)


def experts(arguments: argparse.Namespace) -> Iterator[object]:
    """`expert` in the games of the kit: the median of the runs, with their range"""

    def line(what: str, figures: Sequence[float], at_most: float | None = None) -> Line:
        return Line(f"{what} ({min(figures):.2f} to {max(figures):.2f})", median(figures), at_most)

    for game in thinking.KIT_GAMES:
        times = [thinking.expert_seconds(game, run) for run in range(arguments.runs)]
        yield line(f"{game.name}: the median move, s", [*map(median, times)])
        slowest = [*map(max, times)]
        yield Line(f"the slowest of all (a run's: from {min(slowest):.2f})", max(slowest), 1)
    runs = [thinking.beside_experts() for _ in range(arguments.runs)]
    for what, key, most in (
        ("a quiet table alone, 99th percentile, ms", "alone_p99_ms", None),
        ("beside 20 tables of Hearts experts", "beside_p99_ms", 25),
        ("their workers together, MiB", "workers_mib", 200),
        ("moves a second at those tables together", "moves_a_second", None),
    ):
        yield line(what, [run[key] for run in runs], most)


def life(_: argparse.Namespace) -> Iterator[object]:
    """A million games and a thousand lessons, against a thousand games and one lesson"""
    figures = long_life.measure()
    yield Line("size of the million, MiB", figures.pop("MiB")["million"])
    for name, seconds in figures.items():
        few, many = seconds["thousand"], seconds["million"]
        yield Line(f"{name}: {many:.3f} s over {few:.3f} s", many / few, at_most=2)


def progress(arguments: argparse.Namespace) -> Iterator[object]:
    """The progress of 200 pupils, and a quiet table's moves while the host asks for it"""
    figures = {f"{count} lessons": term.measure(count, arguments.runs) for count in term.LESSONS}
    yield from side_by_side(figures)
    few, usual, many = figures.values()
    for key, way in (("folder_ms", "from the folder"), ("page_ms", "by the page's request")):
        yield Line(f"100 lessons {way}, s", usual[key] / 1000, at_most=2)
        yield Line("times as long as 10 lessons", usual[key] / few[key], at_most=10)
        yield Line("1,000 lessons, times as long as 100", many[key] / usual[key], at_most=10)
    yield Line("a move beside 100 lessons, 99th percentile, ms", usual["move_p99_ms"], at_most=25)


def upgrade(_: argparse.Namespace) -> Iterator[object]:
    """Upgrading a million games of format 1"""
    seconds = long_life.measure_upgrade()
    yield Line("the upgrade, with the copy that it keeps, s", seconds["upgrade"])
    yield Line("times a plain copy of the file", seconds["upgrade"] / seconds["copy"])


def screen(_: argparse.Namespace) -> Iterator[object]:
    """What a key costs the client, beside a bare text area of prompt_toolkit"""
    for size, ms in keys.measure().items():
        what = f"at {size}: {ms['cardhall']:.2f} ms over {ms['bare']:.2f} ms"
        yield Line(what, ms["cardhall"] / ms["bare"], at_most=1.5)


def page(_: argparse.Namespace) -> Iterator[object]:
    """The page in Chromium, with the processor slowed four times"""
    from page import measure  # it needs the tests' libraries

    figures = measure()
    yield Line("until the name can be typed, ms", figures["name_ms"], at_most=1000)
    what = f"a tap shows, ms: median {figures['tap_ms']:.0f}, a visit's slowest"
    yield Line(what, figures["slowest_tap_ms"], at_most=100)
    yield Line("a first visit with one game, KB", figures["one_game_kb"], at_most=60)
    yield Line("a first visit with Hearts, KB", figures["hearts_kb"], at_most=60)
    yield Line("with both games, KB", figures["both_games_kb"])


def start(_: argparse.Namespace) -> Iterator[object]:
    """Starting and idling"""
    figures = start_up.measure()
    yield Line("network or screen libraries under --help and solve", figures["heavy_imports"], 0)
    for name in start_up.SCREENS:
        seconds, base = figures[name], figures["import"]
        what = f"{name} drawn: {seconds:.3f} s over {base:.3f} s for prompt_toolkit"
        yield Line(what, seconds / base, at_most=2)
    yield Line("idle hall, % of a core", figures["idle_hall"], at_most=1)
    yield Line("idle client, % of a core", figures["idle_client"], at_most=1)


def engine(_: argparse.Namespace) -> Iterator[object]:
    """The solver, the bots and the arena"""
    seconds = solver.measure()
    yield Line("a plain search over all hands, s", plain := seconds["plain"])
    yield Line("deciding all hands, times as fast", plain / seconds["decide"], at_least=50)
    yield Line("listing all solutions, times as fast", plain / seconds["list"], at_least=3)
    for name, times in holds.measure().items():
        over = f"{sum(time > 5 for time in times)} of {len(times):,} over 5"
        yield Line(f"{name}, ms: median {median(times):.2f}, {over}, worst", max(times), at_most=5)
    today, release = arena.measure()
    yield Line("arena, games a second on a core", today, at_least=5000)
    yield Line(f"times the first release's {release:,.0f}", today / release)


def strength(_: argparse.Namespace) -> Iterator[object]:
    """The kit's bots against each other and OpenSpiel's, with the low end of each 95% interval"""
    for match in matches.MATCHES:
        text, low, even = matches.describe(match)
        yield Line(text, low, at_least=even)


USUAL = (
    peers,
    scale,
    restart,
    lesson,
    neighbours,
    experts,
    life,
    progress,
    upgrade,
    start,
    screen,
    page,
    engine,
)
PARTS = {part.__name__: part for part in (*USUAL, instructions, strength)}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python run.py bench", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"of {', '.join(PARTS)}")
    parser.add_argument("--runs", type=int, default=5, help="of each load, for a median (5)")
    parser.add_argument("--load", action="append", choices=LOADS, help="of neighbours (all)")
    parser.add_argument("--chart", type=Path, metavar="FILE", help="draw the peers as SVG")
    arguments = parser.parse_args()
    if unknown := [name for name in arguments.parts if name not in PARTS]:
        parser.error(f"there is no part {unknown[0]!r}: choose from {', '.join(PARTS)}")
    for name in arguments.parts or [part.__name__ for part in USUAL]:
        print(PARTS[name].__doc__, flush=True)
        for line in PARTS[name](arguments):
            print(line, flush=True)


if __name__ == "__main__":
    main()
