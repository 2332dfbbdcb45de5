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

# Few, because it runs on the event loop. The limit on guesses is what guards a password.
ROUNDS = 1000
# Normalising takes quadratic time, and a longer password is pasted, not typed.
LONGEST_NORMALISED = 200


class Lock(NamedTuple):
    """What someone is told whose password is missing or wrong."""

    missing: Phrase
    wrong: Phrase


HALL = Lock(
    Phrase("This hall needs a password: ask for it."), Phrase("That is not this hall's password.")
)
ROOM = Lock(
    Phrase("This room needs a password: ask for it."), Phrase("That is not this room's password.")
)


def hashed(password: str, salt: str | None = None) -> str:
    salt = salt or secrets.token_hex(16)
    if len(password) <= LONGEST_NORMALISED:
        password = unicodedata.normalize("NFC", password)
    typed = password.encode(errors="replace")
    return f"{salt}:{pbkdf2_hmac('sha256', typed, salt.encode(), ROUNDS).hex()}"


class Guesses:
    """The wrong guesses of the last minute, for each address."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._wrong: dict[str, deque[float]] = {}

    def check(self, address: str, given: str | None, wanted: str | None, lock: Lock) -> None:
        """Raise `Refused` unless `given` is the password of which `wanted` is the hash."""
        if wanted is None:
            return
        if not given:
            raise Refused("wrong_password", str(lock.missing))
        self.allow(address)
        if not hmac.compare_digest(hashed(given, wanted.partition(":")[0]), wanted):
            self.count(address)
            raise Refused("wrong_password", str(lock.wrong))

    def allow(self, address: str) -> None:
        wrong = self._wrong.get(address)
        if wrong and len(wrong) == wrong.maxlen and self._clock.now() < wrong[0] + 60:
            raise Refused("rate_limited", tr("Too many wrong guesses: wait a minute."))

    def count(self, address: str) -> None:
        wrong = self._wrong.setdefault(address, deque(maxlen=limits.WRONG_PASSWORDS_PER_MINUTE))
        wrong.append(self._clock.now())

    def forget_old(self) -> None:
        since = self._clock.now() - 60
        self._wrong = {who: wrong for who, wrong in self._wrong.items() if wrong[-1] > since}
