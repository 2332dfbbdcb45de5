"""What this computer remembers of each hall: its pinned key, and the players' tokens."""

import os
import re
import secrets
from contextlib import ExitStack, suppress
from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING

from ...language import tr
from ...protocol.identity import format_fingerprint, token_issuer
from ...protocol.text import name_key
from ..errors import HallError, UntrustedHall

if TYPE_CHECKING:
    from .endpoint import Endpoint
    from .handshake import UnverifiedHall

# Pinned in place of a fingerprint once the player accepts that a hall has stopped encrypting.
NO_KEY = "none"
# One name may need several tokens for one id: copies of a hall's folder share the id, but each
# has its own players.
MAX_TOKENS = 8
MAX_FILE_CHARACTERS = 16 * 1024
_PIN = re.compile(f"[0-9a-f]{{64}}|{NO_KEY}")
_TOKEN = re.compile(r"[!-~]{1,200}")


class KnownHalls:
    """Trust on first use, like SSH's known_hosts: each hall's key, and the hall at each address."""

    def __init__(self, endpoint: "Endpoint") -> None:
        self._endpoint = endpoint
        # The fallback for when there is no keys folder, or it cannot be written.
        self._in_memory: dict[str, list[str]] = {}

    def check_key(self, hall: "UnverifiedHall", tokens: list[str]) -> None:
        """Pin a new hall's key. Raise `HallError` if a known hall shows a key that is not trusted.

        A token names the key of the hall that issued it, so it counts as a pin too.
        """
        entry, key = f"keys of {hall.id}", hall.fingerprint or NO_KEY
        pins = set(filter(_PIN.fullmatch, self._load(entry)))
        issuers = filter(None, map(token_issuer, tokens))
        trusted = pins | {issuer.fingerprint for issuer in issuers if issuer.hall_id == hall.id}
        if trusted and key not in trusted and not _matches_key(self._endpoint.accept_key, key):
            raise self._changed_key_error(hall)
        if hall.fingerprint or trusted:
            # Drop NO_KEY, so that a hall that encrypts again cannot stop again unnoticed.
            self._store(entry, sorted(pins - {NO_KEY} | {key}))

    def check_address(self, hall: "UnverifiedHall") -> None:
        """Raise `UntrustedHall` if the player should be asked before this hall gets a password."""
        endpoint = self._endpoint
        hall_has_changed = self._load(self._address_entry) not in ([], [_digest(hall.id)])
        if endpoint.warn_if_hall_changed and hall_has_changed and endpoint.accept_hall != hall.id:
            explanation = tr(
                "Another hall is at {address} than the last time. Its host may have started a new"
                " one, or someone else may have that address now. Whoever it is will see the"
                " password, which has not been sent yet.",
                address=endpoint.label,
            )
            raise UntrustedHall("another_hall", explanation, explanation, hall.id)

    def remember_address(self, hall: "UnverifiedHall", sent_secret: bool) -> None:
        """Record which hall is at this address.

        A hall that got no secret replaces no earlier one. Otherwise an impostor could become
        known by asking for no password on the first visit, and for one on the next.
        """
        if sent_secret or not self._load(self._address_entry):
            self._store(self._address_entry, [_digest(hall.id)])

    def device_id(self, hall_id: str) -> str:
        """Return the secret by which this hall knows this computer. Each hall gets another."""
        entry = f"device at {hall_id}"
        device = next(filter(_TOKEN.fullmatch, self._load(entry)), secrets.token_urlsafe(16))
        self._store(entry, [device])
        return device

    @property
    def _address_entry(self) -> str:
        return f"hall at {self._endpoint.label}"

    def _changed_key_error(self, hall: "UnverifiedHall") -> HallError:
        address = self._endpoint.label
        if hall.should_be_encrypted:
            message = tr(
                "No encrypted connection could be made to the hall at {address}, so nothing was"
                " sent. It may be too busy, or someone may be in between: try again.",
                address=address,
            )
            return HallError("no_hall", message)
        if hall.fingerprint:
            explanation = tr(
                "The hall at {address} has another key than the last time. Either its host has gone"
                " back to an old backup, or someone is pretending to be that hall. Nothing secret"
                " has been sent. Go on only if the host's screen shows this fingerprint: {key}.",
                address=address,
                key=format_fingerprint(hall.fingerprint),
            )
        else:
            explanation = tr(
                "The hall at {address} was encrypted the last time, and now it is not. Either its"
                " host has gone back to an older cardhall, or someone is pretending to be that"
                " hall. Nothing secret has been sent. Go on only if the host says that it is so.",
                address=address,
            )
        key = _short_fingerprint(hall.fingerprint or NO_KEY)
        if self._endpoint.keys:
            advice = tr("To go on, add --accept-key {key} to the command.", key=key)
        else:
            advice = tr("To go on as a new player, connect again without the old token.")
        return UntrustedHall("key_changed", explanation, f"{explanation}\n{advice}", key)

    def _load(self, entry: str) -> list[str]:
        """Return the stored lines of an entry, whose file is named by the hash of `entry`."""
        folder = self._endpoint.keys
        stored = _read_lines(folder / "halls" / _digest(entry)) if folder else []
        return stored or self._in_memory.get(entry, [])

    def _store(self, entry: str, lines: list[str]) -> None:
        if (folder := self._endpoint.keys) and lines != self._load(entry):
            _write_lines(folder / "halls" / _digest(entry), lines)
        self._in_memory[entry] = lines


