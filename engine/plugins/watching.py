"""Catching a game's mistake on the line that makes it. `check.py` plays games that are watched."""

import random
import re
import sys
from collections.abc import Callable, Generator, Mapping
from contextlib import contextmanager
from types import FrameType
from typing import Any, cast

from ...language import Phrase
from ..cards import VALUES
from ..kit.card_game import CardGame
from ..kit.journal import hide_cards
from ..kit.table import Wording
from ..kit.types import Move
from ..kit.zones import Cards, all_zones, declared_zones
from .faults import BadGame, line_of

# pyright: reportPrivateUsage=false

# Of one call of a game's method.
MAX_LINES = 1_000_000
CARD_IN_TEXT = re.compile(r"(?<!\w)(10|[2-9AJQK])[CDHS♣♦♥♠](?!\w)")
ONLY_TRANSFER = "Change a zone only with `transfer`, `draw` or `shuffle`."
ONLY_SHUFFLE = "A replay cannot repeat the module `random`: use only `self.shuffle`."
SHARED_RANDOM: object = cast(Any, random.shuffle).__self__
LIST_CHANGES = (
    *("append", "extend", "insert", "remove", "pop", "clear", "sort", "reverse"),
    *("__setitem__", "__delitem__", "__iadd__", "__imul__"),
)


def _only_for_the_kit(change: Callable[..., Any]) -> Callable[..., Any]:
    def guarded(*arguments: Any, **named: Any) -> Any:
        if not _is_kit(sys._getframe(1)):
            raise BadGame(ONLY_TRANSFER)
        return change(*arguments, **named)

    return guarded


def _is_kit(frame: FrameType) -> bool:
    while frame.f_back and frame.f_globals.get("__name__") in ("copy", "random"):
        frame = frame.f_back
    return frame.f_globals.get("__package__") in ("cardhall.engine.kit", __package__)


_GUARDS = {
    "__slots__": (),
    **{name: _only_for_the_kit(getattr(list, name)) for name in LIST_CHANGES},
}
GuardedCards: Any = type("Cards", (Cards,), _GUARDS)
GuardedSeats: Any = type("list", (list,), _GUARDS)


