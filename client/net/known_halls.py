"""What this computer remembers of each hall: its pinned key, and the players' tokens."""

import os
import re
from contextlib import ExitStack, suppress
from hashlib import sha256
from pathlib import Path

from ...language import tr
from ...protocol.identity import format_fingerprint, issuer_of
from ...protocol.text import name_key
from ..errors import HallError, UntrustedHall
from .handshake import Reached, Route

# JOINED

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


# JOINED

# Accepted in place of a key, for a hall that has stopped encrypting.
NO_KEY = "none"


class KnownHalls:
    def __init__(self, route: Route) -> None:
        self._route = route
        # All that there is without a folder, or if it cannot be written.
        self._notes: dict[str, list[str]] = {}

    def check_key(self, hall: Reached, tokens: list[str]) -> None:
        """Pin the key of a new hall. Raises `HallError` unless a known one has a pinned key."""
        topic, seen = f"keys of {hall.hall_id}", hall.fingerprint or NO_KEY
        pins = [pin for pin in self._recall(topic) if re.fullmatch(f"[0-9a-f]{{64}}|{NO_KEY}", pin)]
        issuers = filter(None, map(issuer_of, tokens))
        trusted = {*pins, *(each.fingerprint for each in issuers if each.hall_id == hall.hall_id)}
        if trusted and seen not in trusted and not _is_meant(self._route.accept_key, seen):
            raise self._changed(hall)
        if hall.fingerprint or trusted:
            # A hall that encrypts again is held to it again.
            self._note(topic, sorted({*pins} - {NO_KEY} | {seen}))

    def check_address(self, hall: Reached) -> None:
        """Before a password goes. Raises `UntrustedHall` if a person should be asked first."""
        route = self._route
        expected = self._recall(f"hall at {route.where}")
        if route.wary and expected not in ([], [_digest(hall.hall_id)]):
            if route.accept_hall == hall.hall_id:
                return
            explanation = tr(
                "Another hall is at {address} than the last time. Its host may have started a new"
                " one, or someone else may have that address now. Whoever it is will see the"
                " password, which has not been sent yet.",
                address=route.where,
            )
            raise UntrustedHall("another_hall", explanation, explanation, hall.hall_id)

    def note_address(self, hall: Reached, had_password: bool) -> None:
        """A stranger who asks for no password at first must not become known by that."""
        topic = f"hall at {self._route.where}"
        if had_password or not self._recall(topic):
            self._note(topic, [_digest(hall.hall_id)])

    def _changed(self, hall: Reached) -> HallError:
        where = self._route.where
        if hall.should_be_encrypted:
            problem = tr(
                "No encrypted connection could be made to the hall at {address}, so nothing was"
                " sent. It may be too busy, or someone may be in between: try again.",
                address=where,
            )
            return HallError("no_hall", problem)
        if hall.fingerprint:
            explanation = tr(
                "The hall at {address} has another key than the last time. Either its host has gone"
                " back to an old backup, or someone is pretending to be that hall. Nothing secret"
                " has been sent. Go on only if the host's screen shows this fingerprint: {key}.",
                address=where,
                key=format_fingerprint(hall.fingerprint),
            )
        else:
            explanation = tr(
                "The hall at {address} was encrypted the last time, and now it is not. Either its"
                " host has gone back to an older cardhall, or someone is pretending to be that"
                " hall. Nothing secret has been sent. Go on only if the host says that it is so.",
                address=where,
            )
        key = _short(hall.fingerprint or NO_KEY)
        if self._route.keys:
            advice = tr("To go on, add --accept-key {key} to the command.", key=key)
        else:
            advice = tr("To go on as a new player, connect again without the old token.")
        return UntrustedHall("key_changed", explanation, f"{explanation}\n{advice}", key)

    def _recall(self, topic: str) -> list[str]:
        folder = self._route.keys
        stored = read_lines(folder / "halls" / _digest(topic)) if folder else []
        return stored or self._notes.get(topic, [])

    def _note(self, topic: str, lines: list[str]) -> None:
        if (folder := self._route.keys) and lines != self._recall(topic):
            write_lines(folder / "halls" / _digest(topic), lines)
        self._notes[topic] = lines


def _is_meant(typed: str | None, key: str) -> bool:
    """As it is shown or in full, with or without spaces and colons."""
    return re.sub(r"[\W_]", "", typed or "").lower() in (key, _short(key))


def _short(key: str) -> str:
    return format_fingerprint(key).replace(" ", "")


def _digest(text: str) -> str:
    """A hall chooses its id, so that is fit neither for a file's name nor for a line."""
    return sha256(text.encode()).hexdigest()[:32]
