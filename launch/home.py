"""The folders in which cardhall keeps its data, and small values that it saves between runs."""

import json
import os
from contextlib import suppress
from pathlib import Path
from typing import Any

from ..engine.home import home as home


def hall_folder() -> Path:
    return home() / "hall"


def keys_folder() -> Path:
    return home() / "keys"


def record_folders() -> list[Path]:
    """Return the folders that can hold games: the hall's, and those of `cardhall play`."""
    return [hall_folder(), *sorted(home().glob("play*"))]


def load_value(name: str) -> Any:
    """Return what `save_value` has saved, or None if it is missing or unreadable."""
    with suppress(OSError, ValueError, RecursionError):
        return json.loads((home() / f"{name}.json").read_bytes())
    return None


def save_value(name: str, value: Any) -> None:
    """Save a convenience, such as the last name used. Errors such as a full disk are ignored."""
    with suppress(OSError):
        home().mkdir(parents=True, exist_ok=True)
        temporary = home() / f"{name}.{os.getpid()}"
        temporary.write_text(json.dumps(value), "utf-8")
        temporary.replace(home() / f"{name}.json")
