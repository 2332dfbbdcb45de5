"""Tokens: the secret by which a player is known again, and the public id that follows from it."""

import hmac
import sqlite3
from hashlib import sha256

from ...protocol import limits
from ..storage.committer import unavailable
from ..storage.journal import Journal

ID_LENGTH = 16


def id_of(token: str) -> str:
    return hash_of(token)[:ID_LENGTH]


def usable(token: str | None) -> str | None:
    """No hall makes one that is empty or very long, so such a token is as good as none."""
    return token if token and len(token) <= limits.MAX_TEXT_LENGTH else None


def is_known(journal: Journal, token: str | None) -> bool:
    if not (token := usable(token)):
        return False
    return hmac.compare_digest(journal.token_hash(id_of(token)) or "", hash_of(token))


def enrol(journal: Journal, token: str) -> None:
    try:
        journal.add_player(id_of(token), hash_of(token))
    except sqlite3.Error:
        raise unavailable() from None


def hash_of(token: str) -> str:
    return sha256(token.encode()).hexdigest()
