"""Connections coming and going: how many are let in, who they are, and when they are sent away."""

import hmac
import logging
from collections.abc import Callable
from math import inf

from ...engine.game import Refused
from ...language import Phrase, tr
from ...protocol import limits
from ...protocol.errors import BadRequest
from ...protocol.requests import Hello, Vouch
from ...protocol.text import MAX_NAME_CODE_POINTS, check_name, check_new_name, strip_controls
from ..accounts import Account, Addresses
from ..clock import Clock
from ..link import Link
from ..settings import Settings
from ..storage import records
from ..storage.committer import Committer
from . import tokens
from .hosts import Hosts, is_loopback
from .moderation import Moderation
from .passwords import HALL, Guesses, hashed
from .registry import Player, Players

log = logging.getLogger(__name__)
BYTES_A_PLAYER = 100  # on the disk, for ever
CROWDED = Phrase("Your machine has too many connections: close some.")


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
        self.hosts = Hosts(committer.journal.path.parent, clock, committer.outbox, self.guesses)
        self.moderation = Moderation(committer, clock)
        self.links: set[Link] = set()
        self.addresses = Addresses(committer.free_bytes)
        self._clock = clock
        self._journal = committer.journal
        self._outbox = committer.outbox
        self._players = players
        self._dropped = dropped
        self._capacity = capacity
        self._door_secret = settings.door_secret
        self._password = hashed(settings.password) if settings.password else None

    def admit(self, link: Link) -> None:
        link.open = True
        link.deadline = self._clock.now() + limits.HELLO_SECONDS
        self.links.add(link)
        crowded = self._is_crowded(link.address)
        link.account.address.link_count += 1
        if len(self.links) > self._capacity:
            self.dismiss(link, "hall_full", Phrase("The hall is full: try again later."))
        elif crowded:
            self.dismiss(link, "hall_full", CROWDED)

    def vouch(self, link: Link, request: Vouch) -> None:
        secret, address = self._door_secret, strip_controls(request.address)
        if not (secret and hmac.compare_digest(request.secret.encode(), secret.encode())):
            raise Refused("wrong_password", tr("Only the hall's own doors can vouch for a guest."))
        if link.vouched or link in self._players.by_link:
            raise Refused("bad_request", tr("A door can vouch only once, before hello."))
        if self._is_crowded(address):
            raise Refused("hall_full", str(CROWDED))
        link.account.address.link_count -= 1
        link.vouched, link.address = True, address
        link.account = Account(self.addresses.get(address))
        link.account.address.link_count += 1

    def hello(self, link: Link, hello: Hello, fresh_token: str) -> tuple[Player, str]:
        """Put a player on the link, and return them with their token."""
        players = self._players
        if link in players.by_link:
            raise Refused("bad_request", tr("You have said hello already."))
        if hello.host_key is None:
            self.guesses.check(link.address, hello.password, self._password, HALL)
        else:
            self.hosts.check(link, hello.host_key)
        if link.vouched:
            self.guesses.allow(link.address)
        who, token, known = self._identify(link, hello, fresh_token)
        player = players.by_id.get(who)
        if player is None or player.seat is None:
            name = self._name_for(link, hello, who)
            if not known:
                tokens.enrol(self._journal, token)
                link.account.address.charge_disk(BYTES_A_PLAYER)
            if player and player.link:
                self._replace(player.link)
            player = players.add(Player(who, name, bool(hello.bot)))
        elif old := player.link:
            players.disconnect(old)  # so that its end does not unseat anyone
            self._replace(old)
        players.connect(player, link)
        player.host, player.active = hello.host_key is not None, self._clock.now()
        player.waiting = self.moderation.keeps_out(who) and not (player.host or player.room)
        if player.waiting:
            self.hosts.knock(player.name)
        player.hold, link.heartbeat = bool(hello.hold), bool(hello.heartbeat)
        player.can = link.can = frozenset(hello.can or ())
        link.deadline = self._clock.now() + limits.SILENT_SECONDS if link.heartbeat else inf
        log.info("%r came in from %s", player.name, link.address)
        return player, token

    def dismiss(self, link: Link, code: str, message: Phrase) -> None:
        if link.open:
            self._outbox.send_translated(link, {"type": "bye", "code": code}, message)
            # A browser opens connections that it never uses.
            level = logging.DEBUG if code == "no_hello" else logging.INFO
            log.log(level, "Closed a connection from %s: %s", link.address, code)
            self.lose(link)

    def lose(self, link: Link) -> None:
        if not link.open:
            return
        link.open = False
        self.links.remove(link)
        link.account.address.link_count -= 1
        self._outbox.close_after_delivery(link)
        if player := self._players.disconnect(link):
            log.info("%r has gone", player.name)
            self._dropped(player)
            self._players.release(player)

    def tick(self) -> None:
        """Each second: send away the silent, and forget the addresses that have gone."""
        now = self._clock.now()
        for link in [link for link in self.links if link.deadline <= now]:
            if link not in self._players.by_link:
                message = Phrase(
                    "No hello came in {seconds} seconds.", seconds=limits.HELLO_SECONDS
                )
                self.dismiss(link, "no_hello", message)
            elif not link.busy:  # else the silence is the hall's own: it has yet to read
                message = Phrase(
                    "Nothing came for {seconds} seconds.", seconds=limits.SILENT_SECONDS
                )
                self.dismiss(link, "silent", message)
        for link in self.hosts.outdated():
            self.dismiss(link, "key_replaced", Phrase("The host's key has been replaced."))
        self.addresses.tick()
        self.guesses.forget_old()

    def _identify(self, link: Link, hello: Hello, fresh_token: str) -> tuple[str, str, bool]:
        """Their id, their token, and whether that is stored."""
        moderation, given = self.moderation, tokens.usable(hello.token)
        known = tokens.is_known(self._journal, given)
        adopted = link.vouched and given and not moderation.is_superseded(given)
        token = given if given and (known or adopted) else fresh_token
        who = moderation.player_of(token)
        if hello.host_key is not None:
            return who, token, known
        moderation.check(who, link.address)
        expected = moderation.expected(hello.name[:MAX_NAME_CODE_POINTS])
        if not expected or expected == who:
            return who, token, known
        moderation.check(expected, link.address)
        self._name_for(link, hello, expected)  # a hello that is refused must not spend the offer
        # Behind a door that makes tokens, the guest can never present another.
        token = given if given and link.vouched else fresh_token
        moderation.readmit(expected, token)
        return expected, token, True

    def _is_crowded(self, address: str) -> bool:
        most = inf if is_loopback(address) else limits.CONNECTIONS_PER_ADDRESS
        return self.addresses.get(address).link_count >= most

    def _checked_name(self, wished: str, player: str) -> str:
        name = check_name(wished)
        try:
            return check_new_name(name)
        except BadRequest:
            # An older hall took more names, and a player's token is filed under theirs.
            for game in records.history(self._journal.db, None, player, None, 1):
                if any((who["player"], who["name"]) == (player, name) for who in game["players"]):
                    return name
            raise

    def _name_for(self, link: Link, hello: Hello, who: str) -> str:
        player = self._players.by_id.get(who)
        if player and player.seat is not None:
            return player.name
        name = self.moderation.names.get(who) or self._checked_name(hello.name, who)
        if not self._players.is_free(name, player):
            if link.vouched:  # behind that door, a name and a short code are the token
                self.guesses.count(link.address)
            message = tr("Someone here is called {name}: pick another name.", name=name)
            raise Refused("name_taken", message)
        return name

    def _replace(self, link: Link) -> None:
        self.dismiss(link, "replaced", Phrase("You have come in again somewhere else."))
