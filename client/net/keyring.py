"""The tokens that this computer keeps, one for each hall and name."""

from contextlib import ExitStack, suppress
from hashlib import sha256
from pathlib import Path

from ...protocol.text import name_key


class TokenFile:
    """One name's token. It is locked while in use, so a second terminal cannot take the seat."""

    def __init__(self, folder: Path, name: str) -> None:
        self._folder = folder
        self._name = name_key(name)
        self._path: Path | None = None
        self._held = ExitStack()

    def take(self, hall_id: str) -> str | None:
        from filelock import FileLock

        self.release()
        path = self._folder / sha256(f"{hall_id}/{self._name}".encode()).hexdigest()[:32]
        # Without its key a player can still play: only coming back after a restart is lost.
        with suppress(OSError, UnicodeError):
            self._folder.mkdir(0o700, parents=True, exist_ok=True)
            self._held.enter_context(FileLock(path.with_suffix(".lock"), timeout=0))
            self._path = path
            return path.read_text("ascii")
        return None

    def keep(self, token: str) -> None:
        if self._path:
            with suppress(OSError, UnicodeError):
                fresh = self._path.with_suffix(".new")
                fresh.touch(0o600)
                fresh.write_text(token, "ascii")
                fresh.replace(self._path)

    def release(self) -> None:
        self._path = None
        self._held.close()
