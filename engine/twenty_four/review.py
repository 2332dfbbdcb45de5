"""How each seat did in each round of a game of 24 Points."""

from collections.abc import Iterable

from ..cards import values_of
from ..game import Effort, Round, Step
from .solving.solver import solve
from .types import Event


def rounds_of(steps: Iterable[Step[Event]], seats: int, in_turns: bool) -> list[Round]:
    rounds: list[Round] = []
    efforts: dict[int, Effort] = {}
    first_move, since = 0, 0.0
    for index, step in enumerate(steps):
        seconds = step.at - since
        for event in step.events:
            if event["type"] == "dealt":
                efforts, first_move, since = {}, index + 1, step.at
            elif event["type"] in ("passed", "timed_out"):
                outcome = "away" if step.by == "stand_in" else event["type"].replace("_", " ")
                efforts[step.seat] = Effort(outcome, 0, seconds, "")
                since = step.at if in_turns else since
            elif event["type"] == "round_over":
                if event["seat"] is not None:
                    answer = event["solution"] or "impossible"
                    efforts[step.seat] = Effort("solved", event["points"], seconds, answer)
                rest = Effort("no turn", 0, 0, "") if in_turns else Effort("beaten", 0, seconds, "")
                simplest = solve(values_of(event["cards"])) or ""
                row = [efforts.get(seat, rest) for seat in range(seats)]
                rounds.append(Round(event["cards"], row, simplest, range(first_move, index + 1)))
    return rounds
