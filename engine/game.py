"""The one interface that every game has."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Hashable, Iterable
from random import Random
from typing import Any, ClassVar, Literal, NamedTuple

Action = dict[str, Any]
Event = dict[str, Any]
View = dict[str, Any]
Result = dict[str, Any]
Options = dict[str, Any]

# Who made a move: a person, a bot (the hall's or a client's), a clock that ran out, a stand-in.
Mover = Literal["person", "bot", "clock", "stand_in"]
LEVELS = ("easy", "normal", "expert")


class Refused(Exception):
    """The rules say no, and nothing has changed. `code` is the protocol's code for it."""

    def __init__(self, code: str, message: str, reason: str | None = None) -> None:
        super().__init__(message)
        self.code = code
        self.message = message
        self.reason = reason


class Timer(NamedTuple):
    """The clock that runs now. It starts again whenever this value changes."""

    purpose: Hashable
    seconds: float


class Plan(NamedTuple):
    """What a bot will do, and how long a person would have thought about it."""

    action: Action
    seconds: float


class Step(NamedTuple):
    """A move of a stored game, `at` so many seconds of play, and what came of it."""

    seat: int
    action: Action
    by: Mover
    at: float
    events: list[Event]


class Effort(NamedTuple):
    """How one seat did in one round."""

    outcome: str
    points: int
    seconds: float
    answer: str


class Round(NamedTuple):
    """A finished round, for reviews and reports. `moves` are the indexes of its moves."""

    cards: list[str]
    efforts: list[Effort]
    solution: str
    moves: range


class Game(ABC):
    """One game in progress: a pure function of its seed, its options and its moves."""

    name: ClassVar[str]
    title: ClassVar[str]
    nicknames: ClassVar[tuple[str, ...]] = ()
    # Raise it when a seed and moves would replay differently, and keep the old rules playable.
    rules_version: ClassVar[int]
    seat_counts: ClassVar[range]
    # The keys of a view that the check of the deal compares.
    checked: ClassVar[tuple[str, ...]]
    # Types of action that decide nothing, so it does not matter to a rating who made them.
    formalities: ClassVar[tuple[str, ...]] = ()

    # None until the game is over. It has `winners`, `reason` and, if there are any, `scores`.
    result: Result | None

    @abstractmethod
    def __init__(self, seed: str, seats: int, options: Options) -> None:
        """Deal. `options` are as `fill_options` returns them."""

    @staticmethod
    @abstractmethod
    def fill_options(given: Options) -> Options:
        """Check the options and add the defaults, or raise `Refused`."""

    @staticmethod
    @abstractmethod
    def read(action: Action) -> Action:
        """An action from outside in its clean form, fit to be stored, or raise `Refused`."""

    @abstractmethod
    def play(self, seat: int, action: Action, by: Mover = "person") -> list[Event]:
        """Make a move that `read` has passed, or raise `Refused` and change nothing."""

    @abstractmethod
    def decisions(self) -> dict[int, Hashable]:
        """The seats that may act, each with a value that stays while its decision is open."""

    @abstractmethod
    def legal(self, seat: int) -> list[Action]: ...

    @abstractmethod
    def timer(self) -> Timer | None: ...

    @abstractmethod
    def view(self, seat: int | None) -> View:
        """All that a seat, or a watcher (None), may know."""

    @staticmethod
    def events_for(seat: int | None, events: list[Event]) -> list[Event]:
        """What a seat may know of `events`."""
        return events

    @staticmethod
    @abstractmethod
    def fallback(view: View, legal: list[Action]) -> Action:
        """The move that a time-out or a stand-in makes."""

    @staticmethod
    @abstractmethod
    def plan(level: str, view: View, legal: list[Action], chance: Random) -> Plan:
        """The move of a bot of one of the `LEVELS`."""

    @staticmethod
    @abstractmethod
    def pace(seconds: float, view: View, people: Collection[int]) -> float:
        """How long a bot really waits with a plan of `seconds`, given the seats of people."""

    @staticmethod
    def players_first(view: View) -> bool:
        """Whether the hall's bots and stand-ins must hold back until a player has moved."""
        return False

    @staticmethod
    @abstractmethod
    def hints(view: View, legal: list[Action]) -> list[str]:
        """Sentences that help with the open decision, each giving away more than the last."""

    @abstractmethod
    def rounds(self, steps: Iterable[Step]) -> list[Round]:
        """Sum up this game from the steps that brought it here."""
