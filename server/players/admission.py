"""Connections coming and going: how many are let in, who they are, and when they are sent away."""

import hmac
import logging
import secrets
import sqlite3
from collections import Counter
from hashlib import sha256

from ...engine.game import Refused
from ...protocol import limits
from ...protocol.requests import Hello
from ...protocol.text import check_name
from ..links.link import Link, Player
from ..rooms.services import Services
from ..storage.committer import unavailable
from .passwords import Guesses, hashed

log = logging.getLogger(__name__)
ID_LENGTH = 16


class Admission:
    def __init__(self, services: Services, guesses: Guesses) -> None:
        self.services = services
        self.guesses = guesses
        self.links: set[Link] = set()
        self.capacity = limits.CONNECTIONS
        self._from = Counter[str]()
        self._password = hashed(services.settings.password) if services.settings.password else None

    def admit(self, link: Link) -> None:
        link.open = True
        link.deadline = self.services.clock.now() + limits.HELLO_SECONDS
        self.links.add(link)
        self._from[link.address] += 1
        loopback = link.address.startswith("127.") or link.address == "::1"
        if len(self.links) > self.capacity:
            self.dismiss(link, "hall_full", "The hall is full: try again later.")
        elif self._from[link.address] > limits.CONNECTIONS_AN_ADDRESS and not loopback:
            self.dismiss(link, "hall_full", "Your machine has too many connections: close some.")

    def hello(self, link: Link, hello: Hello) -> str:
        """Put a player on the link, and return their token."""
        if link.player:
            raise Refused("bad_request", "You have said hello already.")
        self.guesses.check(link.address, hello.password, self._password, "hall")
        if link.vouched:
            self.guesses.allow(link.address)
        players = self.services.players
        token = hello.token or ""
        known = self._knows(token)
        player = players.by_id.get(_id_of(token)) if known else None
        if player is None or player.seat is None:
            name = check_name(hello.name)
            if players.named(name) not in (None, player):
                if link.vouched:  # behind that door, a name and a short code are the token
                    self.guesses.count(link.address)
                raise Refused("name_taken", f"Someone here is called {name}: pick another name.")
            if not known:
                token = self._enrol(token if link.vouched else secrets.token_urlsafe(24))
            if player and player.link:
                self._replace(player.link)
            player = players.add(Player(_id_of(token), name, bool(hello.bot)))
        elif old := player.link:
            old.player = None  # so that its end does not unseat anyone
            self._replace(old)
        link.player, player.link = player, link
        link.heartbeat = bool(hello.heartbeat)
        silence = limits.SILENT_SECONDS if link.heartbeat else float("inf")
        link.deadline = self.services.clock.now() + silence
        log.info("%r came in from %s", player.name, link.address)
        if player.room:
            player.room.announce(player)
        return token

    def dismiss(self, link: Link, code: str, message: str) -> None:
        if link.open:
            self.services.committer.commit()
            self.services.outbox.say_bye(link, code, message)
            log.info("Closed a connection from %s: %s", link.address, code)
            self.lost(link)

    def lost(self, link: Link) -> None:
        if not link.open:
            return
        self.services.committer.commit()
        self.services.committer.flush_soon()
        link.open = False
        self.links.remove(link)
        self._from[link.address] -= 1
        if not self._from[link.address]:
            del self._from[link.address]
        if player := link.player:
            log.info("%r has gone", player.name)
            link.player = player.link = None
            if room := player.room:
                try:
                    room.dropped(player)
                except Exception:
                    room.fail()
            self.services.players.release(player)

    def dismiss_the_silent(self) -> None:
        now = self.services.clock.now()
        for link in [link for link in self.links if link.deadline <= now]:
            if link.player:
                self.dismiss(link, "silent", f"Nothing came for {limits.SILENT_SECONDS} seconds.")
            else:
                self.dismiss(link, "no_hello", f"No hello came in {limits.HELLO_SECONDS} seconds.")

    def _replace(self, link: Link) -> None:
        self.dismiss(link, "replaced", "You have come in again somewhere else.")

    def _knows(self, token: str) -> bool:
        stored = self.services.committer.journal.token_hash(_id_of(token))
        return hmac.compare_digest(stored or "", _hash_of(token))

    def _enrol(self, token: str) -> str:
        try:
            self.services.committer.journal.add_player(_id_of(token), _hash_of(token))
        except sqlite3.Error:
            raise unavailable() from None
        return token


def _hash_of(token: str) -> str:
    return sha256(token.encode()).hexdigest()


def _id_of(token: str) -> str:
    return _hash_of(token)[:ID_LENGTH]
