"""Tokens: the secret that identifies a returning player, and the public id derived from it."""

import hmac
from hashlib import sha256

from ...protocol import limits
from ..storage.committer import Committer
from ..storage.journal import Journal

ID_LENGTH = 16


def id_of(token: str) -> str:
    return hash_of(token)[:ID_LENGTH]


def valid_or_none(token: str | None) -> str | None:
    """Return the token, or None if it is empty or too long for any hall to have made it."""
    return token if token and len(token) <= limits.MAX_TEXT_LENGTH else None


def is_known(journal: Journal, token: str | None) -> bool:
    if not (token := valid_or_none(token)):
        return False
    return hmac.compare_digest(journal.token_hash(id_of(token)) or "", hash_of(token))


def register(committer: Committer, token: str) -> None:
    """Store a new token's hash, or raise `Refused`."""
    row = id_of(token), hash_of(token)
    committer.store(lambda db: db.execute("INSERT INTO players VALUES (?, ?)", row))


def hash_of(token: str) -> str:
    return sha256(token.encode()).hexdigest()
