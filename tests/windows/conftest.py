"""The tests here run cardhall on Windows' own CPython, under Wine."""

import platform
import shutil
from contextlib import closing

import pytest
from filelock import FileLock

from support.wine import PATIENCE, WindowsPrograms, Wine, cache_folder


@pytest.fixture(scope="session")
def wine(tmp_path_factory):
    if (platform.system(), platform.machine()) != ("Linux", "x86_64"):
        pytest.skip("Windows' Python is run only on Linux on x86-64")
    for program in ("wine", "wineserver", "micromamba"):
        if not shutil.which(program):
            pytest.skip(f"{program} is not installed")
    with closing(Wine(tmp_path_factory.mktemp("windows"))) as machine:
        with FileLock(cache_folder() / "lock"):
            machine.download()
        machine.start()
        yield machine


@pytest.fixture
def windows(wine, tmp_path, monkeypatch):
    """As `programs`, which stays for the guests on Linux."""
    for module in ("programs", "terminal"):
        monkeypatch.setattr(f"support.{module}.PATIENCE", PATIENCE)
    with closing(WindowsPrograms(wine, tmp_path)) as started:
        yield started
