"""A game of the arena as a file that people keep and send."""

import json
from collections.abc import Hashable
from typing import Annotated, Any, NamedTuple

import msgspec

from ....engine.game import Action, Game, Mover, Options, Refused, View
from ....engine.registry import rules_for
from ....language import tr
from .schedule import Schedule
from .simulation import Move

FORMAT = "cardhall-arena-game"
# Raise it when a reader of this version would misread a file, and go on reading the older ones.
VERSION = 1

Seat = Annotated[int, msgspec.Meta(ge=0)]


class BadFile(Exception):
    """Its text says what is wrong, to stand after the file's name."""


class _Header(msgspec.Struct):
    version: Annotated[int, msgspec.Meta(ge=1)]


class SavedMove(msgspec.Struct):
    seat: Seat
    action: Action
    by: Mover
    at: Annotated[float, msgspec.Meta(ge=0, le=1e9)]


class Question(NamedTuple):
    """What a strategy was given, after so many `moves` of the game."""

    view: View
    legal: list[Action]
    moves: int


class SavedGame(msgspec.Struct):
    """It was kept for `seat`, which lost it. With a `fault`, the moves stop where that happened."""

    game: str
    rules: int
    options: Options
    seed: str
    players: list[str]
    seat: Seat
    fault: str | None
    moves: list[SavedMove]

    def after(self, moves: int) -> Game:
        """The game as it stood after so many moves."""
        rules = rules_for(self.game, self.rules)
        if rules is None:
            raise BadFile(tr("its game needs a newer cardhall: update."))
        game = rules(self.seed, len(self.players), rules.fill_options(self.options))
        for move in self.moves[:moves]:
            _make(game, move)
        return game

    def questions(self) -> list[Question]:
        """All that `seat` was asked, in order. A fault came of the last."""
        game = self.after(0)
        asked: list[Question] = []
        before: dict[int, Hashable] = {}
        for made, move in enumerate([*self.moves, None]):
            now = game.decisions()
            if self.seat in now and (self.seat, now[self.seat]) not in before.items():
                asked.append(Question(game.view(self.seat), game.legal(self.seat), made))
            before = now
            if move:
                _make(game, move)
        return asked

    def as_text(self) -> str:
        """A move on each line, and ASCII only, which no editor or mail program spoils."""
        fields: dict[str, Any] = {"format": FORMAT, "version": VERSION, **msgspec.to_builtins(self)}
        moves = ",\n".join(f"    {json.dumps(move)}" for move in fields.pop("moves"))
        lines = "".join(f'  "{name}": {json.dumps(value)},\n' for name, value in fields.items())
        return f'{{\n{lines}  "moves": [\n{moves}\n  ]\n}}\n'


def _make(game: Game, move: SavedMove) -> None:
    game.play(move.seat, game.read(move.action), move.by)


def saved_game(
    schedule: Schedule, number: int, player: int, moves: list[Move], fault: str | None = None
) -> SavedGame:
    seating = schedule.seating(number)
    return SavedGame(
        game=schedule.game.name,
        rules=schedule.game.rules_version,
        options=schedule.options,
        seed=schedule.deal(number),
        players=[schedule.entries[each].name for each in seating],
        seat=seating.index(player),
        fault=fault,
        moves=[SavedMove(seat, action, by, round(at, 3)) for seat, action, by, at in moves],
    )


def read_game(content: bytes) -> SavedGame:
    """A game that can be played through, or raise `BadFile`."""
    fields = _json_in(content)
    if not isinstance(fields, dict) or ("format", FORMAT) not in fields.items():
        raise BadFile(tr("it is no game that cardhall arena has saved."))
    try:
        # Not strict, since tools that rewrite JSON turn 1 into 1.0.
        if msgspec.convert(fields, _Header, strict=False).version > VERSION:
            raise BadFile(tr("a newer cardhall has saved it: update."))
        saved = msgspec.convert(fields, SavedGame, strict=False)
        _check(saved)
    except (msgspec.ValidationError, Refused, UnicodeError) as problem:
        raise BadFile(tr("it is damaged ({why}).", why=str(problem).rstrip("."))) from None
    return saved


def _json_in(content: bytes) -> Any:
    try:
        return json.loads(content)
    except json.JSONDecodeError as problem:
        why = tr("it is no saved game, or is damaged at line {line}.", line=problem.lineno)
    except (ValueError, RecursionError):
        why = tr("it is no saved game, or is not in UTF-8.")
    raise BadFile(why)


def _check(saved: SavedGame) -> None:
    rules, seats = rules_for(saved.game, saved.rules), len(saved.players)
    highest = max([saved.seat, *(move.seat for move in saved.moves)])
    if rules and (seats not in rules.seat_counts or highest >= seats):
        raise BadFile(tr("its players do not fit its seats."))
    if saved.fault is None and not saved.after(len(saved.moves)).result:
        raise BadFile(tr("its last moves are missing."))
    saved.questions()
