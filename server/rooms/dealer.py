"""Runs one game in a room: takes moves, keeps time, and sends each member their view."""

from collections.abc import Iterable
from typing import Protocol

from ...engine.cards import Notation
from ...engine.game import Action, Event, Mover, Refused
from ...language import Phrase, tr
from ...protocol import limits
from ...protocol.frames import Message
from ...protocol.messages import State
from ...protocol.text import strip_controls
from ..accounts import Account, Address
from ..clock import GameTime
from ..players.registry import Player
from ..scheduler import Task
from ..services import Services
from ..storage.committer import unavailable
from ..storage.shapes import Deal, EndedGame, Hint, Move, RoomTally, SavedGame, WrongAnswer, encode
from .autoplay import Autoplay
from .policy import Policy
from .seating import Seating
from .table import Table

# JOINED

LONGEST_ANSWER = 200


class Notes:
    __slots__ = ("_stages", "hints", "removals", "wrong_answers")

    def __init__(self, game: SavedGame) -> None:
        self.wrong_answers = game.wrong_answers
        self.hints = game.hints
        self.removals = game.removals
        # By seat: its last prompt that had a hint, and how many it had.
        self._stages: dict[int, tuple[int, int]] = {}

    def add_wrong_answer(self, move: int, seat: int, text: str, reason: str, by: Address) -> bool:
        """Says whether it is kept."""
        most = limits.WRONG_ANSWERS_OVER_BUDGET if by.over_budget else limits.WRONG_ANSWERS_KEPT
        if sum(wrong.seat == seat for wrong in self.wrong_answers) >= most:
            return False
        self.wrong_answers.append(
            WrongAnswer(move, seat, strip_controls(text[:LONGEST_ANSWER]), reason)
        )
        by.charge_disk(len(encode(self.wrong_answers[-1])))
        return True

    def add_hint(self, move: int, seat: int, prompt: int, stages: int) -> int:
        """The stage to give, from 1. The last one may be asked for again, and is no new hint."""
        last_prompt, given = self._stages.get(seat, (None, 0))
        given = given if last_prompt == prompt else 0
        if given < stages:
            self._stages[seat] = prompt, given + 1
            if Hint(move, seat) not in self.hints:
                self.hints.append(Hint(move, seat))
        return min(given + 1, stages)

    def roll_back(self, moves_made: int) -> None:
        self.wrong_answers = [wrong for wrong in self.wrong_answers if wrong.move <= moves_made]
        self.hints = [hint for hint in self.hints if hint.move <= moves_made]
        self._stages.clear()


# JOINED

NEVER = float("inf")
# A paused game is saved so often, for the sake of how long it has waited.
SAVE_PAUSED_SECONDS = 1800


class Tables(Protocol):
    def table(self, deal: Deal, first_prompt: int, moves: Iterable[Move]) -> Table: ...


class Venue(Protocol):
    """A room, as its dealer needs it."""

    services: Services
    code: str
    password: str | None
    account: Account
    seating: Seating
    policy: Policy
    games_played: int
    evening: RoomTally

    @property
    def deals(self) -> Tables: ...

    def announce(self) -> None: ...

    def game_over(self, game: EndedGame, record: int) -> None: ...

    def close(self, code: str, message: Phrase) -> None: ...

    def fail(self) -> None: ...


