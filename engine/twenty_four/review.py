"""How each seat did in each round of a game of 24 Points."""

from collections.abc import Iterable, Iterator

from ...language import tr
from ..cards import values_of
from ..game import Effort, Heading, Round, Step
from ..notation import Notation
from .dealing import stars_of
from .solving.solver import solve
from .types import Event, Options

# The answer of a seat that saw that there is none.
IMPOSSIBLE = "impossible"


def rounds_of(steps: Iterable[Step[Event]], seats: int, options: Options) -> Iterator[Round]:
    in_turns, operations = options["mode"] == "turns", options.get("operations", "all")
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
                    answer = event["solution"] or IMPOSSIBLE
                    efforts[step.seat] = Effort("solved", event["points"], seconds, answer)
                rest = Effort("no turn", 0, 0, "") if in_turns else Effort("beaten", 0, seconds, "")
                simplest = solve(values_of(event["cards"]), operations) or ""
                row = [efforts.get(seat, rest) for seat in range(seats)]
                yield Round(event["cards"], row, simplest, range(first_move, index + 1))


def describe_round(number: int, played: Round, options: Options, notation: Notation) -> Heading:
    title = tr("Round {number}", number=number)
    grade = stars_of(played.cards, options)
    if any(effort.outcome == "solved" for effort in played.efforts):
        return Heading(title, grade)
    if not played.solution:
        return Heading(title, grade, tr("Missed: it was impossible"))
    return Heading(
        title, grade, tr("Missed: {solution}", solution=notation.arithmetic(played.solution))
    )


def describe_effort(effort: Effort, notation: Notation) -> str:
    time = notation.duration(effort.seconds)
    match effort.outcome:
        case "solved" if effort.answer == IMPOSSIBLE:
            return tr("solved after {time}: impossible", time=time)
        case "solved":
            return tr(
                "solved after {time}: {answer}",
                time=time,
                answer=notation.arithmetic(effort.answer),
            )
        case "passed":
            return tr("passed after {time}", time=time)
        case "timed out":
            return tr("timed out after {time}", time=time)
        case "away":
            return tr("away after {time}", time=time)
        case "beaten":
            return tr("beaten after {time}", time=time)
        case _:
            return tr("no turn")
