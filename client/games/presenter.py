"""What a game must provide to be shown, in plain mode and on the full screen alike."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from math import ceil
from typing import Any, ClassVar, Generic, Literal, NamedTuple

from ...engine.cards import Notation
from ...engine.game import ActionT, EventT, Game, Options, OptionsT, ResultT, ViewT
from ...language import Phrase, join_and, join_commas, tr
from ...protocol.messages import SeatInfo

# JOINED


class Formatter(NamedTuple):
    """The reader has the seat `me`. `symbols`: write 7♥ and ×, not 7H and *."""

    names: list[str]
    me: int | None
    symbols: bool

    @property
    def notation(self) -> Notation:
        return Notation(self.symbols)

    def who(self, seat: int) -> str:
        """For a label or a list. A sentence about the reader needs a template of its own."""
        return tr("You") if seat == self.me else self.names[seat]

    def timed_out(self, seat: int) -> str:
        if seat == self.me:
            return tr("You ran out of time")
        return tr("{name} ran out of time", name=self.names[seat])

    def card(self, card: str) -> str:
        return self.notation.card(card)

    def cards(self, cards: Iterable[str]) -> str:
        return self.notation.cards(cards)

    def arithmetic(self, expression: str) -> str:
        return self.notation.arithmetic(expression)


def minutes(seconds: float) -> str:
    return "{}:{:02}".format(*divmod(ceil(seconds), 60))


# JOINED

Tone = Literal["plain", "strong", "faint", "good", "warning", "alarm"]


class Line(NamedTuple):
    text: str
    tone: Tone = "plain"


class SeatLabel(NamedTuple):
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
class SeatView(Generic[ActionT, ViewT, OptionsT]):
    """One player's sight of a game. `legal` is empty while a move is on its way; `prompt` stays."""

    view: ViewT
    legal: Sequence[ActionT]
    voice: Formatter
    options: OptionsT
    prompt: int | None = None
    seats: Sequence[SeatInfo] = ()

    def sitter(self, seat: int) -> SeatLabel:
        # By name: after a game the room's seats move up when someone leaves.
        for info in self.seats:
            if info["name"] == self.voice.names[seat]:
                away, left = not info["connected"], bool(info.get("left"))
                return SeatLabel(self.voice.who(seat), info["bot"], away and not left, left)
        return SeatLabel(self.voice.who(seat))


# JOINED


class GamePresenter(ABC, Generic[ActionT, ViewT, EventT, OptionsT, ResultT]):
    """An instance presents one scene; the class has the words that need none.

    `game`, `commands` and the four abstract methods make a game playable. The rest has defaults.
    """

    game: ClassVar[type[Game]]
    # The moves as they are typed, for the help.
    commands: ClassVar[Phrase]
    # Values of options as they read inside a line, where that differs from their labels.
    terms: ClassVar[Mapping[Any, Phrase]] = {}
    # What the menu of an option should say besides its choices.
    option_notes: ClassVar[Mapping[str, Phrase]] = {}
    # For `cardhall play`: the option to ask for, the defaults, and what a shared keyboard needs.
    asked_first: ClassVar[str | None] = None
    at_home: ClassVar[Options] = {}
    on_one_keyboard: ClassVar[Options] = {}
    # The options that mean nothing at a table of one.
    needs_company: ClassVar[tuple[str, ...]] = ()
    # Whether a shared keyboard must cover each view. If so, see `without_secrets`.
    secret_hands: ClassVar[bool] = False

    def __init__(self, scene: SeatView[ActionT, ViewT, OptionsT]) -> None:
        self.scene = scene
        self.view = scene.view
        self.voice = scene.voice

    @abstractmethod
    def situation(self) -> list[str]:
        """All that a player needs to decide, in lines."""

    @abstractmethod
    def read(self, text: str) -> ActionT | str:
        """The move that was typed, or a line on how far it has got. Raises `Misread`.

        All that is typed for one decision comes to the same instance.
        """

    @staticmethod
    @abstractmethod
    def to_move(view: ViewT) -> list[int]: ...

    @staticmethod
    @abstractmethod
    def told(event: EventT, voice: Formatter) -> str:
        """An event as everyone may hear it; "" for one that is unknown."""

    def progress(self) -> str:
        """For the heading: how far the game has got."""
        return ""

    def status(self) -> str:
        """Whose move it is, and what it is about."""
        seats = self.to_move(self.view)
        if self.voice.me in seats:
            return tr("Your turn")
        return tr("Waiting for {names}", names=join_commas(map(self.voice.who, seats)))

    @staticmethod
    def names_mover(event: EventT) -> bool:
        """Whether its sentence already says that the clock or a stand-in has moved."""
        return False

    def remark(self, action: ActionT) -> str:
        """What the events will not say of a move, for its maker alone."""
        return ""

    @staticmethod
    def without_secrets(view: ViewT) -> ViewT:
        """A player's view as the others at their keyboard may see it."""
        return view

    @classmethod
    def settings(cls, options: OptionsT, opening: bool = False, alone: bool = False) -> str:
        """The options in a few words. `opening`: they begin a line. `alone`: at a table of one."""
        return join_commas(cls.setting_parts(options, opening, alone))

    @classmethod
    def setting_parts(cls, options: OptionsT, opening: bool, alone: bool) -> list[str]:
        values: Any = options
        return [
            tr(
                "{label}: {value}",
                label=each.option.label,
                value=each.option.label_of(values[name]),
            )
            for name, each in cls.game.declared_options().items()
            if name in values
        ]

    @staticmethod
    def outcome(result: ResultT, voice: Formatter) -> str:
        common: Any = result
        if not common["winners"]:
            return tr("Game over: nobody wins.")
        return tr("Game over: won by {names}.", names=join_and(map(voice.who, common["winners"])))

    @staticmethod
    def standings(result: ResultT, voice: Formatter) -> list[str]:
        return []

    @staticmethod
    def rivals(result: ResultT) -> list[str]:
        """For a line of history: who else was in the running, without having a seat."""
        return []

    @classmethod
    def uncovered(cls, views: list[ViewT], options: OptionsT, voice: Formatter) -> list[str]:
        """For a replay: the table with all cards shown, from every seat's view."""
        lines = (
            line for view in views for line in cls(SeatView(view, [], voice, options)).situation()
        )
        return list(dict.fromkeys(lines))
