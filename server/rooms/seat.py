"""A seat in a room."""

from dataclasses import dataclass, field

from ...protocol.frames import Message
from ...protocol.messages import SeatInfo
from ..clock import Alarm
from ..links.link import Link
from ..players.player import Player
from ..storage.shapes import Entrant
from ..storage.solo import Beaten


@dataclass(eq=False, slots=True)
class Seat:
    """It has a `player`, or a `level` for one of the hall's bots, or neither once given up."""

    name: str
    bot: bool
    player: Player | None = None
    level: str | None = None
    salt: str = ""
    # The last state of its last game, for a player whose connection died just before.
    ending: Message = field(default_factory=Message)
    # The personal bests that its last game has set.
    beaten: list[Beaten] = field(default_factory=list[Beaten])
    # Between games, while its player is away: gives it up unless they come back.
    held: Alarm | None = None
    # In a room that keeps seats: whose it is, even while they have left it.
    kept_for: str | None = None

    @property
    def link(self) -> Link | None:
        return self.player and self.player.link

    @property
    def whose(self) -> str | None:
        return self.player.id if self.player else self.kept_for

    @property
    def given_up(self) -> bool:
        return not (self.player or self.level)

    def stop_holding(self) -> None:
        if self.held:
            self.held.cancel()
            self.held = None

    def info(self) -> SeatInfo:
        if self.level:
            return {"name": self.name, "bot": True, "connected": True, "level": self.level}
        if self.given_up:
            return {"name": self.name, "bot": self.bot, "connected": False, "left": True}
        return {"name": self.name, "bot": self.bot, "connected": self.link is not None}

    def entrant(self) -> Entrant:
        return Entrant(self.whose, self.name, self.bot, self.level)
