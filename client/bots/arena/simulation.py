"""Playing one game between bots, in simulated time."""

from collections.abc import Callable, Hashable, Sequence
from math import inf
from random import Random
from typing import NamedTuple

from ....engine.game import Action, Game, Mover, Plan, Refused, View

# A bot: it returns its move, and how many simulated seconds it needs for that.
Planner = Callable[[View, list[Action], Random], Plan]
# The seat, what it did, who did it, and when. A plain tuple, since millions are made.
Move = tuple[int, Action, Mover, float]


class IllegalMove(Exception):
    def __init__(self, seat: int, action: Action, refusal: Refused) -> None:
        self.seat = seat
        self.action = action
        self.refusal = refusal


class _PlannedMove(NamedTuple):
    """These sort by their time, and then by the random `tiebreak`."""

    at: float
    tiebreak: float
    seat: int
    action: Action
    decision: Hashable


def simulate_game(
    game: Game, planners: Sequence[Planner], rng: Random, moves: list[Move]
) -> list[int]:
    """Play `game` with a planner for each seat, append to `moves`, and return the winning seats."""
    now, deadline, timer = 0.0, inf, None
    planned: dict[int, _PlannedMove] = {}
    while not game.result:
        if (running := game.timer()) != timer:
            timer, deadline = running, now + running.seconds if running else inf
        # A seat keeps its plan for as long as it faces the same decision.
        earlier, planned = planned, {}
        for seat, decision in game.decisions().items():
            move = earlier.get(seat)
            if not move or move.decision != decision:
                action, seconds = planners[seat](game.view(seat), game.legal(seat), rng)
                move = _PlannedMove(now + seconds, rng.random(), seat, action, decision)
            planned[seat] = move
        now, _, seat, action, _ = min(planned.values())
        if now > deadline:
            now = deadline
            action = game.fallback(game.view(seat), game.legal(seat))
            game.play(seat, action, "clock")
            moves.append((seat, action, "clock", now))
            continue
        try:
            validated = game.parse_action(action)
            game.play(seat, validated, "bot")
        except Refused as refusal:
            raise IllegalMove(seat, action, refusal) from None
        moves.append((seat, validated, "bot", now))
    return game.winners(game.result)
