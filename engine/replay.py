"""Replaying a stored game from its moves, and reviewing it round by round."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, TypedDict

from ..language import tr, tr_count
from .cards import Notation
from .game import Decision, Game, Refused, Round, Step
from .registry import BUILT_IN


class ReviewedEffort(TypedDict):
    """How one seat did in a round.

    `outcome` is a code, and `text` describes it for people. `advice` is about single moves.
    """

    seat: int
    name: str
    outcome: str
    hints: int
    text: str
    advice: list[str]


class ReviewedRound(TypedDict):
    """One round of a review. `title` is empty if the whole game is a single round."""

    title: str
    cards: list[str]
    stars: int | None
    note: str
    efforts: list[ReviewedEffort]


def replay_moves(game: Game, moves: Iterable[Mapping[str, Any]]) -> Iterator[Step]:
    """Play the moves in a newly dealt `game`, yielding after each so that it can be inspected."""
    for move in moves:
        try:
            seat, action, by = move["seat"], game.parse_action(move["action"]), move["by"]
            events = game.play(seat, action, by)
        except Exception as error:
            if game.name in BUILT_IN:
                raise
            message = tr("That game no longer replays: its plug-in has been changed.")
            raise Refused("no_such_game", message) from error
        yield Step(seat, action, by, move["at"], events)


def review(
    game: Game,
    moves: Iterable[Mapping[str, Any]],
    names: Sequence[str],
    hints: Sequence[Mapping[str, Any]],
    notation: Notation,
) -> Iterator[ReviewedRound]:
    """Replay the moves in a newly dealt `game`, and yield the review of each round.

    `hints` are those that were used. Each has a `seat`, and the index of the `move` that followed.
    """
    return filter(None, review_in_steps(game, moves, names, hints, notation))


def review_in_steps(
    game: Game,
    moves: Iterable[Mapping[str, Any]],
    names: Sequence[str],
    hints: Sequence[Mapping[str, Any]],
    notation: Notation,
) -> Iterator[ReviewedRound | None]:
    """Like `review`, but also yield None after each bit of work, so the caller can pause."""
    # By the index of the move: the seat that made it, and its decision.
    decisions: dict[int, tuple[int, Decision]] = {}

    def record_decisions(moves: Iterable[Mapping[str, Any]]) -> Iterator[Mapping[str, Any]]:
        """Pass the moves on, saving what a person saw before each of theirs is played."""
        for index, move in enumerate(moves):
            if move["by"] == "person":
                seat = move["seat"]
                decisions[index] = seat, Decision(game.view(seat), game.legal(seat), move["action"])
            yield move

    def review_effort(seat: int, played: Round) -> ReviewedEffort:
        effort = played.efforts[seat]
        text = game.describe_effort(effort, notation)
        hints_used = sum(hint["seat"] == seat and hint["move"] in played.moves for hint in hints)
        if hints_used:
            text = tr_count(
                "{effort} ({count} hint)", "{effort} ({count} hints)", hints_used, effort=text
            )
        in_round = (decisions[index] for index in played.moves if index in decisions)
        own_decisions = [decision for mover, decision in in_round if mover == seat]
        advice = game.advise(own_decisions, notation) if own_decisions else []
        return ReviewedEffort(
            seat=seat,
            name=names[seat],
            outcome=effort.outcome,
            hints=hints_used,
            text=text,
            advice=advice,
        )

    steps: list[Step] = []
    for step in replay_moves(game, record_decisions(moves)):
        steps.append(step)
        yield None
    for number, played in enumerate(game.rounds(steps), 1):
        title, stars, note = game.describe_round(number, played, notation)
        efforts: list[ReviewedEffort] = []
        for seat in range(len(names)):
            yield None
            efforts.append(review_effort(seat, played))
        yield ReviewedRound(
            title=title, cards=played.cards, stars=stars, note=note, efforts=efforts
        )
