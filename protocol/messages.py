"""What a hall sends: pushes, replies and their parts."""

from typing import Any, Literal, NotRequired, TypedDict

from ..engine.replay import ReviewedRound
from .meets import (
    Ban,
    BoardPush,
    Knock,
    LastHand,
    Lesson,
    MeetInfo,
    MeetTag,
    Person,
    Report,
    ReportRow,
    Row,
    Standing,
    Status,
)

# JOINED

Map = dict[str, Any]


class Move(TypedDict):
    seat: int
    action: Map
    by: Literal["person", "bot", "clock", "stand_in"]
    at: float
    clock: float | None


class PlayerInfo(TypedDict):
    """Who had a seat. The hall's own bots have a `level` and no `player` id."""

    player: str | None
    name: str
    bot: bool
    level: str | None


class WrongAnswer(TypedDict):
    """`move` is the number of moves that had been made before it."""

    move: int
    seat: int
    text: str
    reason: str


class HintUsed(TypedDict):
    """`move` is the number of moves that had been made before it."""

    move: int
    seat: int


class Summary(TypedDict):
    """A game that has ended. One that was abandoned has no `result`."""

    id: str
    game: str
    options: Map
    started: float
    ended: float
    players: list[PlayerInfo]
    result: Map | None
    rated: bool
    day: NotRequired[str]


class Record(Summary):
    rules: int
    seed_source: Literal["random", "chosen"]
    secret: str
    salts: list[str]
    moves: list[Move]
    wrong_answers: list[WrongAnswer]
    hints: NotRequired[list[HintUsed]]


class ReplayStep(TypedDict):
    """A move and each seat's view after it. The first is the deal, which nobody made."""

    seat: int | None
    by: Literal["person", "bot", "clock", "stand_in"] | None
    at: float
    events: list[Map]
    views: list[Map]


class Rating(TypedDict):
    game: str
    player: str
    name: str
    bot: bool
    rating: float
    games: int
    wins: int


class Best(TypedDict):
    game: str
    category: str
    label: str
    score: int | None
    seconds: float | None


Mark = Literal["solved", "hinted", "missed"]


class Day(TypedDict):
    """A player's first try at the game of a date. Before it, `record` and `share` are None."""

    game: str
    date: str
    streak: int
    record: str | None
    marks: list[Mark]
    share: str | None


# JOINED


class PageInfo(TypedDict):
    url: str
    version: str


class HallInfo(TypedDict):
    id: str
    title: str
    locked: bool
    chat: bool
    fingerprint: NotRequired[str]
    page: NotRequired[PageInfo]


class SeatInfo(TypedDict):
    name: str
    bot: bool
    connected: bool
    level: NotRequired[str]
    left: NotRequired[bool]


class TallyRow(TypedDict):
    """`seat` is None for someone who has gone."""

    name: str
    bot: bool
    seat: int | None
    wins: int
    games: int


class Beaten(TypedDict):
    """A personal best that the last game has set."""

    what: Literal["score", "seconds"]
    value: float
    before: float | None
    message: str


class RoomInfo(TypedDict):
    room: str
    game: str
    options: Map
    status: Literal["waiting", "playing", "over"]
    owner: int | None
    you: int | None
    seats: list[SeatInfo]
    watchers: int
    locked: bool
    paused: bool
    commit: str | None
    watching: NotRequired[list[str]]
    barred: NotRequired[list[str]]
    meet: NotRequired[MeetTag]
    rotate: NotRequired[bool]
    day: NotRequired[str]
    games_played: NotRequired[int]
    tally: NotRequired[list[TallyRow]]
    beaten: NotRequired[list[Beaten]]


class RoomPush(RoomInfo):
    type: Literal["room"]


class RoomList(TypedDict):
    type: Literal["rooms"]
    rooms: list[RoomInfo]


class State(TypedDict):
    type: Literal["state"]
    names: list[str]
    view: Map
    events: list[Map]
    prompt: int | None
    legal: list[Map]
    clock: float | None
    clock_total: float | None
    result: Map | None


class Proof(TypedDict):
    type: Literal["proof"]
    secret: str
    salts: list[str]
    moves: list[Move]
    rules: int


class ChatLine(TypedDict):
    type: Literal["chat"]
    name: str
    text: str


class Notice(TypedDict):
    type: Literal["notice"]
    code: str
    message: str
    name: NotRequired[str]


class Left(TypedDict):
    type: Literal["left"]
    room: str
    code: str
    message: str


class Bye(TypedDict):
    type: Literal["bye"]
    code: str
    message: str


class Ok(TypedDict):
    """Which of the other fields it has depends on the request. `games` may be `GameInfo`s too."""

    type: Literal["ok"]
    id: int
    player: NotRequired[str]
    name: NotRequired[str]
    token: NotRequired[str]
    hall: NotRequired[HallInfo]
    room: NotRequired[str | None]
    rooms: NotRequired[list[RoomInfo]]
    games: NotRequired[list[Summary]]
    record: NotRequired[Record]
    ratings: NotRequired[list[Rating]]
    language: NotRequired[str]
    bests: NotRequired[list[Best]]
    days: NotRequired[list[Day]]
    hint: NotRequired[str]
    stage: NotRequired[int]
    stages: NotRequired[int]
    rounds: NotRequired[list[ReviewedRound]]
    steps: NotRequired[list[ReplayStep]]
    next: NotRequired[int | None]
    host: NotRequired[bool]
    host_key: NotRequired[str]
    waiting: NotRequired[bool]
    url: NotRequired[str]
    people: NotRequired[list[Person]]
    total: NotRequired[int]
    bans: NotRequired[list[Ban]]
    meets: NotRequired[list[MeetInfo]]
    report: NotRequired[Report]
    row: NotRequired[ReportRow]
    lessons: NotRequired[list[Lesson]]
    notes: NotRequired[list[str]]
    data: NotRequired[str]
    # Those of a `Board`.
    meet: NotRequired[str]
    info: NotRequired[MeetInfo]
    status: NotRequired[Status]
    public: NotRequired[bool]
    clock: NotRequired[float | None]
    round: NotRequired[int]
    entered: NotRequired[int]
    present: NotRequired[int]
    done: NotRequired[int]
    rows: NotRequired[list[Row]]
    you: NotRequired[Standing]
    progress: NotRequired[list[int]]
    names: NotRequired[list[str]]
    last: NotRequired[LastHand]
    cards: NotRequired[list[str]]
    round_clock: NotRequired[float]
    locked: NotRequired[bool]
    knocking: NotRequired[list[Knock]]


class Error(TypedDict):
    type: Literal["error"]
    id: NotRequired[int]
    code: str
    message: str
    reason: NotRequired[str]


FROM_HALL = (RoomPush, RoomList, State, Proof, ChatLine, Left, Bye, Ok, Error, Notice, BoardPush)
RoomPush.__name__ = "Room"  # the name under which the schema has published it
