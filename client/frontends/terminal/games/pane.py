"""A game's own part of the full screen: it draws what the game's presenter says."""

from abc import ABC, abstractmethod
from typing import Any, Generic, Protocol

from typing_extensions import TypeVar

from .....language import tr
from ....games.presenter import GamePresenter
from ....games.scene import Offer, Sitter
from ....text import clipped, width_of
from ..canvas import Canvas
from ..screen import Key, Notice

TableT = TypeVar("TableT", bound=GamePresenter, default=Any)


class Owner(Protocol):
    """The screen that a part is on."""

    def tell(self, notice: Notice) -> None: ...

    def press(self, key: str) -> None: ...


class Controls(Owner, Protocol):
    """What a pane can ask of the room's screen."""

    def move(self, action: Any) -> None: ...

    def accept(self, offer: Offer) -> None:
        """Make its move. If it has a question, only after a second, different key."""
        ...


class Pane(ABC, Generic[TableT]):
    def __init__(self, controls: Controls, table: TableT) -> None:
        self.controls = controls
        self.table = table

    def update(self, table: TableT) -> None:
        before, self.table = self.table, table
        if table.scene.prompt != before.scene.prompt:
            self.begin()

    @property
    def typing(self) -> bool:
        """Whether a line is half typed, so that every character belongs to it."""
        return False

    def begin(self) -> None:
        """The decision that was open has ended, or another has begun."""

    @abstractmethod
    def draw(self, canvas: Canvas) -> None: ...

    def draw_side(self, canvas: Canvas) -> int:
        """Draw above the log, and return the number of rows used."""
        return 0

    @abstractmethod
    def draw_result(self, canvas: Canvas, result: Any) -> None: ...

    @abstractmethod
    def keys(self) -> list[Key]: ...

    @abstractmethod
    def typed(self, key: str) -> None: ...

    def paste(self, text: str) -> None:
        """For a pane with a field."""


def label_of(sitter: Sitter, width: int) -> str:
    """A name, with a word on who is behind it. That they are gone is worth cutting it for."""
    if sitter.away or sitter.left:
        spare = width - width_of(_gone("", sitter.left))
        return _gone(clipped(sitter.name, spare), sitter.left)
    if sitter.bot and width_of(label := tr("{name} (bot)", name=sitter.name)) <= width:
        return label
    return clipped(sitter.name, width)


def _gone(name: str, for_good: bool) -> str:
    return tr("{name} left", name=name) if for_good else tr("{name} away", name=name)
