"""What the host has decided about people: bans, names, the lock, and who may come back in."""

import sqlite3
from collections.abc import Iterable

from ...engine.game import Refused
from ...language import Phrase
from ...protocol import limits
from ...protocol.meets import Ban
from ...protocol.text import lookalike_key
from ..clock import Clock
from ..storage.committer import Committer
from . import tokens

BANNED = Phrase("The host has banned you from this hall.")


class Moderation:
    """What changes it raises `Refused` if that cannot be stored."""

    def __init__(self, committer: Committer, clock: Clock) -> None:
        db = committer.journal.db
        rows = db.execute("SELECT player, name, address, at FROM bans ORDER BY at")
        self.bans = {who: Ban(player=who, name=name, address=a, at=at) for who, name, a, at in rows}
        # The names that the host has given, by their players' ids.
        self.names: dict[str, str] = dict(db.execute("SELECT player, name FROM renamed"))
        # While the hall is locked: who may come in.
        self.inside: set[str] | None = None
        self._committer = committer
        self._clock = clock
        # Those who were let back in, by the id that their latest token would give.
        self._readmitted: dict[str, str] = dict(db.execute("SELECT token, player FROM readmitted"))
        # By the likeness of a name: who the next to come under it is, and until when.
        self._expected: dict[str, tuple[str, float]] = {}

    def check(self, player: str, address: str) -> None:
        if player in self.bans or any(ban["address"] == address for ban in self.bans.values()):
            raise Refused("banned", str(BANNED))

    def ban(self, player: str, name: str, address: str | None) -> None:
        ban = Ban(player=player, name=name, address=address, at=self._clock.wall())
        query = "REPLACE INTO bans VALUES (:player, :name, :address, :at)"
        self._committer.store(lambda db: db.execute(query, ban))
        self.bans[player] = ban

    def unban(self, player: str) -> None:
        self._committer.store(lambda db: db.execute("DELETE FROM bans WHERE player = ?", (player,)))
        del self.bans[player]

    def rename(self, player: str, name: str) -> None:
        def store(db: sqlite3.Connection) -> None:
            db.execute("REPLACE INTO renamed VALUES (?, ?)", (player, name))
            db.execute("UPDATE bans SET name = ? WHERE player = ?", (name, player))

        self._committer.store(store)
        self.names[player] = name
        if player in self.bans:
            self.bans[player]["name"] = name

    def keeps_out(self, player: str) -> bool:
        return self.inside is not None and player not in self.inside

    def let_in(self, player: str) -> None:
        if self.inside is not None:
            self.inside.add(player)

    def player_of(self, token: str) -> str:
        own = tokens.id_of(token)
        return self._readmitted.get(own, own)

    def is_superseded(self, token: str) -> bool:
        """Its player has had another since. A door that makes tokens would make it again."""
        own = tokens.id_of(token)
        return own not in self._readmitted and own in self._readmitted.values()

    def expect(self, player: str, names: Iterable[str]) -> None:
        until = self._clock.now() + limits.READMIT_SECONDS
        self._expected |= {lookalike_key(name): (player, until) for name in names}

    def expected(self, name: str) -> str | None:
        if not self._expected:
            return None
        now = self._clock.now()
        self._expected = {look: who for look, who in self._expected.items() if now < who[1]}
        return self._expected.get(lookalike_key(name), (None, 0))[0]

    def readmit(self, player: str, token: str) -> None:
        """From now on this token is that player's, and no other is."""
        new = tokens.id_of(token)
        old = [own for own, whose in self._readmitted.items() if whose == player]

        def store(db: sqlite3.Connection) -> None:
            db.executemany("DELETE FROM players WHERE id = ?", [(own,) for own in (player, *old)])
            db.execute("REPLACE INTO players VALUES (?, ?)", (new, tokens.hash_of(token)))
            db.execute("REPLACE INTO readmitted VALUES (?, ?)", (new, player))

        self._committer.store(store)
        self._readmitted = {own: who for own, who in self._readmitted.items() if who != player}
        self._readmitted[new] = player
        self._expected = {look: who for look, who in self._expected.items() if who[0] != player}
        self.let_in(player)
