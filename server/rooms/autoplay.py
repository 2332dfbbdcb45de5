"""When the hall's own bots, the stand-ins and the clock move, and how."""

from collections.abc import Iterator
from math import inf
from random import Random
from typing import NamedTuple

from ...engine.game import Action, Mover, Plan
from ..storage.shapes import Deal
from .seating import Seat
from .table import Table

STAND_IN_SECONDS = 0.7  # slow enough for the others to follow


class Due(NamedTuple):
    at: float
    seat: int
    action: Action
    by: Mover


class Autoplay:
    def __init__(self, deal: Deal) -> None:
        self._deal = deal
        self.bots = {seat: who.level for seat, who in enumerate(deal.players) if who.level}
        # The seats without their player, each with the time at which a stand-in takes over.
        self.absent: dict[int, float] = {}
        self._plans: dict[int, tuple[int, Plan]] = {}

    def attend(self, seats: list[Seat], now: float, grace: float) -> None:
        for number, seat in enumerate(seats):
            if seat.link or seat.level:
                self.absent.pop(number, None)
            elif seat.player:
                self.absent.setdefault(number, now + grace)
            else:
                self.absent[number] = min(now, self.absent.get(number, now))

    def moves_due(self, table: Table, now: float) -> Iterator[tuple[int, Action, Mover]]:
        """One move, or all those of a clock that has run out. Make each before asking for more."""
        game, deadline, timer = table.game, table.deadline or inf, table.timer
        due = self.next(table)
        if due and due.at <= min(now, deadline):
            yield due.seat, due.action, due.by
        elif deadline <= now:
            while table.timer == timer:
                seat = next(iter(table.prompts))
                yield seat, game.fallback(game.view(seat), game.legal(seat)), "clock"

    def next(self, table: Table) -> Due | None:
        """The first move that falls due if nothing else happens."""
        seats = [seat for seat in table.prompts if seat in self.bots or seat in self.absent]
        return min(filter(None, (self._due(table, seat) for seat in seats)), default=None)

    def forget_plans(self) -> None:
        """Moves were taken back, so a prompt's number may come again with other cards."""
        self._plans.clear()

    def _due(self, table: Table, seat: int) -> Due | None:
        game, prompt = table.game, table.prompts[seat]
        view, legal = game.view(seat), game.legal(seat)
        if game.waits_for_people(view):
            return None
        if seat in self.absent:
            at = max(self.absent[seat], prompt.opened + STAND_IN_SECONDS)
            return Due(at, seat, game.fallback(view, legal), "stand_in")
        if seat not in self._plans or self._plans[seat][0] != prompt.number:
            # Seeded, so that a bot thinks the same after a restart, and under --seed.
            chance = Random(f"{self._deal.seed}:{seat}:{prompt.decision}")
            self._plans[seat] = prompt.number, game.plan(self.bots[seat], view, legal, chance)
        plan = self._plans[seat][1]
        people = [other for other, who in enumerate(self._deal.players) if not who.bot]
        return Due(prompt.opened + game.pace(plan.seconds, view, people), seat, plan.action, "bot")
