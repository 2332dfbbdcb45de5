"""Playing a finished game again from its moves, and reviewing it round by round."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, TypedDict

from ..language import tr_count
from .cards import Notation
from .game import Decision, Game, Round, Step

# JOINED


def replay_moves(game: Game, moves: Iterable[Mapping[str, Any]]) -> Iterator[Step]:
    """Make the moves in a newly dealt `game`, stopping after each so that it can be looked at."""
    for move in moves:
        seat, action, by = move["seat"], game.read(move["action"]), move["by"]
        yield Step(seat, action, by, move["at"], game.play(seat, action, by))


# JOINED


class ReviewedEffort(TypedDict):
    """`outcome` is a code, and `text` says it all for people. `advice` is on single moves."""

    seat: int
    name: str
    outcome: str
    hints: int
    text: str
    advice: list[str]


class ReviewedRound(TypedDict):
    """A game that is a single round has no `title`."""

    title: str
    cards: list[str]
    stars: int | None
    note: str
    efforts: list[ReviewedEffort]


def review(
    game: Game,
    moves: Iterable[Mapping[str, Any]],
    names: Sequence[str],
    hints: Sequence[Mapping[str, Any]],
    notation: Notation,
) -> Iterator[ReviewedRound]:
    """`game` is newly dealt. Each of `hints` has a `seat`, and the `move` that it came before."""
    return filter(None, review_in_steps(game, moves, names, hints, notation))


def review_in_steps(
    game: Game,
    moves: Iterable[Mapping[str, Any]],
    names: Sequence[str],
    hints: Sequence[Mapping[str, Any]],
    notation: Notation,
) -> Iterator[ReviewedRound | None]:
    """As `review`, with a None after each small piece of work, for a caller that must not stall."""
    decisions: dict[int, tuple[int, Decision]] = {}

    def noting(moves: Iterable[Mapping[str, Any]]) -> Iterator[Mapping[str, Any]]:
        """Keep what each person saw before they moved."""
        for index, move in enumerate(moves):
            if move["by"] == "person":
                seat = move["seat"]
                decisions[index] = seat, Decision(game.view(seat), game.legal(seat), move["action"])
            yield move

    def effort_of(seat: int, played: Round) -> ReviewedEffort:
        effort = played.efforts[seat]
        text = game.describe_effort(effort, notation)
        used = sum(hint["seat"] == seat and hint["move"] in played.moves for hint in hints)
        if used:
            text = tr_count(
                "{effort} ({count} hint)", "{effort} ({count} hints)", used, effort=text
            )
        own = [decisions[i][1] for i in played.moves if i in decisions and decisions[i][0] == seat]
        advice = game.advise(own, notation) if own else []
        return ReviewedEffort(
            seat=seat,
            name=names[seat],
            outcome=effort.outcome,
            hints=used,
            text=text,
            advice=advice,
        )

    steps: list[Step] = []
    for step in replay_moves(game, noting(moves)):
        steps.append(step)
        yield None
    for number, played in enumerate(game.rounds(steps), 1):
        title, stars, note = game.describe_round(number, played, notation)
        efforts: list[ReviewedEffort] = []
        for seat in range(len(names)):
            yield None
            efforts.append(effort_of(seat, played))
        yield ReviewedRound(
            title=title, cards=played.cards, stars=stars, note=note, efforts=efforts
        )
