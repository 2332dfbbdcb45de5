"""A folder of the first format, and a disk that can really be filled."""

import shutil
import subprocess
from pathlib import Path

import pytest


@pytest.fixture
def old_folder(tmp_path):
    folder = tmp_path / "old"
    folder.mkdir()
    shutil.copy(Path(__file__).parents[1] / "formats/1.db", folder / "cardhall.db")
    return folder


@pytest.fixture
def small_disk(tmp_path):
    """Makes an empty folder on a disk of so many KiB."""
    folder = tmp_path / "disk"

    def mount(kib):
        folder.mkdir()
        command = ["mount", "-t", "tmpfs", "-o", f"size={kib}k", "tmpfs", folder]
        if not shutil.which("mount") or subprocess.run(command, capture_output=True).returncode:
            pytest.skip("no small disk can be mounted here")
        return folder

    yield mount
    if folder.is_mount():
        subprocess.run(["umount", "--lazy", folder], check=True)
