"""`Pane`: the part of a room's screen that one game draws."""

from abc import ABC, abstractmethod
from typing import Any, Generic, Protocol

from typing_extensions import TypeVar

from .....language import tr
from ....games.presenter import AvailableMove, GamePresenter, SeatLabel
from ....games.typed_input import parse_command
from ....text import clip_text, text_width
from ..canvas import Canvas
from ..screen import KeyBinding, Notice

# Commands that can be typed into a field, and the key that each stands for.
COMMAND_KEYS = {
    "hint": "f2",
    "help": "f1",
    "rules": "f1",
    "leave": "esc",
    "quit": "esc",
    "exit": "esc",
}

PresenterT = TypeVar("PresenterT", bound=GamePresenter, default=Any)


class ParentScreen(Protocol):
    """What a pane or an editor needs of the screen that it is on."""

    def show_notice(self, notice: Notice) -> None: ...

    def press(self, key: str) -> None: ...


class RoomControls(ParentScreen, Protocol):
    """What a pane needs of `RoomScreen`."""

    notice: Notice

    @property
    def is_offline(self) -> bool: ...

    def send_move(self, action: Any) -> None: ...

    def choose_move(self, move: AvailableMove) -> None:
        """Send the move, after asking for confirmation if it has a question."""
        ...


class Pane(ABC, Generic[PresenterT]):
    """Draws a game from its presenter, and turns keys and clicks into moves for `controls`."""

    # Besides the room's: the keys that count once if they are held or doubled.
    single_keys: tuple[str, ...] = ()

    def __init__(self, controls: RoomControls, presenter: PresenterT) -> None:
        self.controls = controls
        self.presenter = presenter

    def update(self, presenter: PresenterT) -> None:
        """Take the presenter of the game's latest state."""
        before, self.presenter = self.presenter, presenter
        if presenter.seat_view.prompt != before.seat_view.prompt:
            self.on_new_prompt()

    @property
    def is_typing(self) -> bool:
        """Whether a line is half typed, so that every character belongs to it."""
        return False

    def on_new_prompt(self) -> None:
        """Reset the input, because the player's prompt has ended or a new one has begun."""

    @abstractmethod
    def draw(self, canvas: Canvas) -> None:
        """Draw the table during a game."""

    def draw_side(self, canvas: Canvas) -> int:
        """Draw above the log, and return the number of rows used."""
        return 0

    @abstractmethod
    def draw_result(self, canvas: Canvas, result: Any) -> None:
        """Draw the table after a game."""

    @abstractmethod
    def keys(self) -> list[KeyBinding]:
        """Return the game's entries for the key bar."""

    @abstractmethod
    def handle_key(self, key: str) -> None:
        """Handle a key that has no action in the key bar."""

    def paste(self, text: str) -> None:
        """Ignore the text, unless the pane has a field."""


def key_for_command(text: str) -> str | None:
    return COMMAND_KEYS.get(parse_command(text))


def format_seat_label(seat_label: SeatLabel, width: int) -> str:
    """Fit a name and its state into `width`. "away" and "left" are kept, "bot" only if it fits."""
    if seat_label.away or seat_label.left:
        spare = width - text_width(_absent_label("", seat_label.left))
        return _absent_label(clip_text(seat_label.name, spare), seat_label.left)
    if seat_label.bot and text_width(label := tr("{name} (bot)", name=seat_label.name)) <= width:
        return label
    return clip_text(seat_label.name, width)


def _absent_label(name: str, has_left: bool) -> str:
    return tr("{name} left", name=name) if has_left else tr("{name} away", name=name)
