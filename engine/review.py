"""A game that has ended, round by round and in words."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, TypedDict

from ..language import tr_count
from .game import Decision, Game, Round, Step
from .notation import Notation
from .replay import replay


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
    return filter(None, review_slowly(game, moves, names, hints, notation))


def review_slowly(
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
    for step in replay(game, noting(moves)):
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
