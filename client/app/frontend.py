"""What the full screen and plain mode can both do, so that each flow is written once."""

from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from ...engine.twenty_four.practice import Practice
from .replays import Moment
from .session import Session


class Choice(NamedTuple):
    """`word` is what picks it in plain mode, besides its number."""

    word: str
    label: str
    value: Any
    note: str = ""
    # If the label also shows a value: its part that names the choice.
    name: str = ""


class Shortcut(NamedTuple):
    """A choice beside a menu's list: a key on the full screen, its word in plain mode."""

    key: str
    choice: Choice


@dataclass
class Menu:
    """`choices` and `text` are asked again whenever something changes, so a menu can be live."""

    title: str
    choices: Callable[[], Sequence[Choice]]
    text: Callable[[], Sequence[str]] = list
    shortcuts: Callable[[], Sequence[Shortcut]] = list
    # An address to show as a QR code, if there is room.
    link: Callable[[], str] = str
    problem: str = ""
    # The value that is marked at first.
    marked: Any = None
    # What a piped script gets if its next line is not meant for this menu.
    assumed: Any = None
    # Where the choices are numbers: the one that asks for any other. Plain mode gives it those
    # that are typed, which must not be taken for places in the list.
    any_number: Any = None
    # Once this is true the menu closes by itself, with no choice made.
    until: Callable[[], bool] = bool
    # What backing out does, if it is more than going back.
    back: str = ""


class Frontend(ABC):
    """Each question returns None if the player backs out, and raises `Quit` if they quit."""

    symbols: bool
    # Whether a script is typing, not a person.
    piped = False
    # Shown on every screen, if there is room.
    banner = ""

    @property
    def deaf(self) -> bool:
        """Whether the input has ended, so that nothing more can be asked."""
        return False

    @abstractmethod
    def changed(self) -> None:
        """Something that is shown may have changed."""

    @abstractmethod
    def interrupt(self) -> None:
        """Ctrl-C."""

    @abstractmethod
    def wait(self, text: str) -> None:
        """Say what is taking a moment."""

    @abstractmethod
    def notify(self, text: str) -> None:
        """Tell something, whatever the player is doing. "" takes it back where that can be done."""

    @abstractmethod
    async def show_link(self, link: Callable[[], str], until: Callable[[], bool]) -> None:
        """An address, with its QR code."""

    @abstractmethod
    async def ask(
        self,
        question: str,
        default: str = "",
        problem: str = "",
        secret: bool = False,
        until: Callable[[], bool] = bool,
    ) -> str | None:
        """Like a menu, the question closes by itself once `until` is true."""

    @abstractmethod
    async def choose(self, menu: Menu) -> Any: ...

    @abstractmethod
    async def read(
        self, title: str, lines: list[str], until: Callable[[], bool] = bool
    ) -> None: ...

    @abstractmethod
    async def replay(self, title: str, moments: list[Moment]) -> None: ...

    @abstractmethod
    async def practise(self, practice: Practice) -> None: ...

    @abstractmethod
    async def sit(self, session: Session) -> None:
        """Show the room, and its games, until the player is out of it."""

    async def pick(self, title: str, choices: Sequence[Choice], **more: Any) -> Any:
        return await self.choose(Menu(title, lambda: choices, **more))

    async def confirm(self, question: str, yes: str, no: str) -> bool:
        return bool(await self.pick(question, [Choice("no", no, False), Choice("yes", yes, True)]))


# Something that a player has asked for, and that may take questions of its own.
Errand = Callable[[Frontend, Session], Awaitable[None]]
