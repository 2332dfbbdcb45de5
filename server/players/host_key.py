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
        message = tr("{path} cannot be read ({why}).", path=path, why=error.strerror)
        raise StorageError(message) from None


def ensure(folder: Path) -> str:
    """Return the key, creating it if there is none."""
    return read(folder) or replace(folder)


def replace(folder: Path) -> str:
    """Write a new key and return it. A running hall notices within a second."""
    key = secrets.token_hex(16)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        # mkstemp makes the file private, and the rename ensures that nobody reads half a key.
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