class Dealer:
    """It starts paused; `attend` sets it going."""

    def __init__(self, room: Venue, game: SavedGame) -> None:
        self.room = room
        self.code = room.code
        self.services = room.services
        self.seating = room.seating
        self.deal = game.deal
        self.table = room.deals.table(game.deal, game.first_prompt, game.moves)
        self.notes = Notes(game)
        self._time = GameTime(self.services.clock, game.elapsed, game.waited)
        self._first_prompt = game.first_prompt
        self._autoplay = Autoplay(game.deal)
        self._stalled = False
        self._alarm: Task | None = None
        self._alarm_at = NEVER

    @property
    def paused(self) -> bool:
        return self._time.origin is None

    def act(self, player: Player, prompt: int | None, action: Action) -> None:
        table = self.table
        seat = table.check_turn(player.seat, prompt)
        try:
            self._move(seat, table.game.read(action), "bot" if player.bot else "person")
        except Refused as wrong:
            if wrong.reason and player.link:
                tried = wrong.tried, wrong.reason, player.link.account.address
                if self.notes.add_wrong_answer(table.moves_made, seat, *tried):
                    self.services.committer.mark_changed(self.code)
            raise

    def move_for(self, seat: int, by: Mover) -> None:
        """Make the move of a time-out now. Raises `Refused` if it cannot be stored."""
        if self._stalled:
            raise unavailable()
        game = self.table.game
        self._move(seat, game.fallback(game.view(seat), game.legal(seat)), by)

    def seconds_deciding(self, seat: int) -> float:
        return max(0, self._time.played() - self.table.prompts[seat].opened)

    def hint(self, player: Player, prompt: int | None, notation: Notation) -> Message:
        table, game = self.table, self.table.game
        if not self.room.policy.hints:
            raise Refused("no_hints", tr("There are no hints at this table."))
        if any(who.player not in (None, player.id) for who in self.deal.players):
            raise Refused("no_hints", tr("Hints are for games alone or against the hall's bots."))
        seat = table.check_turn(player.seat, prompt)
        hints = game.hints(game.view(seat), game.legal(seat), notation)
        if not hints:
            raise Refused("no_hints", tr("There is no hint for this move."))
        stage = self.notes.add_hint(table.moves_made, seat, table.prompts[seat].number, len(hints))
        self.services.committer.mark_changed(self.code)
        return {"hint": hints[stage - 1], "stage": stage, "stages": len(hints)}

    def show(self, events: list[Event]) -> None:
        table, outbox = self.table, self.services.outbox
        left = table.time_left(self._time.played())
        seats = self.seating.seats
        for seat, state in zip(seats, table.states(range(len(seats)), events, left)):  # noqa: B905
            if seat.player and (link := seat.player.link):
                outbox.frames.append((link, link.encode(state)))
        if self.seating.watchers:
            outbox.send_to_all(self.seating.watching_links(), table.state(None, events, left))

    def state_for(self, seat: int | None) -> State:
        return self.table.state(seat, [], self.table.time_left(self._time.played()))

    def attend(self) -> None:
        """Follow who is connected: pause or resume, and start or end grace times."""
        if self._stalled or self.room.policy.is_frozen() or not self.seating.attended:
            self._time.pause()
        elif self.paused:
            self._time.resume()
            self._autoplay.absent.clear()
        self._autoplay.attend(self.seating.seats, self._time.played(), self.services.settings.grace)
        self.services.committer.mark_changed(self.code)
        self.stop()
        if self.paused:
            left = self._patience() - self._time.seconds_paused()
            look = Task(self._wait_on, self.room.account, self.room.fail)
            self._alarm = self.services.scheduler.later(
                max(1, min(left, SAVE_PAUSED_SECONDS)), look
            )
        else:
            self._set_alarm()

    def stop(self) -> None:
        if self._alarm:
            self._alarm.cancel()
        self._alarm, self._alarm_at = None, NEVER

    def roll_back(self, moves: int) -> None:
        self.table = self.room.deals.table(
            self.deal, self._first_prompt, self.table.moves()[:-moves]
        )
        self.notes.roll_back(self.table.moves_made)
        self._autoplay.forget_plans()
        self._stalled = True
        self.room.announce()

    def on_storage_recovered(self) -> None:
        self._stalled = False
        self.room.announce()

    def snapshot(self) -> SavedGame:
        return SavedGame(
            room=self.code,
            password=self.room.password,
            deal=self.deal,
            first_prompt=self._first_prompt,
            moves=self.table.moves(),
            wrong_answers=self.notes.wrong_answers,
            hints=self.notes.hints,
            removals=self.notes.removals,
            given_up=[number for number, seat in enumerate(self.seating.seats) if seat.given_up],
            barred=self.seating.barred.names,
            games_played=self.room.games_played,
            evening=self.room.evening,
            elapsed=self._time.played(),
            origin=self._time.origin,
            waited=self._time.seconds_paused(),
        )

    def ended(self) -> EndedGame:
        return EndedGame(
            room=self.code,
            deal=self.deal,
            moves=self.table.moves(),
            wrong_answers=self.notes.wrong_answers,
            hints=self.notes.hints,
            removals=self.notes.removals,
            result=self.table.game.result,
            ended=self.services.clock.wall(),
        )

    def _move(self, seat: int, action: Action, by: Mover) -> None:
        events, packed = self.table.play(seat, action, by, self._time.played())
        self.services.committer.add_move(self.code, packed)
        self.show(events)
        if self.table.game.result:
            ended = self.ended()
            self.room.game_over(ended, self.services.committer.finish_game(ended))
        else:
            self._set_alarm()

    def _set_alarm(self) -> None:
        """An alarm that is too early is left to ring: that is cheaper than moving it each turn."""
        at = self.table.deadline or NEVER
        autoplay = self._autoplay
        if (autoplay.bots or autoplay.absent) and (due := autoplay.next(self.table)):
            at = min(at, due.at)
        if at < self._alarm_at and not self.paused:
            self.stop()
            self._alarm_at = at
            ring = Task(self._ring, self.room.account, self.room.fail, batched=True)
            self._alarm = self.services.scheduler.later(max(0.001, at - self._time.played()), ring)

    def _ring(self) -> None:
        self._alarm, self._alarm_at = None, NEVER
        try:
            for seat, action, by in self._autoplay.moves_due(self.table, self._time.played()):
                self._move(seat, action, by)
        except Refused as refusal:
            if refusal.code != "unavailable":
                raise
        else:
            if not self.table.game.result:
                self._set_alarm()

    def _patience(self) -> float:
        return NEVER if self.room.policy.keeps_seats else self.services.settings.keep_paused

    def _wait_on(self) -> None:
        if self._time.seconds_paused() < self._patience():
            self.attend()
        else:
            self.room.close("closed", Phrase("The room has closed: nobody came back to its game."))
