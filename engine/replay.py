"""Playing a game again from its moves, as reviews, replays and the check of the deal do."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from .game import Game, Step


def replay(game: Game, moves: Iterable[Mapping[str, Any]]) -> Iterator[Step]:
    """Make the moves in a newly dealt `game`, stopping after each so that it can be looked at."""
    for move in moves:
        seat, action, by = move["seat"], game.read(move["action"]), move["by"]
        yield Step(seat, action, by, move["at"], game.play(seat, action, by))
