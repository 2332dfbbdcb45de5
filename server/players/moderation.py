"""The host's decisions about people: bans, new names, the hall's lock and readmission."""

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
    """The host's decisions. A method that stores one raises `Refused` if the write fails.

    To readmit is to give a player who has lost their token their old id again, under a new token.
    """

    def __init__(self, committer: Committer, clock: Clock) -> None:
        # The ids of those who may come in while the hall is locked. None if it is not locked.
        self.allowed_in: set[str] | None = None
        self._committer = committer
        self._clock = clock
        self.load()

    def load(self) -> None:
        """Read what is stored, and drop the open offers."""
        db = self._committer.journal.db
        rows = db.execute("SELECT player, name, address, at FROM bans ORDER BY at")
        self.bans = {
            player: Ban(player=player, name=name, address=address, at=at)
            for player, name, address, at in rows
        }
        # The names that the host has given, by their players' ids.
        self.names: dict[str, str] = dict(db.execute("SELECT player, name FROM renamed"))
        # The ids of players with a later token, by the id that this token would otherwise give.
        self._readmitted: dict[str, str] = dict(db.execute("SELECT token, player FROM readmitted"))
        # Offers of readmission, by a name's lookalike key: the player's id and the expiry time.
        self._offers: dict[str, tuple[str, float]] = {}

    def check_not_banned(self, player: str, address: str) -> None:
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

    def is_locked_out(self, player: str) -> bool:
        return self.allowed_in is not None and player not in self.allowed_in

    def let_in(self, player: str) -> None:
        if self.allowed_in is not None:
            self.allowed_in.add(player)

    def player_of(self, token: str) -> str:
        """Return the id of the player whom a token identifies."""
        token_id = tokens.id_of(token)
        return self._readmitted.get(token_id, token_id)

    def is_superseded(self, token: str) -> bool:
        """Return whether this token's player has been readmitted under another.

        The SSH server derives its guests' tokens, so it can present the old one again.
        """
        token_id = tokens.id_of(token)
        return token_id not in self._readmitted and token_id in self._readmitted.values()

    def offer_readmission(self, player: str, names: Iterable[str]) -> None:
        """For a while, take the next guest who says hello under one of `names` for this player."""
        until = self._clock.now() + limits.READMIT_SECONDS
        self._offers |= {lookalike_key(name): (player, until) for name in names}

    def offered_player(self, name: str) -> str | None:
        """Return the id of the player who has been offered readmission under this name."""
        if not self._offers:
            return None
        now = self._clock.now()
        self._offers = {key: offer for key, offer in self._offers.items() if now < offer[1]}
        return self._offers.get(lookalike_key(name), (None, 0))[0]

    def add_token(self, player: str, token: str, revoke_others: bool) -> None:
        """Make a token this player's, and let them in."""
        new_id = tokens.id_of(token)
        later_ids = [token_id for token_id, owner in self._readmitted.items() if owner == player]
        revoked = [(id,) for id in (player, *later_ids)] if revoke_others else []

        def store(db: sqlite3.Connection) -> None:
            db.executemany("DELETE FROM players WHERE id = ?", revoked)
            db.executemany("DELETE FROM readmitted WHERE token = ?", revoked)
            db.execute("REPLACE INTO players VALUES (?, ?)", (new_id, tokens.hash_of(token)))
            db.execute("REPLACE INTO readmitted VALUES (?, ?)", (new_id, player))

        self._committer.store(store)
        for (old_id,) in revoked:
            self._readmitted.pop(old_id, None)
        self._readmitted[new_id] = player
        self._offers = {key: offer for key, offer in self._offers.items() if offer[0] != player}
        self.let_in(player)
