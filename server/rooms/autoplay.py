"""The moves that the hall makes itself: for its bots, for absent players and on a time-out."""

from collections.abc import Iterator
from math import inf
from random import Random
from typing import NamedTuple

from ...engine.game import Action, Mover, Plan
from ..storage.shapes import Deal
from .seating import Seat
from .table import Table

STAND_IN_DELAY_SECONDS = 0.7  # slow enough for the others to follow


class DueMove(NamedTuple):
    """A move that the hall will make at the time `at`, in seconds played."""

    at: float
    seat: int
    action: Action
    by: Mover


class Autoplay:
    """Works out the hall's next move in one game. A stand-in is what moves for an absent player."""

    def __init__(self, deal: Deal) -> None:
        self._deal = deal
        # The levels of the hall's own bots, by seat.
        self.bots = {
            seat: entrant.level for seat, entrant in enumerate(deal.players) if entrant.level
        }
        # The seats whose player is absent, each with the time at which the stand-in takes over.
        self.absent: dict[int, float] = {}
        # By seat: a prompt's number, and the move that the bot has planned for it.
        self._plans: dict[int, tuple[int, Plan]] = {}

    def update_absent(self, seats: list[Seat], now: float, grace: float) -> None:
        """Start the grace time of a disconnected player. A seat that was given up gets none."""
        for number, seat in enumerate(seats):
            if seat.link or seat.level:
                self.absent.pop(number, None)
            elif seat.player:
                self.absent.setdefault(number, now + grace)
            else:
                self.absent[number] = min(now, self.absent.get(number, now))

    def moves_due(self, table: Table, now: float) -> Iterator[tuple[int, Action, Mover]]:
        """Yield the move that is due or, after a time-out, the default moves of all waiting seats.

        The caller must play each move before taking the next.
        """
        game, deadline, timer = table.game, table.deadline or inf, table.timer
        due = self.next_move(table)
        if due and due.at <= min(now, deadline):
            yield due.seat, due.action, due.by
        elif deadline <= now:
            while table.timer == timer:
                seat = next(iter(table.prompts))
                yield seat, game.fallback(game.view(seat), game.legal(seat)), "clock"

    def next_move(self, table: Table) -> DueMove | None:
        """Return the earliest move that will be due if nobody else moves."""
        seats = [seat for seat in table.prompts if seat in self.bots or seat in self.absent]
        return min(filter(None, (self._next_move_of(table, seat) for seat in seats)), default=None)

    def forget_plans(self) -> None:
        """Call it after a rollback, when a prompt's number may recur with other cards."""
        self._plans.clear()

    def _next_move_of(self, table: Table, seat: int) -> DueMove | None:
        game, prompt = table.game, table.prompts[seat]
        view, legal = game.view(seat), game.legal(seat)
        if game.waits_for_people(view):
            return None
        if seat in self.absent:
            at = max(self.absent[seat], prompt.opened + STAND_IN_DELAY_SECONDS)
            return DueMove(at, seat, game.fallback(view, legal), "stand_in")
        if seat not in self._plans or self._plans[seat][0] != prompt.number:
            # Seeded, so that a bot decides the same after a restart, and under --seed.
            random = Random(f"{self._deal.seed}:{seat}:{prompt.decision}")
            self._plans[seat] = prompt.number, game.plan(self.bots[seat], view, legal, random)
        plan = self._plans[seat][1]
        people = [other for other, entrant in enumerate(self._deal.players) if not entrant.bot]
        at = prompt.opened + game.bot_delay(plan.seconds, view, people)
        return DueMove(at, seat, plan.action, "bot")