def watched(rules: type[CardGame], swap: Mapping[str, str] = {}) -> type[CardGame]:
    """Return a subclass that raises `BadGame` at a mistake. `swap` replaces cards as it deals."""
    zones = declared_zones(rules)
    kit_names = {*dir(CardGame), *CardGame.__annotations__, "seats", "options", "hands_played"}

    def fail_if(cause: str | None, attribute: str | None = None) -> None:
        """Without an attribute, the line is the one that is running."""
        if cause:
            raise BadGame(cause, line_of(rules, attribute) if attribute else None)

    class Watched(rules):  # pyright: ignore[reportUntypedBaseClass]
        def __init__(self, *arguments: Any) -> None:
            super().__init__(*arguments)
            for cards in all_zones(self):
                cards.__class__ = GuardedCards
            for name in zones:
                if not isinstance(zone := getattr(self, name), Cards):
                    setattr(self, name, GuardedSeats(zone))

        def __setattr__(self, name: str, value: Any) -> None:
            if not _is_kit(sys._getframe(1)):
                if name in zones:
                    raise BadGame(
                        f"`self.{name}` is a zone, so it cannot be a fact. {ONLY_TRANSFER}"
                    )
                if name in kit_names or callable(getattr(rules, name, None)):
                    raise BadGame(f"`self.{name}` is already in use: give the fact another name.")
                if name.startswith("_"):
                    raise BadGame(f"Bots and words cannot see `self.{name}`: leave out the `_`.")
                fail_if(why_not_plain(value))
            super().__setattr__(name, value)

        def deal(self) -> None:
            self.pile[:] = [swap.get(card, card) for card in self.pile]
            super().deal()  # pyright: ignore[reportAbstractUsage]

        def to_move(self) -> list[int]:
            seats = [*super().to_move()]
            if wrong := [seat for seat in seats if seat not in range(self.seats)]:
                fail_if(f"It is the turn of seat {wrong[0]!r}, which does not exist.", "play")
            return seats

        def say(self, kind: str, /, **fields: Any) -> None:
            if not _is_kit(sys._getframe(1)):
                if kind not in rules.sentences:
                    raise BadGame(f"`sentences` has no {kind!r}.")
                if taken := {"type", "secrets"} & {*fields}:
                    raise BadGame(f"An event cannot have the field {min(taken)!r}.")
                fail_if(why_not_plain(fields))
                fail_if(_why_not_written(rules.sentences[kind], fields, self))
            super().say(kind, **fields)

        def label(self, move: Move) -> Phrase:
            if rules.label is CardGame.label and move["type"] not in rules.labels:
                fail_if(f"The move {move['type']!r} has no label.", "labels")
            return self._written(super().label(move), move, "labels")

        def prompt(self, seat: int) -> Phrase:
            return self._written(super().prompt(seat), {}, "prompt")

        def why_not(self, seat: int, card: str) -> Phrase:
            return self._written(super().why_not(seat, card), {"card": card}, "why_not")

        def notes(self) -> list[Phrase]:
            return [self._written(note, {}, "notes") for note in super().notes()]

        def seat_note(self, seat: int) -> Phrase | None:
            return (note := super().seat_note(seat)) and self._written(note, {}, "seat_note")

        def caption(self, cards: Cards) -> Phrase | None:
            return (caption := super().caption(cards)) and self._written(caption, {}, "caption")

        def arrange(self, cards: Cards) -> list[list[str]]:
            groups = super().arrange(cards)
            if sorted(card for group in groups for card in group) != sorted(cards):
                fail_if(f"The groups {groups} must have each of {cards} once.", "arrange")
            return groups

        def _written(self, phrase: Phrase, fields: Mapping[str, Any], attribute: str) -> Phrase:
            fail_if(_why_not_written(phrase, fields, self), attribute)
            return phrase

    return Watched


@contextmanager
def counting_lines(file: str) -> Generator[None]:
    """Raise `BadGame` in an endless loop of this file, and when it uses the module `random`."""
    lines = depth = 0

    def on_line(frame: FrameType, event: str, _: object) -> Any:
        nonlocal lines, depth
        lines += 1
        depth -= event == "return"
        if lines > MAX_LINES:
            raise BadGame("This loop is endless, or far too slow.")
        return on_line

    def on_call(frame: FrameType, event: str, _: object) -> Any:
        nonlocal lines, depth
        called = frame.f_code.co_filename
        if called == file:
            lines, depth = lines if depth else 0, depth + 1
            return on_line
        if depth and called == random.__file__ and frame.f_locals.get("self") is SHARED_RANDOM:
            raise BadGame(ONLY_SHUFFLE)
        return None

    previous = sys.gettrace()
    sys.settrace(on_call)
    try:
        yield
    finally:
        sys.settrace(previous)


def why_not_plain(value: Any) -> str | None:
    """Say why a value cannot be a fact, or the fields of an event."""
    try:
        hide_cards(value, lambda card: False)
    except TypeError as error:
        return str(error)
    for text in repr(value).split("'")[1::2]:
        if text not in VALUES and CARD_IN_TEXT.search(text):
            return f"Leak: a card within a text, as in {text!r}, cannot be hidden."
    return None


def _why_not_written(phrase: object, fields: Mapping[str, Any], game: CardGame) -> str | None:
    if not isinstance(phrase, Phrase):
        return f"Words must be a Phrase, not {phrase!r}."
    try:
        Wording(type(game), ["name"] * game.seats).words(phrase, fields)
    except (LookupError, TypeError, ValueError):
        return f"{phrase.template!r} cannot be filled in from { {**fields, **phrase.fields} }."
    return None
