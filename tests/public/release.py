"""The release, installed beside today's cardhall. A conftest.py imports its fixture from here."""

import subprocess
import sys
import venv
from contextlib import closing
from pathlib import Path
from shutil import unpack_archive, which

import pytest
from filelock import FileLock

from support.programs import PATIENCE, Program, Programs

COMMIT = "967758c"
ROOT = Path(__file__).parents[2]


class ReleasedPrograms(Programs):
    """Starts the release's commands. `source` is its tree, and `python` has it installed."""

    def __init__(self, folder):
        super().__init__()
        self.source, self.python = folder / "source", _python_in(folder)
        self._cardhall = [self.python, "-P", "-m", "cardhall.cli"]

    def start(self, *arguments, **how):
        return self.keep(Program([*self._cardhall, *arguments], **how))

    def run(self, *arguments, input="", **how):
        command = [*self._cardhall, *map(str, arguments)]
        return subprocess.run(
            command, input=input, capture_output=True, encoding="utf-8", timeout=PATIENCE, **how
        )


@pytest.fixture
def release(tmp_path_factory, worker_id, home):
    """Like `programs`, for the release. It is installed once a run, so mark the test `long`."""
    own = tmp_path_factory.getbasetemp()
    folder = (own if worker_id == "master" else own.parent) / "release"
    with FileLock(folder.with_suffix(".lock")):
        if not (folder / "installed").exists():
            _install(folder)
    with closing(ReleasedPrograms(folder)) as started:
        yield started


def _install(folder):
    git = ["git", "-C", ROOT]
    if not which("git") or subprocess.call([*git, "cat-file", "-e", f"{COMMIT}^{{commit}}"]):
        pytest.skip(f"this checkout has no commit {COMMIT}, which is the release")
    folder.mkdir(exist_ok=True)
    subprocess.check_call([*git, "archive", "--output", folder / "source.zip", COMMIT])
    unpack_archive(folder / "source.zip", folder / "source")
    venv.create(folder / "venv", with_pip=True, clear=True)
    subprocess.check_call([_python_in(folder), "-m", "pip", "install", "-q", folder / "source"])
    (folder / "installed").touch()


def _python_in(folder):
    return folder / "venv" / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
