"""The moves that the hall makes itself: for its bots, for absent players and on a time-out."""

from collections.abc import Callable, Iterator
from concurrent.futures import Future
from math import inf
from random import Random
from typing import NamedTuple

from ...engine.game import Action, Mover, Plan, View
from ...engine.thinking import Answer, needs_thinker
from ..storage.shapes import Deal
from .seating import Seat
from .table import Prompt, Table

STAND_IN_DELAY_SECONDS = 0.7  # slow enough for the others to follow


class DueMove(NamedTuple):
    """A move that the hall will make at the time `at`, in seconds played."""

    at: float
    seat: int
    # None for the default move, which is worked out only when it is due.
    action: Action | None
    by: Mover


class Autoplay:
    """Works out the hall's next move in one game. A stand-in is what moves for an absent player."""

    def __init__(self, deal: Deal, search: Callable[[int, str, str], Answer]) -> None:
        """`search` has a thinker find the move of a seat, for a level and a seed."""
        self._deal = deal
        self._search = search
        # The levels of the hall's own bots, by seat.
        self.bots = {
            seat: entrant.level for seat, entrant in enumerate(deal.players) if entrant.level
        }
        # The seats whose player is absent, each with the time at which the stand-in takes over.
        self.absent: dict[int, float] = {}
        # By seat: a prompt, and the move that the bot has planned for it or is searching for.
        self._plans: dict[int, tuple[Prompt, Plan | Answer]] = {}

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
        deadline, timer = table.deadline or inf, table.timer
        due = self.next_move(table)
        if due and due.at <= min(now, deadline):
            yield due.seat, due.action or table.default_move(due.seat), due.by
        elif deadline <= now:
            while table.timer == timer:
                seat = next(iter(table.prompts))
                yield seat, table.default_move(seat), "clock"

    def next_move(self, table: Table) -> DueMove | None:
        """Return the earliest move that will be due if nobody else moves.

        No bot moves while another is thinking, so that their order does not depend on the machine.
        """
        seats = [seat for seat in table.prompts if seat in self.bots or seat in self.absent]
        moves = [*filter(None, (self._next_move_of(table, seat) for seat in seats))]
        if any(move.at == inf for move in moves):
            moves = [move for move in moves if move.by != "bot"]
        return min(moves, default=None)

    def _next_move_of(self, table: Table, seat: int) -> DueMove | None:
        game, prompt, view = table.game, table.prompts[seat], table.decision_view(seat)
        if game.waits_for_people(view):
            return None
        if seat in self.absent:
            at = max(self.absent[seat], prompt.opened + STAND_IN_DELAY_SECONDS)
            return DueMove(at, seat, None, "stand_in")
        # Compared by identity, because after a rollback an equal prompt may have other cards.
        if seat not in self._plans or self._plans[seat][0] is not prompt:
            self._plans[seat] = prompt, self._plan(table, seat, view)
        plan = self._plans[seat][1]
        if isinstance(plan, Future):
            if not plan.done():
                return DueMove(inf, seat, None, "bot")
            plan = plan.result()
        action, seconds = plan or (None, STAND_IN_DELAY_SECONDS)
        people = [other for other, entrant in enumerate(self._deal.players) if not entrant.bot]
        return DueMove(prompt.opened + game.bot_delay(seconds, view, people), seat, action, "bot")

    def _plan(self, table: Table, seat: int, view: View) -> Plan | Answer:
        game, level, legal = table.game, self.bots[seat], table.game.legal(seat)
        # Seeded, so that a bot decides the same after a restart, and under --seed.
        random = Random(f"{self._deal.seed}:{seat}:{table.prompts[seat].decision}")
        if needs_thinker(type(game), level, legal):
            # Not the deal's seed itself, which would give every card away.
            return self._search(seat, level, str(random.getrandbits(64)))
        return game.plan(level, view, legal, random)
