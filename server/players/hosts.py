"""Who is a host: whoever has the key, the ticket of a link, or the pass that a ticket brings."""

import hmac
import logging
import secrets
from pathlib import Path

from ...engine.game import Refused
from ...language import Phrase, tr
from ...protocol import limits
from ..accounts import RateLimit
from ..clock import Clock
from ..link import Link
from ..outbox import Outbox
from ..storage.database import StorageError
from . import host_key
from .notices import notify
from .passwords import Guesses

log = logging.getLogger(__name__)


class Hosts:
    def __init__(self, folder: Path, clock: Clock, outbox: Outbox, guesses: Guesses) -> None:
        # Where the hall's own machine reaches it, and its page.
        self.own_address = "127.0.0.1"
        self.own_page: str | None = None
        self._folder = folder
        self._clock = clock
        self._outbox = outbox
        self._guesses = guesses
        # Each with the key under which it came in or was made.
        self._links: dict[Link, str] = {}
        self._tickets: dict[str, tuple[float, str]] = {}
        self._knocks = RateLimit(rate=1, burst=10)
        try:
            host_key.ensure(folder)
        except StorageError as error:
            log.warning("Nobody can be the host: %s", error)

    def check(self, link: Link, given: str) -> None:
        """Raises `Refused` unless it makes a host."""
        at_home = not link.vouched and (
            is_loopback(link.address) or link.address == self.own_address
        )
        if not (at_home or door_of(link) == "tls"):
            message = tr("From another machine, the host needs an encrypted connection.")
            raise Refused("encrypted_only", message)
        self._guesses.allow(link.address)
        given, key = given.strip(), self._key()
        if key and _same(given, key):
            return
        until, made_under = self._tickets.get(given, (0, ""))
        is_ticket = made_under == key and self._clock.now() < until
        if not (
            key and at_home and (is_ticket or _same(given, _pass(key, given.partition(".")[0])))
        ):
            self._guesses.count(link.address)
            message = tr("That is not the host's key, or the link is used up: ask for a new one.")
            raise Refused("wrong_password", message)

    def admit(self, link: Link, given: str) -> str | None:
        """After `check`. A ticket is spent, and the pass that takes its place is returned."""
        key = self._links[link] = self._key() or ""
        return _pass(key, secrets.token_hex(8)) if self._tickets.pop(given.strip(), None) else None

    def new_link(self) -> str:
        if not self.own_page:
            raise Refused("no_page", tr("This hall has no page."))
        now, ticket = self._clock.now(), secrets.token_urlsafe(16)
        self._tickets = {old: terms for old, terms in self._tickets.items() if now < terms[0]}
        self._tickets[ticket] = now + limits.TICKET_SECONDS, self._key() or ""
        return f"{self.own_page.rstrip('/')}/host#{ticket}"

    def knock(self, name: str) -> None:
        """The list of people has everyone who waits, so a flood of them need not be announced."""
        if self._knocks.try_take(self._clock.now()):
            for link in [link for link in self._links if link.open]:
                what = Phrase("{name} is waiting to be let in.", name=name)
                notify(self._outbox, link, "knock", what, name=name)

    def outdated(self) -> list[Link]:
        """The hosts whose key has been replaced."""
        self._links = {link: key for link, key in self._links.items() if link.open}
        key = self._key() if self._links else None
        return [link for link, its in self._links.items() if key and its != key]

    def _key(self) -> str | None:
        try:
            return host_key.read(self._folder)
        except StorageError:
            return None


def is_loopback(address: str) -> bool:
    return address.startswith("127.") or address == "::1"


def door_of(link: Link) -> str:
    return "ssh" if link.vouched else link.door


def _pass(key: str, nonce: str) -> str:
    return f"{nonce}.{hmac.digest(key.encode(), nonce.encode(), 'sha256').hex()}"


def _same(given: str, wanted: str) -> bool:
    return hmac.compare_digest(given.encode(), wanted.encode())
