"""What a game needs to be shown, in plain mode and on the full screen alike."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any, ClassVar, Generic

from ...engine.game import ActionT, EventT, Game, Options, OptionsT, ResultT, ViewT
from ...language import Phrase, all_of, listing, tr
from .scene import Scene
from .voice import Voice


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

    def __init__(self, scene: Scene[ActionT, ViewT, OptionsT]) -> None:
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
    def told(event: EventT, voice: Voice) -> str:
        """An event as everyone may hear it; "" for one that is unknown."""

    def progress(self) -> str:
        """For the heading: how far the game has got."""
        return ""

    def status(self) -> str:
        """Whose move it is, and what it is about."""
        seats = self.to_move(self.view)
        if self.voice.me in seats:
            return tr("Your turn")
        return tr("Waiting for {names}", names=listing(map(self.voice.who, seats)))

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
        return listing(cls.setting_parts(options, opening, alone))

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
    def outcome(result: ResultT, voice: Voice) -> str:
        common: Any = result
        if not common["winners"]:
            return tr("Game over: nobody wins.")
        return tr("Game over: won by {names}.", names=all_of(map(voice.who, common["winners"])))

    @staticmethod
    def standings(result: ResultT, voice: Voice) -> list[str]:
        return []

    @staticmethod
    def rivals(result: ResultT) -> list[str]:
        """For a line of history: who else was in the running, without having a seat."""
        return []

    @classmethod
    def uncovered(cls, views: list[ViewT], options: OptionsT, voice: Voice) -> list[str]:
        """For a replay: the table with all cards shown, from every seat's view."""
        lines = (
            line for view in views for line in cls(Scene(view, [], voice, options)).situation()
        )
        return list(dict.fromkeys(lines))
