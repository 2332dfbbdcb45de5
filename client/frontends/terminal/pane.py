"""What a game needs to be shown on the full screen."""

from abc import ABC, abstractmethod
from typing import NamedTuple, Protocol

from ....engine.game import Action, Options, Result, View
from ....protocol.messages import SeatInfo
from ...games.words import Voice
from ...text import clipped, width_of
from .canvas import Canvas
from .screen import Key, Notice


class Scene(NamedTuple):
    """All that is shown now. `legal` is empty while a move is on its way; `prompt` stays."""

    view: View
    legal: list[Action]
    prompt: int | None
    voice: Voice
    seats: list[SeatInfo]
    options: Options

    def may(self, kind: str) -> bool:
        return any(action["type"] == kind for action in self.legal)

    def label(self, seat: int, width: int) -> str:
        """A seat's name, with a word on who is behind it."""
        name = self.voice.names[seat]
        info = next((each for each in self.seats if each["name"] == name), None)
        who = self.voice.who(seat)
        if info and not info["connected"]:
            return clipped(who, width - 5) + " away"
        return (
            f"{who} (bot)"
            if info and info["bot"] and width_of(who) + 6 <= width
            else clipped(who, width)
        )


class Controls(Protocol):
    """What a pane can ask of the room's screen."""

    def tell(self, notice: Notice) -> None: ...

    def move(self, action: Action) -> None: ...

    def confirm(self, question: str, yes: str, action: Action) -> None:
        """Make the move only after a second, different key."""
        ...


class Pane(ABC):
    def __init__(self, controls: Controls, scene: Scene) -> None:
        self.controls = controls
        self.scene = scene

    def update(self, scene: Scene) -> None:
        self.scene = scene

    @abstractmethod
    def progress(self) -> str:
        """For the heading: how far the game has got."""

    @abstractmethod
    def status(self) -> str:
        """Whose move it is, and what it is about."""

    @abstractmethod
    def draw(self, canvas: Canvas) -> None: ...

    def draw_side(self, canvas: Canvas) -> int:
        """Draw above the log, and return the number of rows used."""
        return 0

    @abstractmethod
    def draw_result(self, canvas: Canvas, result: Result) -> None: ...

    @abstractmethod
    def keys(self) -> list[Key]: ...

    @abstractmethod
    def typed(self, key: str) -> None: ...

    def paste(self, text: str) -> None:  # noqa: B027
        """For a pane with a field."""
