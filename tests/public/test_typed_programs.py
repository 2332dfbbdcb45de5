"""Programs that were annotated with a release's types still pass pyright, and still run."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from public.releases import LIBRARY_PLAYER, LIBRARY_TEACHER, ROOT

from support.programs import Program

EXAMPLE = ROOT / "examples/strategy.py"


@pytest.mark.long
def test_they_pass_pyright(tmp_path):
    # pyright cannot follow an editable install, so it gets the package as a wheel lays it out.
    for layer in ROOT.glob("*/__init__.py"):
        shutil.copytree(layer.parent, tmp_path / "cardhall" / layer.parent.name)
    files = [
        Path(shutil.copy(file, tmp_path)).name
        for file in (LIBRARY_PLAYER, LIBRARY_TEACHER, EXAMPLE)
    ]
    settings = {"include": files, "typeCheckingMode": "strict"}
    (tmp_path / "pyrightconfig.json").write_text(json.dumps(settings))
    command = [sys.executable, "-m", "pyright", "--outputjson", "--pythonpath", sys.executable]
    report = json.loads(subprocess.run(command, cwd=tmp_path, capture_output=True).stdout)
    assert report["generalDiagnostics"] == []
    assert report["summary"]["filesAnalyzed"] == len(files)


@pytest.mark.parametrize("game", ["quick-match", "twenty-four"])
def test_they_play_in_the_arena(programs, game):
    strategies = f"{EXAMPLE}:{game.replace('-', '_')}", LIBRARY_PLAYER
    flags = ["--games", 2, "--jobs", 1, "--seed", 1, "--move-time", 30, "--json"]
    played = programs.run("arena", game, *strategies, *flags)
    assert [player["faults"] for player in json.loads(played.stdout)["players"]] == [0, 0]


def test_they_call_every_method_of_the_library(programs, home):
    hall = programs.serve()
    player = programs.keep(
        Program([sys.executable, "-P", LIBRARY_PLAYER, hall.address, "twenty-four"])
    )
    assert (player.finish(), player.output) == (0, "Deal checked.\n" * 2)
    key_file = home / "hall/host_key"
    teacher = programs.keep(
        Program([sys.executable, "-P", LIBRARY_TEACHER, hall.address, key_file])
    )
    assert (teacher.finish(), teacher.output) == (0, "Pia solved 1 with 1 hint.\n")
