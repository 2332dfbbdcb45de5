"""The one interface that every game has."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from random import Random
from typing import Any, ClassVar, Generic, Literal, NamedTuple

from typing_extensions import TypeVar

from ..language import Phrase
from .cards import ASCII_NOTATION, Notation
from .options import BadOption, DeclaredOption, Preset, read_declarations, validate_options

# For code that serves every game. It may count on an action's and an event's `type`, a view's
# `game` and `seat`, and a result's `winners` and `reason`. All other keys are the game's own.
Action = dict[str, Any]
Event = dict[str, Any]
View = dict[str, Any]
Result = dict[str, Any]
Options = dict[str, Any]

ActionT = TypeVar("ActionT", default=Any)
ViewT = TypeVar("ViewT", default=Any)
EventT = TypeVar("EventT", default=Any)
OptionsT = TypeVar("OptionsT", default=Any)
ResultT = TypeVar("ResultT", default=Any)

# Who made a move: a person, a bot (the hall's or a client's), a clock that ran out, a stand-in.
Mover = Literal["person", "bot", "clock", "stand_in"]


class Level(NamedTuple):
    """How well a bot plays, as menus offer it."""

    label: Phrase
    note: Phrase


LEVELS = {
    "easy": Level(Phrase("Easy bot"), Phrase("for beginners")),
    "normal": Level(Phrase("Normal bot"), Phrase("a fair match")),
    "expert": Level(Phrase("Expert bot"), Phrase("hard to beat")),
}


class Refused(Exception):
    """The rules say no, and nothing has changed. `code` is the protocol's code for it.

    A wrong answer also has a `reason`, and the text that was `tried`, for the record.
    """

    def __init__(self, code: str, message: str, reason: str | None = None, tried: str = "") -> None:
        super().__init__(message)
        self.code = code
        self.message = message
        self.reason = reason
        self.tried = tried


class GameTypes(NamedTuple):
    """A game's own types, for the schema. Each is a TypedDict, or a union of them."""

    action: Any
    view: Any
    event: Any
    options: Any
    result: Any


class Timer(NamedTuple):
    """The clock that runs now. It starts again whenever this value changes."""

    purpose: Hashable
    seconds: float


class Plan(NamedTuple, Generic[ActionT]):
    """What a bot will do, and how long a person would have thought about it."""

    action: ActionT
    seconds: float


class Step(NamedTuple, Generic[EventT]):
    """A move of a stored game, `at` so many seconds of play, and what came of it."""

    seat: int
    action: Action
    by: Mover
    at: float
    events: list[EventT]


class Decision(NamedTuple, Generic[ActionT, ViewT]):
    """What a seat knew, could do and did."""

    view: ViewT
    legal: list[ActionT]
    action: ActionT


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


class RoundHeading(NamedTuple):
    """What a review says of a round as a whole."""

    title: str = ""
    stars: int | None = None
    note: str = ""


