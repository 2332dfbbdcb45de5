"""The device on which each player last was. A ban of the player holds for that device too."""

from contextlib import suppress

from ...engine.game import Refused
from ..storage.committer import Committer
from .tokens import hash_of


class Devices:
    """A device's id is a secret that its client has made for this hall. Only its hash is stored."""

    def __init__(self, committer: Committer) -> None:
        self._committer = committer
        self._db = committer.journal.db

    def remember(self, player: str, device: str | None) -> None:
        """Store where a player is now. A full disk does not keep them out."""
        row = self._db.execute("SELECT device FROM devices WHERE player = ?", (player,)).fetchone()
        with suppress(Refused):
            if device and row != (hashed := hash_of(device),):
                query = "REPLACE INTO devices VALUES (?, ?)"
                self._committer.store(lambda db: db.execute(query, (player, hashed)))
            elif row and not device:
                query = "DELETE FROM devices WHERE player = ?"
                self._committer.store(lambda db: db.execute(query, (player,)))

    def is_banned(self, device: str | None) -> bool:
        query = "SELECT 1 FROM devices JOIN bans USING (player) WHERE device = ?"
        return bool(device and self._db.execute(query, (hash_of(device),)).fetchone())

    def shared_with(self, player: str) -> list[str]:
        """Return the ids of the others who last were on this player's device."""
        query = (
            "SELECT other.player FROM devices AS own JOIN devices AS other USING (device)"
            " WHERE own.player = ?1 AND other.player != ?1"
        )
        return [other for (other,) in self._db.execute(query, (player,))]
