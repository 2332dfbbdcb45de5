"""An arena's lost and faulted games as files, and which of them are kept."""

import json
import re
from collections.abc import Hashable
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryFile
from typing import Annotated, Any, NamedTuple

import click
import msgspec

from ....engine.game import LEVELS, Action, Game, Mover, Options, Refused, View
from ....engine.registry import rules_for
from ....language import tr
from ....launch.home import home
from .referee import Outcome
from .schedule import Schedule
from .simulation import Move

# JOINED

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


# JOINED

LOSSES_KEPT = 3  # of each entry
FAULTS_AT_HOME = 500


class SavedGames:
    """Without a `folder`, faults go to cardhall's own, so that they can still be run again."""

    def __init__(self, folder: Path | None) -> None:
        self.files: set[Path] = set()
        self._folder = folder or home() / "faults"
        self._losses: dict[int, list[Outcome]] = {}
        if folder:
            try:
                folder.mkdir(parents=True, exist_ok=True)
                TemporaryFile(dir=folder).close()
            except OSError as problem:
                raise self._failure(problem) from None
        else:
            self._clear_out()

    def put(self, saved: SavedGame) -> Path:
        """Its name follows from its content, so it never takes the place of another game."""
        content = saved.as_text().encode()
        owner = "-".join(re.findall(r"\w+", saved.players[saved.seat]))[-40:].strip("-") or "game"
        kind = "lost" if saved.fault is None else "fault"
        file = self._folder / f"{owner}-{kind}-{sha256(content).hexdigest()[:8]}.json"
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            file.write_bytes(content)
        except OSError as problem:
            raise self._failure(problem) from None
        self.files.add(file)
        return file

    def consider_loss(self, schedule: Schedule, outcome: Outcome) -> None:
        """The earliest games are kept, in whichever order the workers finish."""
        levels_only = all(entry.strategy in LEVELS for entry in schedule.entries)
        for player in outcome.losers:
            if levels_only or schedule.entries[player].strategy not in LEVELS:
                losses = [*self._losses.get(player, []), outcome]
                losses.sort(key=lambda loss: loss.number)
                self._losses[player] = losses[: schedule.losses_kept]

    def forget_losses(self) -> None:
        self._losses.clear()

    def put_losses(self, schedule: Schedule) -> None:
        for player, losses in self._losses.items():
            for loss in losses:
                self.put(saved_game(schedule, loss.number, player, loss.moves))

    def _clear_out(self) -> None:
        with suppress(OSError):
            files = sorted(self._folder.glob("*-fault-*.json"), key=lambda f: f.stat().st_mtime)
            for file in files[:-FAULTS_AT_HOME]:
                file.unlink()

    def _failure(self, problem: OSError) -> click.ClickException:
        return click.ClickException(
            tr(
                "No game can be saved in {folder} ({why}): choose another folder with --save.",
                folder=self._folder,
                why=problem.strerror or problem,
            )
        )
