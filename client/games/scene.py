"""What a presenter is given, and the pieces that it answers with."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Generic, Literal, NamedTuple

from ...engine.game import ActionT, OptionsT, ViewT
from ...protocol.messages import SeatInfo
from .voice import Voice

Tone = Literal["plain", "strong", "faint", "good", "warning", "alarm"]


class Line(NamedTuple):
    text: str
    tone: Tone = "plain"


class Sitter(NamedTuple):
    """Who is behind a seat of a game."""

    name: str
    bot: bool = False
    # A player who is away may come back; one who has left has given the seat up.
    away: bool = False
    left: bool = False


class Offer(NamedTuple, Generic[ActionT]):
    """A move that can be made now. One with a `question` is made only after `yes`."""

    action: ActionT
    label: str
    question: str = ""
    yes: str = ""


class Attempt(dict[str, Any]):
    """A move that is wrong, and is sent only to be counted. `why` is for the player."""

    def __init__(self, why: str, **action: Any) -> None:
        super().__init__(action)
        self.why = why


class Misread(Exception):
    """What was typed is no move. Its text tells the player why."""


@dataclass(frozen=True)
class Scene(Generic[ActionT, ViewT, OptionsT]):
    """One player's sight of a game. `legal` is empty while a move is on its way; `prompt` stays."""

    view: ViewT
    legal: Sequence[ActionT]
    voice: Voice
    options: OptionsT
    prompt: int | None = None
    seats: Sequence[SeatInfo] = ()

    def sitter(self, seat: int) -> Sitter:
        # By name: after a game the room's seats move up when someone leaves.
        for info in self.seats:
            if info["name"] == self.voice.names[seat]:
                away, left = not info["connected"], bool(info.get("left"))
                return Sitter(self.voice.who(seat), info["bot"], away and not left, left)
        return Sitter(self.voice.who(seat))
