"""The parts of the hall that rooms and meets use."""

from dataclasses import dataclass

from ..engine.thinking import Thinker
from .clock import Clock
from .outbox import Outbox
from .players.registry import Players
from .scheduler import Scheduler
from .settings import Settings
from .storage.committer import Committer


@dataclass(frozen=True, slots=True)
class Services:
    """Handed to every room and meet, so that they need no socket, file or real time themselves."""

    settings: Settings
    clock: Clock
    scheduler: Scheduler
    outbox: Outbox
    committer: Committer
    players: Players
    thinker: Thinker
