"""What a room is handed, so that it needs no socket, file or real time of its own."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from ..clock import Clock
from ..links.outbox import Outbox
from ..players.registry import Players
from ..settings import Settings
from ..storage.committer import Committer

if TYPE_CHECKING:
    from .room import Room


@dataclass(frozen=True, slots=True)
class Services:
    settings: Settings
    clock: Clock
    outbox: Outbox
    committer: Committer
    players: Players
    # Tells the lobby that a room has changed or closed.
    changed: Callable[[Room], None]
