"""What a hall sends: pushes, replies and their parts."""

from typing import Literal, NotRequired, TypedDict

from ...engine.review import ReviewedRound
from ..meets import (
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
from .record import Best as Best
from .record import Day as Day
from .record import HintUsed as HintUsed
from .record import Map as Map
from .record import Mark as Mark
from .record import Move as Move
from .record import PlayerInfo as PlayerInfo
from .record import Rating as Rating
from .record import Record as Record
from .record import ReplayStep as ReplayStep
from .record import Summary as Summary
from .record import WrongAnswer as WrongAnswer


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
