"""The folder in which cardhall keeps its data, and finds plug-ins."""

import os
import sys
from contextlib import suppress
from pathlib import Path


def home() -> Path:
    if chosen := os.environ.get("CARDHALL_HOME"):
        return Path(chosen).expanduser()
    from platformdirs import user_data_path

    folder = user_data_path("cardhall", appauthor=False)
    if sys.platform == "win32":
        # Windows gives Python from the Microsoft Store a private copy of this folder, which other
        # programs find only by its real path. That path is known once the folder exists.
        with suppress(OSError):
            folder.mkdir(parents=True, exist_ok=True)
            return folder.resolve()
    return folder
