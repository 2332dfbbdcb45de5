"""The two hashes that let a client check the deal. Hall and client must compute them alike.

The hall publishes the hash of a secret before a game, and reveals the secret after it. The seed
also takes in a random salt from each player, so nobody can choose the cards.
"""

from collections.abc import Iterable
from hashlib import sha256


def hash_secret(secret: str) -> str:
    """Return the hash that commits the hall to `secret` without revealing it."""
    return sha256(secret.encode()).hexdigest()


def derive_seed(secret: str, salts: Iterable[str]) -> str:
    """Return the game's seed. `salts` are in seat order, with "" for a seat that sent none."""
    return sha256((secret + "".join(salts)).encode()).hexdigest()
