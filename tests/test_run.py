"""`run.py` repairs its own .venv, and names the real cause when it cannot install."""

import os
import runpy
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
posix = pytest.mark.skipif(os.name == "nt", reason="a venv is laid out differently here")


def remove_python(venv):
    for link in venv.glob("bin/python*"):
        link.unlink()
        link.symlink_to("/nowhere/python3")


def upgrade_python(venv):
    """A later Python looks for its libraries in a folder of another name."""
    (libraries,) = venv.glob("lib/python3*")
    libraries.rename(venv / "lib/python3.1")


@pytest.fixture
def run(tmp_path):
    return runpy.run_path(shutil.copy(ROOT / "run.py", tmp_path))


@posix
@pytest.mark.parametrize("damage", [remove_python, upgrade_python])
@pytest.mark.parametrize("repair", [False, pytest.param(True, marks=pytest.mark.long)])
def test_a_venv_without_its_python_is_noticed_and_made_again(run, tmp_path, damage, repair):
    venv = tmp_path / ".venv"
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", venv], check=True)
    next(venv.glob("lib/*/site-packages")).joinpath("msgpack.py").touch()
    (venv / "installed").write_text("stamp")
    assert run["is_set_up"](["stamp"])
    damage(venv)
    assert not run["is_set_up"](["stamp"])
    if repair:
        run["make_venv"]()
        assert run["succeeds"]([run["PYTHON"], "-c", "import pip"])


@pytest.mark.parametrize(
    ("output", "advised"),
    [
        ("ERROR: No matching distribution found for uvloop>=0.21", "uvloop has no ready-made"),
        ("ERROR: Failed building wheel for msgspec", "msgspec has no ready-made"),
        ("ERROR: Failed to build 'cryptography' when installing", "cryptography has no"),
        (
            "WARNING: Retrying (Retry(total=0)) after connection broken\n"
            "ERROR: No matching distribution found for setuptools>=77",
            "connection",
        ),
        ("OSError: [Errno 28] No space left on device", "disk is full"),
        ("Something new", "above"),
    ],
)
def test_a_failed_install_is_blamed_on_its_cause(run, output, advised):
    assert advised in run["explain_pip_failure"](output)


@posix
@pytest.mark.long
def test_a_fresh_clone_runs_and_runs_again_after_its_python_has_gone(tmp_path):
    subprocess.run(["git", "clone", "-q", ROOT, tmp_path / "clone"], check=True)
    solve = [sys.executable, tmp_path / "clone/run.py", "solve", "3", "3", "8", "8"]
    assert subprocess.check_output(solve, text=True) == "8 / (3 - 8 / 3)\n"
    remove_python(tmp_path / "clone/.venv")
    assert subprocess.check_output(solve, text=True) == "8 / (3 - 8 / 3)\n"
