"""Who may sit in a room, start its game, arrange it and remove others."""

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

    def check_entry(self, player: Player, watch: bool) -> None: ...

    def check_right(self, seating: Seating, player: Player, right: Right) -> None: ...


class OwnerDecides:
    """Anyone may come in, and the owner has every right."""

    def owner(self, seating: Seating) -> Player | None:
        return seating.first

    def check_entry(self, player: Player, watch: bool) -> None:
        pass

    def check_right(self, seating: Seating, player: Player, right: Right) -> None:
        if player is not self.owner(seating):
            raise Refused("not_owner", tr("Only the room's owner can do that."))
