"""One game between bots, in simulated time."""

from collections.abc import Callable, Hashable, Sequence
from math import inf
from random import Random
from typing import NamedTuple

from ....engine.game import Action, Game, Mover, Plan, Refused, View

Planner = Callable[[View, list[Action], Random], Plan]
# The seat, what it did, who did it, and when. A plain tuple, since millions are made.
Move = tuple[int, Action, Mover, float]


class IllegalMove(Exception):
    def __init__(self, seat: int, action: Action, refusal: Refused) -> None:
        self.seat = seat
        self.action = action
        self.refusal = refusal


class _Due(NamedTuple):
    """A planned move. The earliest is made first, and a lot settles equal times."""

    at: float
    lot: float
    seat: int
    action: Action
    decision: Hashable


def play_out(game: Game, bots: Sequence[Planner], chance: Random, moves: list[Move]) -> list[int]:
    """Play `game` to its end with a bot for each seat, add to `moves`, and return who has won."""
    now, deadline, timer = 0.0, inf, None
    planned: dict[int, _Due] = {}
    while not game.result:
        if (running := game.timer()) != timer:
            timer, deadline = running, now + running.seconds if running else inf
        earlier, planned = planned, {}
        for seat, decision in game.decisions().items():
            due = earlier.get(seat)
            if not due or due.decision != decision:
                action, seconds = bots[seat](game.view(seat), game.legal(seat), chance)
                due = _Due(now + seconds, chance.random(), seat, action, decision)
            planned[seat] = due
        now, _, seat, action, _ = min(planned.values())
        if now > deadline:
            now = deadline
            action = game.fallback(game.view(seat), game.legal(seat))
            game.play(seat, action, "clock")
            moves.append((seat, action, "clock", now))
            continue
        try:
            clean = game.read(action)
            game.play(seat, clean, "bot")
        except Refused as refusal:
            raise IllegalMove(seat, action, refusal) from None
        moves.append((seat, clean, "bot", now))
    return game.result["winners"]
