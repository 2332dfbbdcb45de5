"""What every game of the kit sends and receives. docs/game-reference.md explains each field."""

from typing import Any, Literal, NotRequired, TypedDict

Lies = Literal["hand", "pile", "row"]
# A `MoveFields`. Games get it as a plain dict, so that they can read a field without a test.
Move = dict[str, Any]


class MoveFields(TypedDict):
    """The only fields that a move can have. The table knows how to offer each."""

    type: str
    card: NotRequired[str]
    cards: NotRequired[list[str]]
    rank: NotRequired[str]
    suit: NotRequired[str]
    seat: NotRequired[int]
    value: NotRequired[int | str]


class EventFields(TypedDict):
    """An event also has the fields that its game gives it. A hidden card in them is None."""

    type: str


class ZoneView(TypedDict):
    """`cards` are face up to this seat. `known` are face down, but it has seen them go there."""

    count: int
    cards: list[str]
    known: list[str]


class View(TypedDict):
    game: str
    seat: int | None
    hand: list[str]
    sizes: list[int]
    scores: list[int]
    pile: NotRequired[int]
    discards: NotRequired[list[str]]
    waiting: list[int]
    zones: dict[str, ZoneView]
    facts: dict[str, Any]
    options: dict[str, Any]
    # How many seconds screens take to show the last move, such as a finished trick.
    pause: float


class Result(TypedDict):
    winners: list[int]
    reason: str
    scores: list[int]


# The table: all that a front end needs to draw a game that it does not know.


class Words(TypedDict):
    """A text, and what it is about, so that a front end can show that as a picture too."""

    text: str
    seat: NotRequired[int]
    other: NotRequired[int]
    rank: NotRequired[str]
    suit: NotRequired[str]


class TableZone(TypedDict):
    """`groups` has the cards to draw face up, in order. The rest of `count` are face down.

    `by` has the seat from which each card of a row on the table came.
    """

    id: str
    seat: int | None
    label: str
    lies: Lies
    count: int
    groups: list[list[str]]
    caption: NotRequired[str]
    by: NotRequired[dict[str, int]]


class TableMove(Words):
    """A legal move. It is made by picking its `cards`, or by a tap on its `zone`."""

    cards: list[str]
    zone: NotRequired[str]


class Travel(TypedDict):
    """Cards that have just gone from one zone to another. One that went face down is None."""

    source: str
    target: str
    cards: list[str | None]


class Still(TypedDict):
    """The table at one moment, and what has happened since the moment before.

    One of a table's `stills` has `seconds`, for which to show it, and `points` if it ends a hand.
    """

    heading: str
    zones: list[TableZone]
    facts: list[Words]
    scores: list[int]
    lines: list[Words]
    moved: list[Travel]
    seconds: NotRequired[float]
    points: NotRequired[list[int]]


class Table(Still):
    """The table now. Show its `stills` first. `moves` has one entry for each of `legal`."""

    stills: list[Still]
    low_wins: bool
    waiting: list[int]
    prompt: str
    moves: list[TableMove]
    why_not: dict[str, str]
    missed: NotRequired[list[str]]
