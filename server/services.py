"""What every room is handed, so that it needs no socket, file or real time of its own."""

from dataclasses import dataclass

from .clock import Clock
from .outbox import Outbox
from .players.registry import Players
from .scheduler import Scheduler
from .settings import Settings
from .storage.committer import Committer


@dataclass(frozen=True, slots=True)
class Services:
    settings: Settings
    clock: Clock
    gate: Scheduler
    outbox: Outbox
    committer: Committer
    players: Players
