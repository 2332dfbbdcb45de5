"""The keys by which guests know this door. Each is made once, and kept in the hall's folder."""

from pathlib import Path

import asyncssh

from ....language import tr
from ...errors import HallError

# Dropbear guesses that the first is ed25519. The others are for clients that lack it.
FILES = {
    "ssh-ed25519": "ssh_host_key",
    "ecdsa-sha2-nistp256": "ssh_host_key_ecdsa",
    "ssh-rsa": "ssh_host_key_rsa",
}


def host_keys(folder: Path) -> list[asyncssh.SSHKey]:
    return [_host_key(kind, folder / file) for kind, file in FILES.items()]


def _host_key(kind: str, path: Path) -> asyncssh.SSHKey:
    try:
        if not path.exists():
            fresh = path.with_suffix(".new")
            fresh.touch(0o600)
            asyncssh.generate_private_key(kind).write_private_key(fresh)  # pyright: ignore[reportUnknownMemberType]
            fresh.replace(path)
        return asyncssh.read_private_key(path)
    except (OSError, asyncssh.KeyImportError) as problem:
        why = tr("{file} cannot be used ({problem}): move it away.", file=path, problem=problem)
        raise HallError("unavailable", why) from None
