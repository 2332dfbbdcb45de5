"""What a hall says of its meets: how they stand, their boards and their reports."""

from typing import Any, Literal, NotRequired, TypedDict

Format = Literal["lesson", "tournament"]
Pace = Literal["own", "together"]
Status = Literal["waiting", "running", "paused", "over"]


class MeetTag(TypedDict):
    """In a meet's entry of the list of rooms, and in the `room` of each of its tables."""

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
    },
)


class Standing(TypedDict):
    """What is fit for all to see of the first five, and for anyone to see of themselves."""

    name: str
    place: int | None
    points: float
    round: int
    solved: int


class Row(Standing):
    """On the host's board. A guest's has only the keys of a `Standing`."""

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


class Solution(TypedDict):
    text: str
    count: int


class LastHand(TypedDict):
    round: int
    cards: list[str]
    solutions: list[Solution]


class Knock(TypedDict):
    """Someone who waits for the host's yes."""

    player: str
    name: str


class Board(TypedDict):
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


class BoardPush(Board):
    type: Literal["board"]


class Try(TypedDict):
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
    """`pupil` is the same for that name in every meet."""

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
