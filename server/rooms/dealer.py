"""Runs one game in a room: takes moves, keeps its time, and shows each member their view."""

from typing import Protocol

from ...engine.game import Action, Event, Mover, Refused
from ...language import tr
from ...protocol import limits
from ...protocol.messages import State
from ...protocol.text import harmless
from ..gate import Task
from ..links.account import Account
from ..players.player import Player
from ..storage.shapes import Ended, Running, WrongAnswer
from .autoplay import Autoplay
from .seating import Seating
from .services import Services
from .table import Table

NEVER = float("inf")
LONGEST_ANSWER = 200


class Venue(Protocol):
    """A room, as its dealer needs it."""

    services: Services
    code: str
    password: str | None
    account: Account
    seating: Seating

    def announce(self) -> None: ...

    def game_over(self, game: Ended) -> None: ...

    def fail(self) -> None: ...


class Dealer:
    """It starts paused; `attend` sets it going."""

    def __init__(self, room: Venue, game: Running) -> None:
        self.room = room
        self.code = room.code
        self.services = room.services
        self.seating = room.seating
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
        self._alarm: Task | None = None
        self._alarm_at = NEVER

    def elapsed(self) -> float:
        """The seconds played. All of a game's times are these, so a pause stops them all."""
        return self._elapsed if self._origin is None else self.services.clock.now() - self._origin

    def act(self, seat: int | None, prompt: int | None, action: Action, by: Mover) -> None:
        table = self.table
        if seat is None or seat not in table.prompts:
            raise Refused("not_your_turn", tr("It is not your turn."))
        if table.prompts[seat].number != prompt:
            raise Refused("stale", tr("That came too late: the table has moved on."))
        try:
            self._move(seat, table.game.read(action), by)
        except Refused as refusal:
            if refusal.reason:
                self._note_wrong_answer(seat, refusal.tried, refusal.reason)
            raise

    def show(self, events: list[Event]) -> None:
        left, outbox = self._time_left(), self.services.outbox
        for number, seat in enumerate(self.seating.seats):
            if seat.player and (link := seat.player.link):
                outbox.frames.append((link, link.encode(self.state(number, events, left))))
        if self.seating.watchers:
            outbox.send_to_all(self.seating.watching_links(), self.state(None, events, left))

    def show_to(self, member: Player) -> None:
        self.services.outbox.send(member.link, self.state(member.seat, [], self._time_left()))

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
        if self._stalled or not any(seat.link for seat in self.seating.seats):
            self._elapsed, self._origin = now, None
            self.paused_at = self.paused_at or clock.wall()
        elif self._origin is None:
            self._origin, self.paused_at = clock.now() - now, None
            absent.clear()
        for number, seat in enumerate(self.seating.seats):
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

    def suspend(self) -> None:
        """The hall is closing. The players did not go, so their day starts when it is back."""
        self.attend()
        self.paused_at = None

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
        seats = enumerate(self.seating.seats)
        return Running(
            room=self.code,
            password=self.room.password,
            deal=self.deal,
            first_prompt=self._first_prompt,
            moves=self.table.moves(),
            wrong_answers=self._wrong_answers,
            given_up=[number for number, seat in seats if seat.given_up],
            elapsed=self.elapsed(),
            origin=self._origin,
            paused_at=self.paused_at,
        )

    def ended(self) -> Ended:
        moves, result, now = self.table.moves(), self.table.game.result, self.services.clock.wall()
        return Ended(self.code, self.deal, moves, self._wrong_answers, result, now)

    def _time_left(self) -> float | None:
        deadline = self.table.deadline
        return deadline and max(0, round(deadline - self.elapsed(), 3))

    def _move(self, seat: int, action: Action, by: Mover) -> None:
        events, packed = self.table.play(seat, action, by, self.elapsed())
        self.services.committer.moved(self.code, packed)
        self.show(events)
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
            ring = Task(self._ring, self.room.account, self.room.fail, batched=True)
            self._alarm = self.services.gate.later(max(0.001, at - self.elapsed()), ring)

    def _ring(self) -> None:
        self._alarm, self._alarm_at = None, NEVER
        try:
            self._move_what_is_due()
        except Refused as refusal:
            if refusal.code != "unavailable":
                raise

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
