"""The tokens that this computer keeps for each hall and name, in small private files."""

import os
import re
from contextlib import ExitStack, suppress
from hashlib import sha256
from pathlib import Path

from ...protocol.text import name_key

# Halls that were made from copies of one folder have one id, but each has its own players.
MOST_TOKENS = 8
LARGEST_FILE = 16 * 1024
_TOKEN = re.compile(r"[!-~]{1,200}")


class TokenFile:
    """One name's tokens. They are locked while in use, so a second terminal cannot take the seat.

    The file holds the latest token alone, which is all that older clients can read. The one
    beside it has a line for each token, with the address at which it last worked.
    """

    def __init__(self, folder: Path, name: str) -> None:
        self._folder = folder
        self._name = name_key(name)
        self._path: Path | None = None
        self._addresses: dict[str, str] = {}
        self._held = ExitStack()

    def take(self, hall_id: str, where: str) -> list[str]:
        """The likeliest first."""
        from filelock import FileLock

        self.release()
        path = self._folder / sha256(f"{hall_id}/{self._name}".encode()).hexdigest()[:32]
        # Without its key a player can still play: only coming back after a restart is lost.
        with suppress(OSError):
            self._folder.mkdir(0o700, parents=True, exist_ok=True)
            self._held.enter_context(FileLock(path.with_suffix(".lock"), timeout=0))
            self._path = path
            latest = read_lines(path)[:1]
            for line in (*latest, *read_lines(path.with_suffix(".all"))):
                token, _, address = line.partition(" ")
                if _TOKEN.fullmatch(token):
                    self._addresses[token] = address
            if path.exists() and not (latest and latest[0] in self._addresses):
                path.replace(path.with_suffix(".damaged"))
        return sorted(self._addresses, key=lambda token: self._addresses[token] != where)

    def keep(self, token: str, where: str) -> None:
        if not self._path or next(iter(self._addresses.items()), None) == (token, where):
            return
        others = [each for each in self._addresses.items() if each[0] != token]
        self._addresses = dict([(token, where), *others][:MOST_TOKENS])
        write_lines(self._path.with_suffix(".all"), [*map(" ".join, self._addresses.items())])
        write_lines(self._path, [token])

    def release(self) -> None:
        self._path = None
        self._addresses = {}
        self._held.close()


def read_lines(path: Path) -> list[str]:
    """None of a file that cannot be read. An editor may have added a mark or a line break."""
    with suppress(OSError), path.open(encoding="utf-8-sig", errors="replace") as file:
        return [line.strip() for line in file.read(LARGEST_FILE).splitlines() if line.strip()]
    return []


def write_lines(path: Path, lines: list[str]) -> None:
    """Whole or not at all, and for this user's eyes only."""
    with suppress(OSError):
        path.parent.parent.mkdir(0o700, parents=True, exist_ok=True)
        path.parent.mkdir(0o700, exist_ok=True)
        fresh = path.with_suffix(f".{os.getpid()}")
        fresh.touch(0o600)
        fresh.write_text("\n".join(lines), "utf-8")
        fresh.replace(path)
