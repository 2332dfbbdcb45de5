"""OpenSpiel, an independent referee. It is fetched on first use, and kept out of `.venv`."""

import subprocess
import sys
from importlib import import_module, invalidate_caches
from importlib.util import find_spec

from filelock import FileLock
from platformdirs import user_cache_path

REQUIREMENT = "open-spiel==2.0.2"


def import_pyspiel():
    """Return its module `pyspiel`, or raise `ImportError` if it cannot be installed here."""
    if not find_spec("pyspiel"):
        name = f"{REQUIREMENT}-{sys.implementation.cache_tag}"
        folder = user_cache_path("cardhall-tests", ensure_exists=True) / name
        with FileLock(f"{folder}.lock"):
            if not folder.exists():
                _install(folder)
        sys.path.append(str(folder))
        invalidate_caches()
    return import_module("pyspiel")


def _install(folder):
    # Its own libraries are only for its algorithms in Python.
    flags = ["--quiet", "--no-deps", "--only-binary=:all:", "--target", folder]
    pip = subprocess.run(
        [sys.executable, "-m", "pip", "install", *flags, REQUIREMENT],
        capture_output=True,
        text=True,
    )
    if pip.returncode:
        raise ImportError(f"pip could not install {REQUIREMENT}: {pip.stderr.strip()[-200:]}")
