"""Who may come into a room, start its game, arrange it and remove others."""

from abc import ABC, abstractmethod
from typing import Literal

from ...engine.game import Refused
from ...language import tr
from ...protocol.meets import MeetTag
from ..players.registry import Player
from .seating import Seating

# To arrange is to change the options or add a bot.
Right = Literal["start", "arrange", "remove"]


class Policy(ABC):
    """Each check raises `Refused`, or lets it be."""

    # What the room is a table of, for its members to see.
    tag: MeetTag | None = None
    # Whether others than its players and the host may know of it.
    public = True
    hints = True
    # Its seats are given out by whoever opened it, who also closes it: nobody loses theirs.
    keeps_seats = False

    def is_frozen(self) -> bool:
        """Whether its game must stand still, even with its players there."""
        return False

    @abstractmethod
    def owner(self, seating: Seating) -> Player | None: ...

    @abstractmethod
    def check_entry(self, seating: Seating, player: Player, watch: bool) -> None: ...

    @abstractmethod
    def check_right(self, seating: Seating, player: Player, right: Right) -> None: ...


class OwnerDecides(Policy):
    """The owner and the host have every right, and anyone who was not removed may come in."""

    def owner(self, seating: Seating) -> Player | None:
        return seating.first

    def check_entry(self, seating: Seating, player: Player, watch: bool) -> None:
        if player in seating.barred and not player.host:
            message = tr("You were removed from this room: ask its owner to allow you back.")
            raise Refused("removed", message)

    def check_right(self, seating: Seating, player: Player, right: Right) -> None:
        if not (player.host or player is self.owner(seating)):
            raise Refused("not_owner", tr("Only the room's owner can do that."))


class TableOfOne(OwnerDecides):
    """Its player may start again. Nobody else comes in, and nothing about it can be changed."""

    def check_entry(self, seating: Seating, player: Player, watch: bool) -> None:
        raise Refused("room_full", tr("That table is for one player, and nobody may watch."))

    def check_right(self, seating: Seating, player: Player, right: Right) -> None:
        if right == "arrange":
            raise Refused(
                "not_owner", tr("This game is the same for everyone: it cannot be changed.")
            )
        super().check_right(seating, player, right)
