"""The shapes of what is stored. Changing one takes a new format: see migrations/."""

from typing import Any, Literal, NamedTuple

import msgspec

from ...engine.game import Action, Mover
from ...protocol.deal import seed_of
from ...protocol.meets import Format, Pace, Status


class Entrant(msgspec.Struct):
    """Who has a seat. The hall's own bots have a `level` and no `player` id."""

    player: str | None
    name: str
    bot: bool
    level: str | None


class Place(msgspec.Struct, frozen=True, array_like=True):
    """Where in a meet a game is played. In a lesson, `round` is 0 and `table` a member's number."""

    meet: int
    round: int
    table: int


class Deal(msgspec.Struct, omit_defaults=True):
    """All that is fixed when a game starts."""

    game: str
    rules: int
    options: dict[str, Any]
    players: list[Entrant]
    seed_source: Literal["random", "chosen"]
    secret: str
    salts: list[str]
    started: float
    # The date whose game it is.
    day: str | None = None
    place: Place | None = None

    @property
    def seed(self) -> str:
        return seed_of(self.secret, self.salts)


class Move(msgspec.Struct, array_like=True, gc=False):
    """`at` is the time played so far and `clock` the time that was left, in milliseconds."""

    seat: int
    action: Action
    by: Mover
    at: int
    clock: int | None


class WrongAnswer(msgspec.Struct):
    move: int
    seat: int
    text: str
    reason: str


class Hint(msgspec.Struct):
    """A seat was given a hint, after so many moves."""

    move: int
    seat: int


class Removal(msgspec.Struct):
    """The owner, in the seat `by`, took a seat from its player or bot during the game."""

    seat: int
    by: int


class Tally(msgspec.Struct):
    name: str
    bot: bool
    wins: int = 0
    games: int = 0


class RoomTally(msgspec.Struct):
    """What a room carries from game to game. Those who played last come last in `tally`."""

    tally: dict[str, Tally] = {}
    rotate: bool = False


class Running(msgspec.Struct):
    """A game in progress. Moves made since it was saved are in the journal's log."""

    room: str
    password: str | None
    deal: Deal
    first_prompt: int
    moves: list[Move] = []
    wrong_answers: list[WrongAnswer] = []
    given_up: list[int] = []
    # The seconds played. While they run, `origin` is the hall's time at which they were 0.
    elapsed: float = 0
    origin: float | None = None
    paused_at: float | None = None
    hints: list[Hint] = []
    removals: list[Removal] = []
    # The names of those who may not come back into the room, by their ids.
    barred: dict[str, str] = {}
    # In this room, before this one.
    games_played: int = 0
    # The seconds that this pause has lasted, by the hall's own time, which nobody can set.
    waited: float = 0
    evening: RoomTally = msgspec.field(default_factory=RoomTally)


class Ended(msgspec.Struct):
    """A game for the record. One that was abandoned has no result."""

    room: str
    deal: Deal
    moves: list[Move]
    wrong_answers: list[WrongAnswer]
    result: dict[str, Any] | None
    ended: float
    hints: list[Hint] = []
    removals: list[Removal] = []


class Listed(NamedTuple):
    """A name of a roster, and what guests see of it. Both are empty once it is forgotten."""

    name: str
    short: str


class Member(msgspec.Struct):
    """Someone who has joined a meet. One who has been forgotten has no `player`."""

    player: str | None
    name: str
    short: str
    # The name of their `hello`, which a roster replaces.
    came_as: str
    bot: bool
    # Their index in the roster.
    listed: int | None = None
    late: bool = False
    # A client of theirs could give hints without telling the hall.
    uncounted: bool = False
    left: bool = False


class Draw(msgspec.Struct):
    """Who sits where in one game of a tournament, by their numbers and in the order of seats."""

    tables: list[list[int]]
    bye: int | None
    closed: bool = False


class SavedMeet(msgspec.Struct, kw_only=True):
    """A meet whose report is not yet stored. Its games are stored like any others."""

    number: int
    code: str
    format: Format
    title: str
    class_: str | None
    game: str
    options: dict[str, Any]
    roster: list[Listed]
    minutes: float | None
    secret: str
    seeded: bool
    opened: float
    pace: Pace | None = None
    hints: bool = False
    table: int = 1
    rounds: int = 0
    status: Status = "waiting"
    started: float | None = None
    ended: float | None = None
    # The seconds that it has run, and at how many it goes on to its next hand or game.
    elapsed: float = 0
    due: float | None = None
    round: int = 0
    locked: bool = False
    let_in: list[str] = []
    members: list[Member] = []
    draws: list[Draw] = []


encode = msgspec.msgpack.Encoder().encode
_read_moves = msgspec.msgpack.Decoder(list[Move]).decode


def unpack_moves(packed: bytes | bytearray, count: int) -> list[Move]:
    """Read `count` moves that were encoded one after another."""
    return _read_moves(b"\xdd" + count.to_bytes(4) + packed)  # msgpack's mark of an array


def on_the_wire(moves: list[Move]) -> list[dict[str, Any]]:
    return [
        {
            "seat": move.seat,
            "action": move.action,
            "by": move.by,
            "at": move.at / 1000,
            "clock": move.clock and move.clock / 1000,
        }
        for move in moves
    ]
