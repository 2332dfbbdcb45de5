"""Someone who is connected or holds a seat. Everyone else is only in the journal."""

from dataclasses import dataclass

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
