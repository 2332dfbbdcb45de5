"""What a hall says of games that have ended."""

from typing import Any, Literal, NotRequired, TypedDict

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
