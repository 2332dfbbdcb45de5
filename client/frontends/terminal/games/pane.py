"""A game's own part of the full screen, and a pane for games that have none."""

from abc import ABC, abstractmethod
from typing import Any, Generic, Protocol

from typing_extensions import TypeVar

from .....language import tr
from ....games.presenter import GamePresenter, Misread, Offer, SeatLabel
from ....games.typed import command_of
from ....text import clipped, width_of
from ..canvas import ACCENT, DIM, WARNING, Canvas
from ..field import Field
from ..screen import Key, Notice

# JOINED

# Each stands for the key that does the same.
KEYS = {"hint": "f2", "help": "f1", "rules": "f1", "leave": "esc", "quit": "esc", "exit": "esc"}


def key_for(text: str) -> str | None:
    return KEYS.get(command_of(text))


# JOINED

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


def label_of(sitter: SeatLabel, width: int) -> str:
    """A name, with a word on who is behind it. That they are gone is worth cutting it for."""
    if sitter.away or sitter.left:
        spare = width - width_of(_gone("", sitter.left))
        return _gone(clipped(sitter.name, spare), sitter.left)
    if sitter.bot and width_of(label := tr("{name} (bot)", name=sitter.name)) <= width:
        return label
    return clipped(sitter.name, width)


def _gone(name: str, for_good: bool) -> str:
    return tr("{name} left", name=name) if for_good else tr("{name} away", name=name)


# JOINED


class LinesPane(Pane[GamePresenter]):
    def __init__(self, controls: Controls, table: GamePresenter) -> None:
        super().__init__(controls, table)
        self.begin()

    def begin(self) -> None:
        self.field = Field(200)
        self._reader = self.table

    @property
    def typing(self) -> bool:
        return bool(self.field.text)

    def draw(self, canvas: Canvas) -> None:
        page = canvas.part(1, 0, canvas.width - 2)
        y = _draw_lines(page, self.table.situation())
        if self.table.scene.legal:
            y = page.paragraph(y + 1, tr("Moves: {moves}.", moves=self.table.commands), DIM)
            line = page.part(y=min(y, page.height - 1))
            self.field.draw(line.part(line.write(0, 0, "> ", ACCENT)))

    def draw_result(self, canvas: Canvas, result: Any) -> None:
        _draw_lines(canvas, self.table.standings(result, self.table.voice))

    def keys(self) -> list[Key]:
        return [Key("Enter", tr("move"), self._enter)] if self.table.scene.legal else []

    def typed(self, key: str) -> None:
        self.field.press(key)

    def paste(self, text: str) -> None:
        self.field.paste(text)

    def _enter(self) -> None:
        text = self.field.take()
        if key := key_for(text):
            self.controls.press(key)
            return
        try:
            entered = self._reader.read(text)
        except Misread as problem:
            self.controls.tell(Notice(str(problem), WARNING))
            return
        if isinstance(entered, str):
            self.controls.tell(Notice(entered))
        else:
            self.controls.move(entered)


def _draw_lines(canvas: Canvas, lines: list[str]) -> int:
    y = 1
    for line in lines:
        y = canvas.paragraph(y, line)
    return y
