"""The parts of messages that describe meets (lessons and tournaments) and guests to the host.

docs/protocol.md explains each field.
"""

from typing import Any, Literal, NotRequired, TypedDict

Format = Literal["lesson", "tournament"]
Pace = Literal["own", "together"]
Status = Literal["waiting", "running", "paused", "over"]


class MeetTag(TypedDict):
    """Names the meet that an entry in the list of rooms, or a `room` message, belongs to."""

    meet: str
    format: Format
    title: str
    hints: bool


MeetInfo = TypedDict(
    "MeetInfo",
    {
        "id": str,
        "meet": str,
        "format": Format,
        "title": str,
        "class": str | None,
        "game": str,
        "options": dict[str, Any],
        "pace": Pace | None,
        "hints": bool,
        "minutes": float | None,
        "table": int,
        "rounds": int,
        "roster": bool,
        "status": Status,
        "opened": float,
        "started": float | None,
        "ended": float | None,
        # Only for a host: the options of each level, if the lesson has levels.
        "levels": NotRequired[list[dict[str, Any]]],
        "again": NotRequired[bool],
    },
)


class Standing(TypedDict):
    """A member's public score. Guests see those of the first five, and their own."""

    name: str
    place: int | None
    points: float
    round: int
    solved: int
    opposition: NotRequired[float]


class Row(Standing):
    """A member's row on a board. Only the host gets the keys that a `Standing` lacks."""

    player: NotRequired[str | None]
    bot: NotRequired[bool]
    wrong: NotRequired[int]
    hints: NotRequired[int]
    state: NotRequired[Literal["absent", "away", "waiting", "working", "done"]]
    working: NotRequired[float | None]
    stuck: NotRequired[bool]
    late: NotRequired[bool]
    uncounted: NotRequired[bool]
    room: NotRequired[str | None]
    hands: NotRequired[list[str]]
    level: NotRequired[int]
    banned: NotRequired[bool]


class Solution(TypedDict):
    text: str
    count: int


class LastHand(TypedDict):
    round: int
    cards: list[str]
    solutions: list[Solution]


class Knock(TypedDict):
    """Someone who is waiting for the host to let them in."""

    player: str
    name: str


class Claimed(TypedDict):
    """A player whom a claim may mean. `note` says where they are, or when they last played."""

    player: str
    name: str
    note: str


class Claim(TypedDict):
    """Someone who has lost their token, and says that they are the player called `name`."""

    claim: str
    name: str
    players: list[Claimed]


class Board(TypedDict):
    """The live progress and standings of a meet."""

    meet: str
    info: MeetInfo
    status: Status
    public: bool
    clock: float | None
    round: int
    entered: int
    present: int
    done: int
    rows: list[Row]
    you: NotRequired[Standing]
    progress: NotRequired[list[int]]
    names: NotRequired[list[str]]
    last: NotRequired[LastHand]
    cards: NotRequired[list[str]]
    round_clock: NotRequired[float]
    locked: NotRequired[bool]
    knocking: NotRequired[list[Knock]]
    step: NotRequired[int]


class BoardPush(Board):
    type: Literal["board"]


class Try(TypedDict):
    """A wrong answer, and why it was wrong."""

    text: str
    reason: str


class Hand(TypedDict):
    """How one pupil did with one hand."""

    round: int
    cards: list[str]
    outcome: str
    points: int
    seconds: float
    answer: str
    hinted: bool
    tries: list[Try]


class Played(TypedDict):
    """How one entrant did in one game of a tournament."""

    round: int
    outcome: Literal["won", "tied", "lost", "bye", "away", "unfinished"]
    points: float
    opponents: list[str]
    first: bool


class Marks(TypedDict):
    """One member's totals in a meet. `pupil` is the same for that name in every meet."""

    name: str
    pupil: str
    player: str | None
    bot: bool
    absent: bool
    late: bool
    uncounted: bool
    place: int | None
    points: float
    solved: int
    finished: int
    wrong: int
    hints: int
    seconds: float
    opposition: float
    banned: NotRequired[bool]
    pupil_id: NotRequired[int]
    level: NotRequired[int]
    # In `progress`. For each kind of hand, how many were solved and how many were finished.
    skills: NotRequired[dict[str, list[int]]]


class ReportRow(Marks):
    hands: list[Hand]
    games: list[Played]


class HandMarks(TypedDict):
    """How the class did with one hand. `seconds` is the median of those who solved it."""

    round: int
    cards: list[str]
    solution: str
    reached: int
    solved: int
    hinted: int
    wrong: int
    seconds: float | None
    level: NotRequired[int]


class Report(TypedDict):
    info: MeetInfo
    hands: list[HandMarks]
    rows: list[ReportRow]


class Lesson(TypedDict):
    info: MeetInfo
    rows: list[Marks]


class Person(TypedDict):
    """Someone in the hall, as its host sees them."""

    player: str
    name: str
    bot: bool
    host: bool
    connected: bool
    door: str | None
    address: str | None
    room: str | None
    seat: int | None
    meet: str | None
    idle: float | None
    waiting: bool


class Ban(TypedDict):
    player: str
    name: str
    address: str | None
    at: float
