"""A hall's identity: the fingerprint of its certificate, which its tokens also contain."""

import re
import secrets
from hashlib import sha256
from typing import NamedTuple

_TOKEN = re.compile(r"[\w-]+\.(\w+)\.([0-9a-f]{64})")


class Issuer(NamedTuple):
    """The hall that gave out a token."""

    hall_id: str
    fingerprint: str


def certificate_fingerprint(certificate_der: bytes) -> str:
    return sha256(certificate_der).hexdigest()


def format_fingerprint(fingerprint: str) -> str:
    """Return the first half in groups of four: short enough to compare, too long to forge."""
    return " ".join(fingerprint[at : at + 4] for at in range(0, 32, 4))


def new_token(hall_id: str, fingerprint: str | None) -> str:
    """Make the random token with which a player later proves who they are."""
    secret = secrets.token_urlsafe(24)
    return f"{secret}.{hall_id}.{fingerprint}" if fingerprint else secret


def token_issuer(token: str) -> Issuer | None:
    """Return the hall that a token names, or None if that hall had no certificate."""
    parts = _TOKEN.fullmatch(token)
    return parts and Issuer(parts[1], parts[2])
