"""What a game needs to be put into words, for the log, plain mode, menus and replays."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable
from math import ceil
from typing import Any, ClassVar, NamedTuple

from ...engine.cards import SUIT_SYMBOLS
from ...engine.game import Action, Event, Game, Options, Result, Round, View
from ...language import all_of
from ...protocol.messages import RoomInfo

WARN_SECONDS = 10  # before a clock runs out


class Voice(NamedTuple):
    """How to name seats and cards. The seat `me` is called "You"."""

    names: list[str]
    me: int | None
    symbols: bool

    def who(self, seat: int) -> str:
        return "You" if seat == self.me else self.names[seat]

    def wins(self, seats: list[int]) -> str:
        one_other = len(seats) == 1 and seats[0] != self.me
        return f"{all_of(map(self.who, seats))} {'wins' if one_other else 'win'}"

    def card(self, card: str) -> str:
        return card[:-1] + SUIT_SYMBOLS[card[-1]] if self.symbols else card

    def cards(self, cards: Iterable[str]) -> str:
        return " ".join(map(self.card, cards))

    def tidy(self, text: str) -> str:
        """A sum or a hint from the engine, with its signs and cards in our style."""
        if not self.symbols:
            return text
        text = re.sub(r"\b(10|[2-9AJQK])[CDHS]\b", lambda card: self.card(card[0]), text)
        return text.replace("*", "×").replace(" / ", " ÷ ")


def minutes(seconds: float) -> str:
    return "{}:{:02}".format(*divmod(ceil(seconds), 60))


def spent(seconds: float) -> str:
    """A time that has passed. Only one that is left is rounded up."""
    return minutes(round(seconds))


def seat_tags(room: RoomInfo, number: int) -> str:
    """Such as " (you, owner)"."""
    seat = room["seats"][number]
    tags = ["you"] * (number == room.get("you")) + ["owner"] * (number == room.get("owner"))
    tags += [f"{seat.get('level') or ''} bot".strip()] * seat["bot"]
    return f" ({', '.join(tags)})" if tags else ""


class Setting(NamedTuple):
    """An option as menus offer it: some values, each with its meaning."""

    label: str
    values: dict[Any, str]


class Misread(Exception):
    """What was typed is no move. Its text tells the player why."""


class Words(ABC):
    """An instance reads what is typed for one decision."""

    game: ClassVar[type[Game]]
    aim: ClassVar[str]
    rules: ClassVar[list[str]]
    commands: ClassVar[str]
    offered: ClassVar[dict[str, Setting]]
    # For `cardhall play`: the option to ask for, the defaults, and what a shared keyboard needs.
    asked_first: ClassVar[str | None] = None
    at_home: ClassVar[Options] = {}
    on_one_keyboard: ClassVar[Options] = {}
    secret_hands: ClassVar[bool] = False

    def __init__(self, view: View, voice: Voice) -> None:
        self.view = view
        self.voice = voice

    @abstractmethod
    def read(self, text: str) -> Action | str:
        """The move that was typed, or a line on how far it has got. Raises `Misread`."""

    @staticmethod
    @abstractmethod
    def to_move(view: View) -> list[int]: ...

    @staticmethod
    @abstractmethod
    def settings(options: Options) -> str: ...

    @staticmethod
    @abstractmethod
    def told(event: Event, voice: Voice) -> str:
        """An event as everyone may hear it; "" for one that is unknown."""

    @staticmethod
    def remark(view: View, action: Action) -> str:
        """What the events will not say of a move, for its maker alone."""
        return ""

    @staticmethod
    @abstractmethod
    def situation(view: View, legal: list[Action], voice: Voice) -> list[str]:
        """All that a player without a screen needs to decide."""

    @staticmethod
    @abstractmethod
    def outcome(result: Result, voice: Voice) -> str: ...

    @staticmethod
    @abstractmethod
    def standings(result: Result, voice: Voice) -> list[str]: ...

    @staticmethod
    @abstractmethod
    def uncovered(views: list[View], voice: Voice) -> list[str]:
        """The table with all cards shown, from every seat's view."""

    @staticmethod
    @abstractmethod
    def review(rounds: list[Round], voice: Voice) -> list[str]: ...
