"""The keys of --json and the columns of the sheets, as one version of cardhall writes them."""

import csv
import json
import subprocess
from datetime import date
from typing import NamedTuple

from openpyxl import load_workbook
from public import halls
from public.releases import FIRST, HERE, frozen_text, python_of
from public.transcript import masked

from support.clients import seat_together
from support.programs import PATIENCE

ARENA_FLAGS = ["--jobs", 1, "--seed", 1, "--move-time", 30]
REPORT_ROWS = {
    "lesson": ["pupils", "hands", "answers", "tries"],
    "tournament": ["pupils", "answers"],
    "class": ["pupils", "lessons"],
    "list": ["lessons"],
}


class Outputs(NamedTuple):
    columns: dict[str, list[str]]  # by the name of the sheet
    keys: list[str]  # each as "path: type"


def released_outputs(commit):
    """Read outputs.txt, whose first line is the header of `history --csv`."""
    header, *lines = frozen_text(commit, "outputs.txt").splitlines()
    sheets = [("history", header), *(line.split(" = ") for line in lines if " = " in line)]
    columns = {name: header.split(",") for name, header in sheets}
    return Outputs(columns, [line for line in lines if " = " not in line])


def run_commands(programs, commands):
    """Run the command lines of a dict, and return what each printed under the same key."""
    lines = json.dumps([[*map(str, command)] for command in commands.values()])
    command = [python_of(programs), "-P", HERE / "run_commands.py", lines]
    done = subprocess.run(command, input=b"", capture_output=True, timeout=2 * PATIENCE)
    assert done.returncode == 0, done.stderr.decode()
    return dict(zip(commands, done.stdout.decode().split("\0")[:-1], strict=True))


def collect_outputs(programs, folder, commit):
    """Play some games, and return what `programs` writes for the commands that `commit` has."""
    played = halls.played(programs, folder / "played")
    hall = programs.serve("--data", folder / "rated")
    gus, hal = programs.client(hall, "Gus"), programs.client(hall, "Hal")
    halls.play_twenty_four(gus, hal)
    data = ["--data", folder / "played"]
    commands = {
        "history.json": ["history", *data, "--json"],
        "history.csv": ["history", *data, "--csv"],
        "replay(quick-match).json": ["replay", played["quick_match"], *data, "--json"],
        "replay(twenty-four).json": ["replay", played["twenty_four"], *data, "--json"],
        "leaderboard.json": ["leaderboard", "--data", folder / "rated", "--json"],
        "solve.json": ["solve", 3, 3, 8, 8, "--json"],
        "arena.json": [
            "arena",
            "quick-match",
            "easy",
            "easy",
            "--games",
            2,
            *ARENA_FLAGS,
            "--json",
        ],
    }
    (folder / "output").mkdir()
    if commit != FIRST:
        commands |= _game_commands(gus, folder)
        commands |= _report_commands(programs, hall, folder)
        commands |= _contest_commands(folder)
    texts = run_commands(programs, commands)
    for saved_game in sorted(folder.glob("saved/*-fault-*.json"))[:1]:
        texts |= run_commands(programs, {"replay(file).json": ["replay", saved_game, "--json"]})
    return _parse(texts, sorted((folder / "output").iterdir()))


def _game_commands(player, folder):
    """Abandon today's hands after a hint, and a game against a bot. Return commands for them."""
    player.ok("daily", date=str(date.today()))
    halls.draw(player)
    player.ok("hint", prompt=player.state["prompt"])
    halls.solve(player)
    player.ok("leave")
    (daily,) = player.ok("history", limit=1)["games"]
    seat_together([player], "twenty-four", start=False)
    player.ok("add_bot", level="easy"), player.ok("start"), player.ok("leave")
    data = ["--data", folder / "rated"]
    return {
        "history(abandoned).json": ["history", *data, "--json"],
        "history(file)": ["history", *data, "--output", folder / "output/history(file).csv"],
        "history(xlsx)": ["history", *data, "--output", folder / "output/history.xlsx"],
        "replay(daily).json": ["replay", daily["id"], *data, "--json"],
        "solve(all).json": ["solve", "Q", 6, 4, 4, "--all", "--json"],
        "solve(impossible).json": ["solve", 1, 1, 1, 1, "--json"],
    }


def _report_commands(programs, hall, folder):
    """Hold a lesson and a tournament, and return a command for each form of their reports."""
    host = halls.connect_host(programs, hall, folder / "rated")
    reports = {
        "lesson": [halls.hold_lesson(programs, hall, host)],
        "tournament": [halls.hold_tournament(programs, hall, host)],
        "class": ["--class", "5b"],
        "list": ["--list"],
    }
    commands = {}
    for kind, arguments in reports.items():
        name, command = f"report({kind})", ["report", *arguments, "--data", folder / "rated"]
        commands[f"{name}.json"] = [*command, "--json"]
        commands[f"{name}.csv"] = [*command, "--csv"]
        commands[f"{name} xlsx"] = [*command, "--output", folder / f"output/{name}.xlsx"]
        for rows in REPORT_ROWS[kind]:
            commands[f"{name} --rows {rows}.csv"] = [*command, "--csv", "--rows", rows]
    return commands


def _contest_commands(folder):
    """Return commands for a contest in which one entry crashes and one cannot be loaded."""
    (folder / "crashes.py").write_text("def choose(view, legal):\n    raise ValueError\n")
    (folder / "broken.py").write_text("raise ValueError\n")
    arena = ["arena", "quick-match", "Ada=easy", "Bob=normal", *ARENA_FLAGS]
    entries = [f"Cy={folder / 'crashes.py'}", f"Di={folder / 'broken.py'}"]
    contest = [*arena, *entries, "--seats", 2, "--games", 12, "--keep-going", "--json"]
    return {
        "arena(contest).json": [
            *contest,
            "--save",
            folder / "saved",
            "--output",
            folder / "output/arena(contest).csv",
        ],
        "arena(file)": [*arena, "--games", 2, "--output", folder / "output/arena(file).json"],
        "arena(xlsx)": [*arena, "--games", 2, "--output", folder / "output/arena.xlsx"],
    }


def _parse(texts, files):
    """Read each printed text and each written file by the ending of its name."""
    headers, keys = {}, set()
    for file in files:
        if file.suffix == ".xlsx":
            for sheet in load_workbook(file):
                headers[f"{file.name} {sheet.title}"] = next(sheet.values)
        else:
            texts[file.name] = file.read_text("utf-8")
    for name, text in texts.items():
        if name.endswith(".json"):
            keys.update(_keys(name.removesuffix(".json"), json.loads(text)))
        elif name.endswith(".csv"):
            headers[name.removesuffix(".csv")] = next(
                csv.reader(text.lstrip("\ufeff").splitlines())
            )
    columns = {name: [*map(masked, header)] for name, header in sorted(headers.items())}
    return Outputs(columns, sorted(keys))


def _keys(path, value):
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from _keys(f"{path}.{key}", inner)
    elif isinstance(value, list):
        for inner in value:
            yield from _keys(f"{path}[]", inner)
    else:
        yield f"{path}: {type(value).__name__}"
