"""Runs one game in a room: takes moves, keeps its time, and shows each member their view."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...engine.game import Action, Event, Mover, Refused
from ...protocol import limits
from ...protocol.frames import pack
from ...protocol.messages import State
from ...protocol.text import harmless
from ..clock import Alarm
from ..links.link import Player
from ..storage.shapes import Ended, Running, WrongAnswer
from .autoplay import Autoplay
from .table import Table

if TYPE_CHECKING:
    from .room import Room

NEVER = float("inf")
LONGEST_ANSWER = 200


class Dealer:
    """It starts paused; `attend` sets it going."""

    def __init__(self, room: Room, game: Running) -> None:
        self.room = room
        self.code = room.code
        self.services = room.services
        self.deal = game.deal
        self.names = [entrant.name for entrant in game.deal.players]
        self.table = Table(game.deal, game.first_prompt, game.moves)
        self.paused_at: float | None = game.paused_at or self.services.clock.wall()
        self._first_prompt = game.first_prompt
        self._wrong_answers = game.wrong_answers
        self._autoplay = Autoplay(game.deal)
        self._elapsed = game.elapsed
        self._origin: float | None = None
        self._stalled = False
        self._alarm: Alarm | None = None
        self._alarm_at = NEVER

    def elapsed(self) -> float:
        """The seconds played. All of a game's times are these, so a pause stops them all."""
        return self._elapsed if self._origin is None else self.services.clock.now() - self._origin

    def act(self, seat: int | None, prompt: int | None, action: Action, by: Mover) -> None:
        table = self.table
        if seat is None or seat not in table.prompts:
            raise Refused("not_your_turn", "It is not your turn.")
        if table.prompts[seat].number != prompt:
            raise Refused("stale", "That came too late: the table has moved on.")
        try:
            self._move(seat, table.game.read(action), by)
        except Refused as refusal:
            if refusal.reason:
                self._note_wrong_answer(seat, refusal.tried, refusal.reason)
            raise

    def show(self, members: list[Player], events: list[Event]) -> None:
        deadline, frames = self.table.deadline, self.services.outbox.frames
        left = deadline and max(0, round(deadline - self.elapsed(), 3))
        for member in members:
            if member.link:
                frames.append((member.link, pack(self.state(member.seat, events, left))))

    def state(self, seat: int | None, events: list[Event], clock: float | None) -> State:
        table, game = self.table, self.table.game
        prompt, legal = None, []
        if seat is not None and seat in table.prompts:
            prompt, legal = table.prompts[seat].number, game.legal(seat)
        return {
            "type": "state",
            "names": self.names,
            "view": game.view(seat),
            "events": game.events_for(seat, events),
            "prompt": prompt,
            "legal": legal,
            "clock": clock,
            "clock_total": table.timer and table.timer.seconds,
            "result": game.result,
        }

    def attend(self) -> None:
        """Follow who is connected: pause or resume, and start or end grace times."""
        clock, absent, now = self.services.clock, self._autoplay.absent, self.elapsed()
        if self._stalled or not any(seat.link for seat in self.room.seats):
            self._elapsed, self._origin = now, None
            self.paused_at = self.paused_at or clock.wall()
        elif self._origin is None:
            self._origin, self.paused_at = clock.now() - now, None
            absent.clear()
        for number, seat in enumerate(self.room.seats):
            if seat.link or seat.level:
                absent.pop(number, None)
            elif seat.player:
                absent.setdefault(number, now + self.services.settings.grace)
            else:
                absent[number] = min(now, absent.get(number, now))
        self.services.committer.changed(self.code)
        self.stop()
        self._set_alarm()

    def stop(self) -> None:
        if self._alarm:
            self._alarm.cancel()
        self._alarm, self._alarm_at = None, NEVER

    def roll_back(self, moves: int) -> None:
        self.table = Table(self.deal, self._first_prompt, self.table.moves()[:-moves])
        made = self.table.moves_made
        self._wrong_answers = [wrong for wrong in self._wrong_answers if wrong.move <= made]
        self._autoplay.forget_plans()
        self._stalled = True
        self.room.announce()

    def go_on(self) -> None:
        self._stalled = False
        self.room.announce()

    def saved(self) -> Running:
        seats = enumerate(self.room.seats)
        return Running(
            room=self.code,
            password=self.room.password,
            deal=self.deal,
            first_prompt=self._first_prompt,
            moves=self.table.moves(),
            wrong_answers=self._wrong_answers,
            given_up=[number for number, seat in seats if not (seat.player or seat.level)],
            elapsed=self.elapsed(),
            origin=self._origin,
            paused_at=self.paused_at,
        )

    def ended(self) -> Ended:
        moves, result, now = self.table.moves(), self.table.game.result, self.services.clock.wall()
        return Ended(self.code, self.deal, moves, self._wrong_answers, result, now)

    def _move(self, seat: int, action: Action, by: Mover) -> None:
        events, packed = self.table.play(seat, action, by, self.elapsed())
        self.services.committer.moved(self.code, packed)
        self.show(self.room.members, events)
        if self.table.game.result:
            ended = self.ended()
            self.services.committer.finish(ended)
            self.room.game_over(ended)
        else:
            self._set_alarm()

    def _note_wrong_answer(self, seat: int, text: str, reason: str) -> None:
        if sum(wrong.seat == seat for wrong in self._wrong_answers) < limits.WRONG_ANSWERS_KEPT:
            text = harmless(text[:LONGEST_ANSWER])
            self._wrong_answers.append(WrongAnswer(self.table.moves_made, seat, text, reason))
            self.services.committer.changed(self.code)

    def _set_alarm(self) -> None:
        """An alarm that is too early is left to ring: that is cheaper than moving it each turn."""
        at = self.table.deadline or NEVER
        autoplay = self._autoplay
        if (autoplay.bots or autoplay.absent) and (due := autoplay.next(self.table)):
            at = min(at, due.at)
        if at < self._alarm_at and self._origin is not None:
            self.stop()
            self._alarm_at = at
            self._alarm = self.services.clock.later(max(0.001, at - self.elapsed()), self._ring)

    def _ring(self) -> None:
        self._alarm, self._alarm_at = None, NEVER
        self.services.committer.flush_soon()
        try:
            self._move_what_is_due()
        except Exception as problem:
            if not (isinstance(problem, Refused) and problem.code == "unavailable"):
                self.room.fail()

    def _move_what_is_due(self) -> None:
        table, game, now = self.table, self.table.game, self.elapsed()
        deadline, timer = table.deadline or NEVER, table.timer
        due = self._autoplay.next(table)
        if due and due.at <= min(now, deadline):
            self._move(due.seat, due.action, due.by)
        elif deadline <= now:
            while table.timer == timer:
                seat = next(iter(table.prompts))
                self._move(seat, game.fallback(game.view(seat), game.legal(seat)), "clock")
        else:
            self._set_alarm()
