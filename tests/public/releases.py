"""The releases: their frozen files, and fixtures that install them beside today's cardhall."""

import subprocess
import sys
import venv
from contextlib import closing
from pathlib import Path
from shutil import unpack_archive, which
from types import SimpleNamespace

import pytest
from filelock import FileLock

from support.programs import PATIENCE, Program, Programs

FIRST, SECOND = RELEASES = ("967758c", "4f8ad4e")
HERE = Path(__file__).parent
ROOT = HERE.parents[1]
LIBRARY_PLAYER = HERE / "library_player.py"
LIBRARY_TEACHER = HERE / "library_teacher.py"

each_release = pytest.mark.parametrize("commit", RELEASES)


def frozen_file(commit, name):
    return HERE / "released" / commit / name


def frozen_text(commit, name):
    return frozen_file(commit, name).read_text("utf-8")


class ReleasedPrograms(Programs):
    """Starts a release's commands. `source` is its tree, and `python` has it installed."""

    def __init__(self, commit, folder):
        super().__init__()
        self.commit, self.source, self.python = commit, folder / "source", _python_in(folder)
        self._cardhall = [self.python, "-P", "-m", "cardhall.cli"]

    def start(self, *arguments, **options):
        return self.keep(Program([*self._cardhall, *arguments], **options))

    def run(self, *arguments, input="", **options):
        command = [*self._cardhall, *map(str, arguments)]
        return subprocess.run(
            command, input=input, capture_output=True, encoding="utf-8", timeout=PATIENCE, **options
        )


def python_of(programs):
    return programs.python if isinstance(programs, ReleasedPrograms) else sys.executable


@pytest.fixture
def release(commit, tmp_path_factory, worker_id, home):
    """Like `programs`, for the release that the test's `commit` parameter names.

    Each release is installed once a run, which takes a while, so mark the test `long`.
    """
    base = tmp_path_factory.getbasetemp()
    folder = (base if worker_id == "master" else base.parent) / f"release-{commit}"
    with FileLock(folder.with_suffix(".lock")):
        if not (folder / "installed").exists():
            _install(commit, folder)
    with closing(ReleasedPrograms(commit, folder)) as started:
        yield started


@pytest.fixture(params=["old clients", "old hall"])
def mixed(request, programs, release):
    """One version's programs for the hall (`server`), and the other's for its guests (`guests`)."""
    if request.param == "old hall":
        return SimpleNamespace(server=release, guests=programs)
    return SimpleNamespace(server=programs, guests=release)


def _install(commit, folder):
    git = ["git", "-C", ROOT]
    if not which("git") or subprocess.call([*git, "cat-file", "-e", f"{commit}^{{commit}}"]):
        pytest.skip(f"this checkout lacks the released commit {commit}")
    folder.mkdir(exist_ok=True)
    subprocess.check_call([*git, "archive", "--output", folder / "source.zip", commit])
    unpack_archive(folder / "source.zip", folder / "source")
    venv.create(folder / "venv", with_pip=True, clear=True)
    subprocess.check_call([_python_in(folder), "-m", "pip", "install", "-q", folder / "source"])
    (folder / "installed").touch()


def _python_in(folder):
    return folder / "venv" / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
