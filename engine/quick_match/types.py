"""The options, actions, views, events and result of Quick Match. See docs/game-reference.md."""

from typing import Annotated, Literal, TypedDict

from ...language import Phrase
from ..options import Seconds, clock_option


class Options(TypedDict):
    seconds: Annotated[
        Seconds,
        clock_option(
            default=60,
            choices={
                60: Phrase("a minute a turn"),
                30: Phrase("30 s a turn"),
                10: Phrase("10 s a turn"),
                0: Phrase("no clock"),
            },
        ),
    ]


class Draw(TypedDict):
    type: Literal["draw"]


class Take(TypedDict):
    type: Literal["take"]


class Discard(TypedDict):
    type: Literal["discard"]
    card: str


Action = Draw | Take | Discard


class View(TypedDict):
    game: Literal["quick-match"]
    seat: int | None
    hand: list[str]
    sizes: list[int]
    pile: int
    discards: list[str]
    known: list[list[str]]
    turn: int
    turns: int


class Drew(TypedDict):
    """A seat drew from the pile. `card` is None for everyone but that seat."""

    type: Literal["drew"]
    seat: int
    card: str | None


class Took(TypedDict):
    type: Literal["took"]
    seat: int
    card: str


class Discarded(TypedDict):
    type: Literal["discarded"]
    seat: int
    card: str


class Reshuffled(TypedDict):
    type: Literal["reshuffled"]


class TimedOut(TypedDict):
    type: Literal["timed_out"]
    seat: int


Event = Drew | Took | Discarded | Reshuffled | TimedOut


class Result(TypedDict):
    winners: list[int]
    reason: Literal["flush", "stalemate"]
    hands: list[list[str]]
