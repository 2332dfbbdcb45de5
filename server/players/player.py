"""Someone who is connected or holds a seat. Everyone else is only in the journal."""

from dataclasses import dataclass, field

from ...protocol.text import likeness
from ..links.link import Link


@dataclass(eq=False, slots=True)
class Player:
    id: str
    name: str
    bot: bool
    link: Link | None = None
    # The room's code.
    room: str | None = None
    # None for a watcher, and outside a room.
    seat: int | None = None
    # They have asked that their seat be kept for a while if they drop between games.
    hold: bool = False
    # Their last link's, which counts while they sleep too.
    can: frozenset[str] = frozenset()
    # When they last asked for anything but a ping.
    active: float = 0
    host: bool = False
    # The hall is locked, and the host has yet to let them in.
    waiting: bool = False
    likeness: str = field(init=False)

    def __post_init__(self) -> None:
        self.likeness = likeness(self.name)
