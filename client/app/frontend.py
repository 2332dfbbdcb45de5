"""What the full screen and plain mode can both do, so that each flow is written once."""

from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from ...engine.twenty_four.practice import Practice
from ...language import current
from .language import ChosenLanguage
from .presenter.meet import MeetPresenter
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
    # Of the group that this choice begins, for the full screen.
    heading: str = ""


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
    # Whether it is a long list of names, in which typing finds one.
    by_name: bool = False


class Frontend(ABC):
    """Each question returns None if the player backs out, and raises `Quit` if they quit."""

    symbols: bool
    # Whether a script is typing, not a person.
    piped = False
    # Shown on every screen, if there is room.
    banner = ""

    def __init__(self) -> None:
        self.language = ChosenLanguage()
        # Set by whoever remembers the language that the player has changed to.
        self.keep_language: Callable[[str], None] = lambda _: None

    def speak(self, tag: str) -> None:
        """Call it first in the task that runs the flows, before it starts any other."""
        self.language.change_to(tag)
        current.set(self.language)

    @property
    def input_closed(self) -> bool:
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
    async def wait_until(self, text: str, until: Callable[[], bool]) -> bool:
        """Wait for someone else. False if the player has stopped waiting."""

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
        instead: Shortcut | None = None,
    ) -> str | None:
        """Like a menu, it closes once `until` is true. `instead` gives its value as the answer."""

    @abstractmethod
    async def ask_lines(self, question: str) -> str | None:
        """For a list, typed or pasted in."""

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

    @abstractmethod
    async def show_meet(self, shown: MeetPresenter) -> None:
        """Show a meet to its host, until they back out or sit down in it."""

    async def pick(self, title: str, choices: Sequence[Choice], **more: Any) -> Any:
        return await self.choose(Menu(title, lambda: choices, **more))

    async def confirm(
        self, question: str, yes: str, no: str, likely: bool = False, text: Sequence[str] = ()
    ) -> bool:
        choices = [Choice("no", no, False), Choice("yes", yes, True)]
        return bool(await self.pick(question, choices, marked=likely, text=lambda: text))


# Something that a player has asked for, and that may take questions of its own.
Errand = Callable[[Frontend, Session], Awaitable[object]]
