"""Hashing passwords, and limiting how often an address may guess."""

import hmac
import secrets
import unicodedata
from collections import deque
from hashlib import pbkdf2_hmac
from typing import NamedTuple

from ...engine.game import Refused
from ...language import Phrase, tr
from ...protocol import limits
from ..clock import Clock

# Few, because hashing runs on the event loop. The limit on guesses is what protects a password.
HASH_ROUNDS = 1000
# Normalising takes quadratic time. A longer password is pasted, not typed, so it needs none.
MAX_NORMALISED_LENGTH = 200


class PasswordMessages(NamedTuple):
    """The messages for a password that is missing or wrong."""

    missing: Phrase
    wrong: Phrase


HALL_PASSWORD = PasswordMessages(
    Phrase("This hall needs a password: ask for it."), Phrase("That is not this hall's password.")
)
ROOM_PASSWORD = PasswordMessages(
    Phrase("This room needs a password: ask for it."), Phrase("That is not this room's password.")
)


def hash_password(password: str, salt: str | None = None) -> str:
    """Return "salt:hash"."""
    salt = salt or secrets.token_hex(16)
    if len(password) <= MAX_NORMALISED_LENGTH:
        password = unicodedata.normalize("NFC", password)
    typed = password.encode(errors="replace")
    return f"{salt}:{pbkdf2_hmac('sha256', typed, salt.encode(), HASH_ROUNDS).hex()}"


class GuessLimiter:
    """Limits how many wrong passwords or keys each address may try in a minute."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._failure_times: dict[str, deque[float]] = {}

    def check_password(
        self, address: str, given: str | None, wanted_hash: str | None, messages: PasswordMessages
    ) -> None:
        """Raise `Refused` unless `given` matches `wanted_hash`, or there is no password."""
        if wanted_hash is None:
            return
        if not given:
            raise Refused("wrong_password", str(messages.missing))
        self.check_limit(address)
        salt = wanted_hash.partition(":")[0]
        if not hmac.compare_digest(hash_password(given, salt), wanted_hash):
            self.record_failure(address)
            raise Refused("wrong_password", str(messages.wrong))

    def check_limit(self, address: str) -> None:
        """Raise `Refused` if the address has used up its guesses."""
        times = self._failure_times.get(address)
        if times and len(times) == times.maxlen and self._clock.now() < times[0] + 60:
            raise Refused("rate_limited", tr("Too many wrong guesses: wait a minute."))

    def record_failure(self, address: str) -> None:
        times = self._failure_times.setdefault(
            address, deque(maxlen=limits.WRONG_PASSWORDS_PER_MINUTE)
        )
        times.append(self._clock.now())

    def forget_old(self) -> None:
        since = self._clock.now() - 60
        self._failure_times = {
            address: times for address, times in self._failure_times.items() if times[-1] > since
        }
