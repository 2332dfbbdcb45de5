"""Who may enter a room, start its game, change its set-up and remove others."""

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
    """The permissions in one kind of room. Each `check_` method raises `Refused` to say no."""

    # The meet that the room belongs to, as its members are shown it.
    meet_tag: MeetTag | None = None
    # Whether it is listed for everyone, or only for its players and the host.
    public = True
    hints = True
    # Whether its seats are assigned by whoever opened it, who also closes it. A player then keeps
    # their seat even when they leave.
    keeps_seats = False

    def is_frozen(self) -> bool:
        """Return whether the game must stay paused even while its players are connected."""
        return False

    @abstractmethod
    def owner(self, seating: Seating) -> Player | None: ...

    @abstractmethod
    def check_entry(self, seating: Seating, player: Player, watch: bool) -> None: ...

    @abstractmethod
    def check_right(self, seating: Seating, player: Player, right: Right) -> None: ...


class OwnerPolicy(Policy):
    """An ordinary room: the owner and the host have every right. Anyone not barred may enter."""

    def owner(self, seating: Seating) -> Player | None:
        return seating.owner

    def check_entry(self, seating: Seating, player: Player, watch: bool) -> None:
        if player in seating.barred and not player.host:
            message = tr("You were removed from this room: ask its owner to allow you back.")
            raise Refused("removed", message)

    def check_right(self, seating: Seating, player: Player, right: Right) -> None:
        if not (player.host or player is self.owner(seating)):
            raise Refused("not_owner", tr("Only the room's owner can do that."))


class SoloPolicy(OwnerPolicy):
    """The game of the day: its player may restart it, but nobody may enter or change it."""

    def check_entry(self, seating: Seating, player: Player, watch: bool) -> None:
        raise Refused("room_full", tr("That table is for one player, and nobody may watch."))

    def check_right(self, seating: Seating, player: Player, right: Right) -> None:
        if right == "arrange":
            raise Refused(
                "not_owner", tr("This game is the same for everyone: it cannot be changed.")
            )
        super().check_right(seating, player, right)
