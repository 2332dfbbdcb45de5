"""The file that holds the host's key. Whoever can read it can be the hall's host."""

import os
import secrets
import tempfile
from pathlib import Path

from ...language import tr
from ..storage.database import StorageError, cannot_store

FILE = "host_key"


def read(folder: Path) -> str | None:
    path = folder / FILE
    try:
        return path.read_text("utf-8-sig", errors="replace").strip() or None
    except FileNotFoundError:
        return None
    except OSError as error:
        sentence = tr("{path} cannot be read ({why}).", path=path, why=error.strerror)
        raise StorageError(sentence) from None


def ensure(folder: Path) -> str:
    return read(folder) or replace(folder)


def replace(folder: Path) -> str:
    """A hall that is running notices by itself."""
    key = secrets.token_hex(16)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        # It is made for its owner alone, and nobody ever reads half a key.
        descriptor, name = tempfile.mkstemp(prefix=f"{FILE}.", dir=folder)
        try:
            with os.fdopen(descriptor, "w") as file:
                file.write(f"{key}\n")
            Path(name).replace(folder / FILE)
        finally:
            Path(name).unlink(missing_ok=True)
    except OSError as error:
        raise cannot_store(folder, error) from None
    return key
