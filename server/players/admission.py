"""Connections coming and going: how many are let in, who they are, and when they are sent away."""

import hmac
import logging
import secrets
import sqlite3
from collections.abc import Callable
from hashlib import sha256
from math import inf

from ...engine.game import Refused
from ...language import Phrase, tr
from ...protocol import limits
from ...protocol.requests import Hello
from ...protocol.text import check_name
from ..clock import Clock
from ..links.account import Account, Address
from ..links.link import Link
from ..settings import Settings
from ..storage.committer import Committer, unavailable
from .passwords import HALL, Guesses, hashed
from .player import Player
from .registry import Players

log = logging.getLogger(__name__)
ID_LENGTH = 16


class Admission:
    """`dropped` is told of each player whose connection has ended."""

    def __init__(
        self,
        settings: Settings,
        clock: Clock,
        committer: Committer,
        players: Players,
        dropped: Callable[[Player], None],
        capacity: int,
    ) -> None:
        self.guesses = Guesses(clock)
        self.links: set[Link] = set()
        self._clock = clock
        self._journal = committer.journal
        self._outbox = committer.outbox
        self._players = players
        self._dropped = dropped
        self._capacity = capacity
        self._addresses: dict[str, Address] = {}
        self._password = hashed(settings.password) if settings.password else None

    def open_account(self, address: str) -> Account:
        if address not in self._addresses:
            self._addresses[address] = Address(address)
        return Account(self._addresses[address])

    def admit(self, link: Link) -> None:
        link.open = True
        link.deadline = self._clock.now() + limits.HELLO_SECONDS
        self.links.add(link)
        address = link.account.address
        address.links += 1
        loopback = link.address.startswith("127.") or link.address == "::1"
        if len(self.links) > self._capacity:
            self.dismiss(link, "hall_full", Phrase("The hall is full: try again later."))
        elif address.links > limits.CONNECTIONS_AN_ADDRESS and not loopback:
            why = Phrase("Your machine has too many connections: close some.")
            self.dismiss(link, "hall_full", why)

    def hello(self, link: Link, hello: Hello) -> tuple[Player, str]:
        """Put a player on the link, and return them with their token."""
        players = self._players
        if link in players.by_link:
            raise Refused("bad_request", tr("You have said hello already."))
        self.guesses.check(link.address, hello.password, self._password, HALL)
        if link.vouched:
            self.guesses.allow(link.address)
        token = hello.token or ""
        known = self._knows(token)
        player = players.by_id.get(_id_of(token)) if known else None
        if player is None or player.seat is None:
            name = self._free_name(link, hello.name, player)
            if not known:
                token = self._enrol(token if link.vouched else secrets.token_urlsafe(24))
            if player and player.link:
                self._replace(player.link)
            player = players.add(Player(_id_of(token), name, bool(hello.bot)))
        elif old := player.link:
            players.disconnect(old)  # so that its end does not unseat anyone
            self._replace(old)
        players.connect(player, link)
        link.heartbeat = bool(hello.heartbeat)
        link.deadline = self._clock.now() + limits.SILENT_SECONDS if link.heartbeat else inf
        log.info("%r came in from %s", player.name, link.address)
        return player, token

    def dismiss(self, link: Link, code: str, why: Phrase) -> None:
        if link.open:
            self._outbox.explain(link, {"type": "bye", "code": code}, why)
            log.info("Closed a connection from %s: %s", link.address, code)
            self.lose(link)

    def lose(self, link: Link) -> None:
        if not link.open:
            return
        link.open = False
        self.links.remove(link)
        link.account.address.links -= 1
        self._outbox.hang_up(link)
        if player := self._players.disconnect(link):
            log.info("%r has gone", player.name)
            self._dropped(player)
            self._players.release(player)

    def tick(self) -> None:
        """Each second: send away the silent, and forget the addresses that have gone."""
        now = self._clock.now()
        for link in [link for link in self.links if link.deadline <= now]:
            if link in self._players.by_link:
                why = Phrase("Nothing came for {seconds} seconds.", seconds=limits.SILENT_SECONDS)
                self.dismiss(link, "silent", why)
            else:
                why = Phrase("No hello came in {seconds} seconds.", seconds=limits.HELLO_SECONDS)
                self.dismiss(link, "no_hello", why)
        self._addresses = {name: each for name, each in self._addresses.items() if each.links}
        self.guesses.forget_old()

    def _free_name(self, link: Link, wished: str, player: Player | None) -> str:
        name = check_name(wished)
        if self._players.named(name) not in (None, player):
            if link.vouched:  # behind that door, a name and a short code are the token
                self.guesses.count(link.address)
            problem = tr("Someone here is called {name}: pick another name.", name=name)
            raise Refused("name_taken", problem)
        return name

    def _replace(self, link: Link) -> None:
        self.dismiss(link, "replaced", Phrase("You have come in again somewhere else."))

    def _knows(self, token: str) -> bool:
        stored = self._journal.token_hash(_id_of(token))
        return hmac.compare_digest(stored or "", _hash_of(token))

    def _enrol(self, token: str) -> str:
        try:
            self._journal.add_player(_id_of(token), _hash_of(token))
        except sqlite3.Error:
            raise unavailable() from None
        return token


def _hash_of(token: str) -> str:
    return sha256(token.encode()).hexdigest()


def _id_of(token: str) -> str:
    return _hash_of(token)[:ID_LENGTH]
