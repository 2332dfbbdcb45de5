"""Who may come into a room, start its game, arrange it and remove others."""

from typing import Literal, Protocol

from ...engine.game import Refused
from ...language import tr
from ..players.player import Player
from .seating import Seating

# To arrange is to change the options or add a bot.
Right = Literal["start", "arrange", "remove"]


class Policy(Protocol):
    """Each check raises `Refused`, or lets it be."""

    def owner(self, seating: Seating) -> Player | None: ...

    def check_entry(self, seating: Seating, player: Player, watch: bool) -> None: ...

    def check_right(self, seating: Seating, player: Player, right: Right) -> None: ...


class OwnerDecides:
    """The owner has every right, and anyone whom an owner has not removed may come in."""

    def owner(self, seating: Seating) -> Player | None:
        return seating.first

    def check_entry(self, seating: Seating, player: Player, watch: bool) -> None:
        if player in seating.barred:
            problem = tr("You were removed from this room: ask its owner to allow you back.")
            raise Refused("removed", problem)

    def check_right(self, seating: Seating, player: Player, right: Right) -> None:
        if player is not self.owner(seating):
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
