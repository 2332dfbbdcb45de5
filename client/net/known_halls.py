"""Whether a hall is the one that it says: the keys pinned for each, and who was at each address."""

import re
from hashlib import sha256

from ...language import tr
from ...protocol.identity import issuer_of, readable
from ..errors import HallError, Untrusted
from .handshake import Reached
from .keyring import read_lines, write_lines
from .route import Route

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
        """Before a password goes. Raises `Untrusted` if a person should be asked first."""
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
            raise Untrusted("another_hall", explanation, explanation, hall.hall_id)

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
                key=readable(hall.fingerprint),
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
        return Untrusted("key_changed", explanation, f"{explanation}\n{advice}", key)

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
    return readable(key).replace(" ", "")


def _digest(text: str) -> str:
    """A hall chooses its id, so that is fit neither for a file's name nor for a line."""
    return sha256(text.encode()).hexdigest()[:32]
