"""Where things are kept on this computer."""

import json
import os
from contextlib import suppress
from pathlib import Path
from typing import Any


def home() -> Path:
    if chosen := os.environ.get("CARDHALL_HOME"):
        return Path(chosen).expanduser()
    from platformdirs import user_data_path

    return user_data_path("cardhall", appauthor=False)


def hall_folder() -> Path:
    return home() / "hall"


def keys_folder() -> Path:
    return home() / "keys"


def record_folders() -> list[Path]:
    """The hall's folder, and those of `cardhall play`."""
    return [hall_folder(), *sorted(home().glob("play*"))]


def recall(what: str) -> Any:
    """Something small that `remember` has kept, or None."""
    with suppress(OSError, ValueError, RecursionError):
        return json.loads((home() / f"{what}.json").read_bytes())
    return None


def remember(what: str, value: Any) -> None:
    """Only for conveniences, which may as well be lost on a full disk."""
    with suppress(OSError):
        home().mkdir(parents=True, exist_ok=True)
        fresh = home() / f"{what}.{os.getpid()}"
        fresh.write_text(json.dumps(value), "utf-8")
        fresh.replace(home() / f"{what}.json")
