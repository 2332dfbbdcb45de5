"""Starting cardhall: what it loads, `solve`, and installing it outside the checkout."""

import json
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
HEAVY = {"asyncio", "socket", "ssl", "sqlite3", "prompt_toolkit", "zeroconf", "asyncssh", "uvloop"}


@pytest.mark.parametrize("command", ["--help", "solve 3 3 8 8", "arena --help"])
def test_small_commands_import_no_network_or_screen(programs, command):
    run = programs.run(*command.split(), env={**os.environ, "PYTHONPROFILEIMPORTTIME": "1"})
    loaded = {line.rpartition("|")[2].strip() for line in run.stderr.splitlines()}
    assert run.returncode == 0
    assert "click" in loaded
    assert not loaded & HEAVY


def test_solve_reads_cards_as_people_type_them(programs):
    found = json.loads(programs.run("solve", "q,", "６", "4h 4♠", "--all", "--json").stdout)
    assert found["values"] == [12, 6, 4, 4]
    assert programs.run("solve", 12, 6, 4, 4, "--all").stdout.splitlines() == found["solutions"]
    assert programs.run("solve", 12, 6, 4, 4).stdout.splitlines() == found["solutions"][:1]
    assert programs.run("solve", "A", 1, 1, 1).stdout == "1 1 1 1 cannot make 24.\n"


@pytest.mark.long
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_installed_outside_the_checkout_it_runs_the_demo(tmp_path, source):
    def run(*command):
        return subprocess.run(command, check=True, cwd=tmp_path, capture_output=True, text=True)

    run("git", "clone", ROOT, "clone")
    run(sys.executable, "-m", "venv", "env")
    scripts = tmp_path / "env" / ("Scripts" if os.name == "nt" else "bin")
    pip = [scripts / "python", "-m", "pip"]
    if source == "wheel":
        run(*pip, "wheel", "--no-deps", "./clone")
        (wheel,) = tmp_path.glob("*.whl")
        assert "cardhall/engine/quick_match/weights/2.json" in zipfile.ZipFile(wheel).namelist()
        run(*pip, "install", wheel)
    else:
        run(*pip, "install", f"git+{(tmp_path / 'clone').as_uri()}")
    shutil.rmtree(tmp_path / "clone", ignore_errors=True)
    files = run(*pip, "show", "--files", "cardhall").stdout.partition("Files:")[2].split()
    tops = {Path(file).parts[0] for file in files if ".dist-info" not in file}
    assert tops == {"cardhall", ".."}  # and the script
    assert run(scripts / "cardhall", "demo").stdout.count("Game over") == 2