class TokenFile:
    """The stored tokens of one name, locked while in use so a second terminal cannot take the seat.

    The file itself holds only the latest token, which is all that older clients can read. The
    `.all` file beside it has a line for each token, with the address at which it last worked.
    """

    def __init__(self, folder: Path, name: str) -> None:
        self._folder = folder
        self._name = name_key(name)
        # None unless we hold the lock.
        self._path: Path | None = None
        # The latest token comes first.
        self._address_by_token: dict[str, str] = {}
        self._lock = ExitStack()

    def lock_and_read(self, hall_id: str, address: str) -> list[str]:
        """Return the tokens for this hall, starting with those that last worked at `address`."""
        from filelock import FileLock

        self.release()
        path = self._folder / _digest(f"{hall_id}/{self._name}")
        # A player can play without a stored token, but cannot get the seat back after a restart.
        with suppress(OSError):
            self._folder.mkdir(0o700, parents=True, exist_ok=True)
            self._lock.enter_context(FileLock(path.with_suffix(".lock"), timeout=0))
            self._path = path
            latest = _read_lines(path)[:1]
            for line in (*latest, *_read_lines(path.with_suffix(".all"))):
                token, _, last_address = line.partition(" ")
                if _TOKEN.fullmatch(token):
                    self._address_by_token[token] = last_address
            if path.exists() and not (latest and latest[0] in self._address_by_token):
                path.replace(path.with_suffix(".damaged"))
        addresses = self._address_by_token
        return sorted(addresses, key=lambda token: addresses[token] != address)

    def save(self, token: str, address: str) -> None:
        stored = list(self._address_by_token.items())
        if not self._path or stored[:1] == [(token, address)]:
            return
        others = [pair for pair in stored if pair[0] != token]
        pairs = [(token, address), *others][:MAX_TOKENS]
        self._address_by_token = dict(pairs)
        _write_lines(self._path.with_suffix(".all"), [" ".join(pair) for pair in pairs])
        _write_lines(self._path, [token])

    def for_name(self, name: str) -> "TokenFile":
        return TokenFile(self._folder, name)

    def release(self) -> None:
        self._path = None
        self._address_by_token = {}
        self._lock.close()


def _read_lines(path: Path) -> list[str]:
    """Return the lines that are not blank, or none if the file cannot be read."""
    # An editor may have added a byte order mark or a line break.
    with suppress(OSError), path.open(encoding="utf-8-sig", errors="replace") as file:
        lines = file.read(MAX_FILE_CHARACTERS).splitlines()
        return [line.strip() for line in lines if line.strip()]
    return []


def _write_lines(path: Path, lines: list[str]) -> None:
    """Replace the file atomically with one that only this user can read. Ignore a failure."""
    with suppress(OSError):
        path.parent.parent.mkdir(0o700, parents=True, exist_ok=True)
        path.parent.mkdir(0o700, exist_ok=True)
        temporary = path.with_suffix(f".{os.getpid()}")
        temporary.touch(0o600)
        temporary.write_text("\n".join(lines), "utf-8")
        temporary.replace(path)


def _matches_key(typed: str | None, key: str) -> bool:
    """Return whether `typed` is the short or the full fingerprint, ignoring spaces and colons."""
    return re.sub(r"[\W_]", "", typed or "").lower() in (key, _short_fingerprint(key))


def _short_fingerprint(key: str) -> str:
    return format_fingerprint(key).replace(" ", "")


def _digest(text: str) -> str:
    """Hash a text with a hall's id. The hall chooses that, so it is unsafe in a path or a line."""
    return sha256(text.encode()).hexdigest()[:32]
