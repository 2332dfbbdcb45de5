"""The options, actions, views, events and result of 24 Points. See docs/game-reference.md."""

from typing import Annotated, Literal, NotRequired, TypedDict

from msgspec import Meta

from ...language import Phrase
from ..options import Option, Seconds, clock_option
from .solver import Operations

# The seconds for a round at each difficulty. 0 is no clock.
CLOCKS = {"easy": 0, "medium": 300, "hard": 90}


class Options(TypedDict):
    difficulty: Annotated[
        Literal["easy", "medium", "hard"],
        Option(
            Phrase("Difficulty"),
            Phrase("24 Points: easy (no clock), medium (300 s) or hard (90 s)."),
            default="easy",
            labels={"easy": Phrase("Easy"), "medium": Phrase("Medium"), "hard": Phrase("Hard")},
            choices={
                word: Phrase("{seconds} s a round", seconds=seconds)
                if seconds
                else Phrase("no clock")
                for word, seconds in CLOCKS.items()
            },
        ),
    ]
    mode: Annotated[
        Literal["race", "turns"],
        Option(
            Phrase("Mode"),
            Phrase("24 Points: race or turns."),
            default="race",
            labels={"race": Phrase("Race"), "turns": Phrase("Turns")},
            choices={"race": Phrase("all solve at once"), "turns": Phrase("one player at a time")},
        ),
    ]
    deal: Annotated[
        Literal["solvable", "any"],
        Option(
            Phrase("Deal"),
            Phrase("24 Points: solvable or any."),
            default="solvable",
            labels={"solvable": Phrase("Solvable"), "any": Phrase("Any")},
            choices={
                "solvable": Phrase("every round can be solved"),
                "any": Phrase("some rounds are impossible"),
            },
        ),
    ]
    seconds: Annotated[
        Seconds,
        clock_option(
            default=None,
            follows="difficulty",
            choices={
                0: Phrase("no clock"),
                30: Phrase("half a minute"),
                120: Phrase("two minutes"),
            },
        ),
    ]
    rounds: Annotated[
        int,
        Meta(ge=1, le=13),
        Option(
            Phrase("Rounds"),
            Phrase("24 Points: fewer rounds than 13."),
            default=None,
            follows="top",
            choices={
                13: Phrase("the whole deck"),
                10: Phrase("shorter"),
                5: Phrase("short"),
                3: Phrase("a taste"),
            },
        ),
    ]
    top: Annotated[
        Literal[10, 13],
        Option(
            Phrase("Top card"),
            Phrase("24 Points: 10 leaves out the court cards."),
            default=13,
            choices={13: Phrase("ace to king"), 10: Phrase("no court cards")},
        ),
    ]
    operations: NotRequired[
        Annotated[
            Operations,
            Option(
                Phrase("Operations"),
                Phrase("24 Points: hands for add-subtract, no-division or all."),
                default="all",
                labels={
                    "all": Phrase("All four"),
                    "no-division": Phrase("No division"),
                    "add-subtract": Phrase("Add and subtract"),
                },
                choices={
                    "all": Phrase("a hand may need any of + - * /"),
                    "no-division": Phrase("+ - * will do"),
                    "add-subtract": Phrase("+ and - will do"),
                },
                place=2,
            ),
        ]
    ]
    stars: NotRequired[
        Annotated[
            Literal["any", 1, 2, 3, "rising"],
            Option(
                Phrase("Stars"),
                Phrase("24 Points: hands of 1, 2 or 3 stars, or rising."),
                default="any",
                labels={"any": Phrase("Any"), "rising": Phrase("Rising")},
                choices={
                    "any": Phrase("easy and hard hands as they come"),
                    1: Phrase("the easiest third"),
                    2: Phrase("the middle third"),
                    3: Phrase("the hardest third"),
                    "rising": Phrase("from easy to hard"),
                },
                place=2,
            ),
        ]
    ]


class Draw(TypedDict):
    type: Literal["draw"]


class Answer(TypedDict):
    """An answer to the round. In the list of legal actions it has no `text`."""

    type: Literal["answer"]
    text: NotRequired[str]


class Pass(TypedDict):
    type: Literal["pass"]


class Impossible(TypedDict):
    type: Literal["impossible"]


Action = Draw | Answer | Pass | Impossible


class LastRound(TypedDict):
    """How a round ended.

    `seat` is None if the house took the points. `solution` is None if the hand had none.
    """

    cards: list[str]
    seat: int | None
    points: int
    solution: str | None


class View(TypedDict):
    game: Literal["twenty-four"]
    seat: int | None
    round: int
    rounds: int
    total: int
    cards: list[str]
    stars: NotRequired[int | None]
    operations: NotRequired[Operations]
    scores: list[int]
    house: int
    waiting: list[int]
    last: LastRound | None
    head_start: NotRequired[bool]


class Dealt(TypedDict):
    """With head starts it comes in stages, each only for some `seats`. None is the watchers."""

    type: Literal["dealt"]
    cards: list[str]
    seats: NotRequired[list[int | None]]


class Passed(TypedDict):
    """A seat gave up the round. `away` is true if a stand-in passed for an absent player."""

    type: Literal["passed"]
    seat: int
    away: NotRequired[bool]


class TimedOut(TypedDict):
    type: Literal["timed_out"]
    seat: int


class RoundOver(LastRound):
    type: Literal["round_over"]


Event = Dealt | Passed | TimedOut | RoundOver


class Result(TypedDict):
    winners: list[int]
    reason: Literal["score", "house", "tie"]
    scores: list[int]
    house: int
