"""Programs that were annotated with the release's types still pass pyright, and still run."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from support.programs import Program

PLAYER = Path(__file__).with_name("library_player.py")
ROOT = Path(__file__).parents[2]
EXAMPLE = ROOT / "examples/strategy.py"


@pytest.mark.long
def test_they_pass_pyright(tmp_path):
    # pyright cannot follow an editable install, so it gets the package as a wheel lays it out.
    for layer in ROOT.glob("*/__init__.py"):
        shutil.copytree(layer.parent, tmp_path / "cardhall" / layer.parent.name)
    files = [Path(shutil.copy(file, tmp_path)).name for file in (PLAYER, EXAMPLE)]
    settings = {"include": files, "typeCheckingMode": "strict"}
    (tmp_path / "pyrightconfig.json").write_text(json.dumps(settings))
    command = [sys.executable, "-m", "pyright", "--outputjson", "--pythonpath", sys.executable]
    report = json.loads(subprocess.run(command, cwd=tmp_path, capture_output=True).stdout)
    assert report["generalDiagnostics"] == []
    assert report["summary"]["filesAnalyzed"] == len(files)


@pytest.mark.parametrize("game", ["quick-match", "twenty-four"])
def test_they_play_in_the_arena(programs, game):
    strategies = f"{EXAMPLE}:{game.replace('-', '_')}", PLAYER
    flags = ["--games", 2, "--jobs", 1, "--seed", 1, "--move-time", 30, "--json"]
    played = programs.run("arena", game, *strategies, *flags)
    assert [player["faults"] for player in json.loads(played.stdout)["players"]] == [0, 0]


def test_a_program_calls_every_method_of_the_library(programs):
    hall = programs.serve()
    player = programs.keep(Program([sys.executable, "-P", PLAYER, hall.address, "twenty-four"]))
    assert (player.finish(), player.output) == (0, "Deal checked.\n" * 2)