class Game(ABC, Generic[ActionT, ViewT, EventT, OptionsT, ResultT]):
    """One game in progress: a pure function of its seed, its options and its moves."""

    name: ClassVar[str]
    title: ClassVar[Phrase]
    nicknames: ClassVar[tuple[str, ...]] = ()
    # What it is about in a few words, and its rules in paragraphs.
    aim: ClassVar[Phrase]
    rules: ClassVar[tuple[Phrase, ...]]
    types: ClassVar[GameTypes]
    # Raise it when a seed and moves would replay differently, and keep the old class registered.
    rules_version: ClassVar[int]
    # Those that this class plays too, since the later ones only added options. See `version_for`.
    older_versions: ClassVar[tuple[int, ...]] = ()
    presets: ClassVar[Mapping[str, Preset]] = {}
    # The options of the day's game for one, if it has such a thing. They never change.
    daily: ClassVar[Mapping[str, Any] | None] = None
    # Personal bests are kept for each value of this option, at the defaults of all the others.
    bests_option: ClassVar[str | None] = None
    seat_counts: ClassVar[range]
    # The keys of a view that the check of the deal compares.
    checked: ClassVar[tuple[str, ...]]
    # Types of action that decide nothing, so it does not matter to a rating who made them.
    formalities: ClassVar[tuple[str, ...]] = ()

    # None until the game is over.
    result: ResultT | None

    @abstractmethod
    def __init__(self, seed: str, seats: int, options: OptionsT) -> None:
        """Deal. `options` are as `fill_options` returns them."""

    @classmethod
    def declared_options(cls) -> dict[str, DeclaredOption]:
        return read_declarations(cls.types.options)

    @classmethod
    def fill_options(cls, given: Mapping[str, Any]) -> OptionsT:
        """Check the options and add the defaults, or raise `Refused`."""
        try:
            return cls.resolve_options(validate_options(cls.title, cls.declared_options(), given))
        except BadOption as problem:
            raise Refused("bad_option", str(problem)) from None

    @classmethod
    def version_for(cls, options: OptionsT) -> int:
        """The oldest rules that know these options, so that older clients can check the deal."""
        return cls.rules_version

    @classmethod
    def value_of(cls, name: str, options: Mapping[str, Any]) -> Any:
        """Of an option, also one that `fill_options` has left out."""
        return options.get(name, cls.declared_options()[name].option.default)

    @classmethod
    def categories(cls) -> dict[str, str]:
        """Those in which personal bests are kept, each with its label."""
        if cls.bests_option is None:
            return {}
        option = cls.declared_options()[cls.bests_option].option
        return {value: option.label_of(value) for value in option.choices}

    @classmethod
    def category_of(cls, options: Mapping[str, Any]) -> str | None:
        """The one in which a game alone with these options counts, if any."""
        if cls.bests_option is None:
            return None
        value = cls.value_of(cls.bests_option, options)
        return value if cls.fill_options({cls.bests_option: value}) == options else None

    @staticmethod
    def resolve_options(options: Any) -> OptionsT:
        """Fill in those that follow from others, or raise `BadOption` if some do not agree."""
        return options

    @staticmethod
    @abstractmethod
    def read(action: Mapping[str, Any]) -> ActionT:
        """An action from outside in its clean form, fit to be stored, or raise `Refused`."""

    @abstractmethod
    def play(self, seat: int, action: ActionT, by: Mover = "person") -> list[EventT]:
        """Make a move that `read` has passed, or raise `Refused` and change nothing."""

    @abstractmethod
    def decisions(self) -> dict[int, Hashable]:
        """The seats that may act, each with a value that stays while its decision is open."""

    @abstractmethod
    def legal(self, seat: int) -> list[ActionT]: ...

    @abstractmethod
    def timer(self) -> Timer | None: ...

    @abstractmethod
    def view(self, seat: int | None) -> ViewT:
        """All that a seat, or a watcher (None), may know."""

    def views(self, seats: Iterable[int | None]) -> list[ViewT]:
        """Each one's `view`, to be sent at once: they may share lists, also with the game."""
        return [self.view(seat) for seat in seats]

    @staticmethod
    def events_for(seat: int | None, events: list[EventT]) -> list[EventT]:
        """What a seat may know of `events`."""
        return events

    @staticmethod
    @abstractmethod
    def fallback(view: ViewT, legal: list[ActionT]) -> ActionT:
        """The move that a time-out or a stand-in makes."""

    @staticmethod
    @abstractmethod
    def plan(level: str, view: ViewT, legal: list[ActionT], rng: Random) -> Plan[ActionT]:
        """The move of a bot of one of the `LEVELS`."""

    @staticmethod
    @abstractmethod
    def pace(seconds: float, view: ViewT, people: Collection[int]) -> float:
        """How long a bot really waits with a plan of `seconds`, given the seats of people."""

    @staticmethod
    def waits_for_people(view: ViewT) -> bool:
        """Whether the hall's bots and stand-ins must hold back until a player has moved."""
        return False

    @staticmethod
    @abstractmethod
    def hints(view: ViewT, legal: list[ActionT], notation: Notation = ASCII_NOTATION) -> list[str]:
        """Sentences that help with the open decision, each giving away more than the last."""

    @staticmethod
    def scores_of(result: ResultT) -> list[int] | None:
        """By seat, higher being better, if the game has more to tell than who won."""
        return None

    @staticmethod
    def is_flawless(result: ResultT) -> bool:
        """Whether nothing was missed in a game alone, so that its time can be a best."""
        return False

    @abstractmethod
    def rounds(self, steps: Iterable[Step[EventT]]) -> Iterable[Round]:
        """Sum up this game from its steps, which are made as they are taken from `steps`."""

    def describe_round(self, number: int, played: Round, notation: Notation) -> RoundHeading:
        return RoundHeading()

    @staticmethod
    def advise(decisions: Sequence[Decision[ActionT, ViewT]], notation: Notation) -> list[str]:
        """For a review: which of one seat's decisions mattered, and what would have been better."""
        return []

    @staticmethod
    @abstractmethod
    def describe_effort(effort: Effort, notation: Notation) -> str:
        """For a review, to stand after the player's name."""
