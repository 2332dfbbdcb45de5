"""The values of the flags that many commands share. cli/flags.py says what each one means."""

from pathlib import Path
from typing import NamedTuple


class DisplayOptions(NamedTuple):
    plain: bool
    ascii: bool


class HostingOptions(NamedTuple):
    bind: str
    port: int
    data: Path | None
    title: str | None
    password: str | None
    grace: float
    ssh_port: int | None
    no_chat: bool
    no_page: bool
    encrypted_only: bool
    seed: str | None
    discovery: bool
    open_page: bool


class Source(NamedTuple):
    """Where a command reads stored games and marks: at a running `hall`, or else in a folder."""

    hall: str | None = None
    data: Path | None = None
    password: str | None = None
    accept_key: str | None = None
