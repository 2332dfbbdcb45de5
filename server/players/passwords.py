"""Hashing passwords, and limiting how often an address may guess."""

import hmac
import secrets
import unicodedata
from collections import deque
from collections.abc import Callable
from functools import partial
from hashlib import pbkdf2_hmac
from typing import NamedTuple

from ...engine.game import Refused
from ...language import Phrase, tr
from ...protocol import limits
from ..accounts import RateLimit
from ..clock import Clock

# Few, because hashing runs on the event loop. The limit on guesses is what protects a password.
HASH_ROUNDS = 1000
# Normalising takes quadratic time. A longer password is pasted, not typed, so it needs none.
MAX_NORMALISED_LENGTH = 200
# The page hangs up after 8 seconds without a reply.
MAX_WAIT_SECONDS = 6
RETRY_SECONDS = 0.1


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


def is_password(given: str, wanted_hash: str) -> bool:
    return hmac.compare_digest(hash_password(given, wanted_hash.partition(":")[0]), wanted_hash)


class MustWait(Exception):
    """A request's password cannot be checked yet. The dispatcher calls `wait_for_turn`."""

    def __init__(self, source: str) -> None:
        self.source = source


class _Guesses:
    """The recent wrong guesses of one source, and its requests that wait to be checked."""

    def __init__(self) -> None:
        self.limit = RateLimit(limits.WRONG_PASSWORDS_PER_MINUTE / 60, limits.WRONG_PASSWORD_BURST)
        self.wrong_hashes = deque[str](maxlen=limits.WRONG_PASSWORD_BURST)
        # Oldest first: until when each may wait, and the function that runs it again.
        self.waiting = deque[tuple[float, Callable[[], None]]]()


class GuessLimiter:
    """Limits the wrong passwords or keys of each source, which is usually an address.

    A source that has used up its guesses waits *before* its next one is checked. If only wrong
    guesses were delayed, a guesser could take a late reply for a no, and hang up.
    """

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._by_source: dict[str, _Guesses] = {}
        # Set while a request that has waited is running.
        self._serving: _Guesses | None = None

    def check_password(
        self, source: str, given: str | None, wanted_hash: str | None, messages: PasswordMessages
    ) -> None:
        """Raise `Refused` or `MustWait`, unless `given` is right or there is no password."""
        if wanted_hash is None:
            return
        if not given:
            raise Refused("wrong_password", str(messages.missing))
        given_hash = hash_password(given, salt=wanted_hash.partition(":")[0])
        # A repeat teaches a guesser nothing, and a class makes the same mistake many times.
        if not (source in self._by_source and given_hash in self._by_source[source].wrong_hashes):
            self.check_limit(source)
            if hmac.compare_digest(given_hash, wanted_hash):
                return
            self.record_failure(source)
            self._by_source[source].wrong_hashes.append(given_hash)
        raise Refused("wrong_password", str(messages.wrong))

    def check_limit(self, source: str) -> None:
        """Raise `MustWait` unless the source may guess now, or `Refused` if it waited in vain."""
        if not (guesses := self._by_source.get(source)):
            return
        used_up = guesses.limit.available(self._clock.now()) < 1
        if guesses is not self._serving and (used_up or guesses.waiting):
            raise MustWait(source)
        if used_up:
            raise Refused("rate_limited", tr("Too many wrong guesses: wait a minute."))

    def record_failure(self, source: str) -> None:
        if source not in self._by_source:
            self._by_source[source] = _Guesses()
        self._by_source[source].limit.try_take(self._clock.now())

    def wait_for_turn(self, source: str, retry: Callable[[], None]) -> None:
        """Call `retry` when the source may guess again, or after `MAX_WAIT_SECONDS`."""
        guesses = self._by_source[source]
        guesses.waiting.append((self._clock.now() + MAX_WAIT_SECONDS, retry))
        if len(guesses.waiting) == 1:
            self._clock.later(RETRY_SECONDS, partial(self._serve_next, guesses))

    def forget_old(self) -> None:
        now = self._clock.now()
        self._by_source = {
            source: guesses
            for source, guesses in self._by_source.items()
            if guesses.waiting or guesses.limit.available(now) < guesses.limit.burst
        }

    def _serve_next(self, guesses: _Guesses) -> None:
        """Run one request at a time, so that games go on in between."""
        now, (wait_until, retry) = self._clock.now(), guesses.waiting[0]
        if is_due := now >= wait_until or guesses.limit.available(now) >= 1:
            guesses.waiting.popleft()
            self._serving = guesses
            retry()
            self._serving = None
        if guesses.waiting:
            self._clock.later(0 if is_due else RETRY_SECONDS, partial(self._serve_next, guesses))
