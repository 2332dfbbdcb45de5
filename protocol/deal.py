"""The two hashes of the checked deal, which hall and client must compute alike."""

from collections.abc import Iterable
from hashlib import sha256


def commit_of(secret: str) -> str:
    return sha256(secret.encode()).hexdigest()


def seed_of(secret: str, salts: Iterable[str]) -> str:
    """`salts` are in seat order, with "" for a seat that sent none."""
    return sha256((secret + "".join(salts)).encode()).hexdigest()
