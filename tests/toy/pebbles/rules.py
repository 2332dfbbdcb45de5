"""Two to six players take one or two pebbles in turn. Who takes the last one wins."""

from random import Random
from typing import Annotated, Literal, TypedDict

from msgspec import Meta

from cardhall.engine.game import Effort, Game, GameTypes, Plan, Refused, Round
from cardhall.engine.options import Option
from cardhall.language import Phrase, tr

HEAP = Option(
    Phrase("Heap"),
    Phrase("Pebbles: at least so many."),
    default=12,
    choices={12: Phrase("short"), 30: Phrase("long")},
)


class Options(TypedDict):
    heap: Annotated[int, Meta(ge=1, le=99), HEAP]


class Action(TypedDict):
    type: Literal["grab"]
    pebbles: int


class View(TypedDict):
    game: Literal["pebbles"]
    seat: int | None
    left: int
    mover: int


class Event(TypedDict):
    type: Literal["grabbed"]
    by: int
    pebbles: int


class Result(TypedDict):
    winners: list[int]
    reason: Literal["last_pebble"]


class Pebbles(Game[Action, View, Event, Options, Result]):
    name = "pebbles"
    title = Phrase("Pebbles")
    aim = Phrase("take the last pebble")
    rules = (Phrase("Take one or two pebbles in turn. Who takes the last one wins."),)
    types = GameTypes(Action, View, Event, Options, Result)
    rules_version = 1
    seat_counts = range(2, 7)
    age, minutes = 4, 1
    checked_view_keys = ("left", "mover")

    def __init__(self, seed, seats, options):
        self.seats, self.mover, self.result = seats, 0, None
        self.left = options["heap"] + Random(seed).randrange(3)

    @staticmethod
    def parse_action(action):
        if action.get("type") != "grab" or action.get("pebbles") not in (1, 2):
            raise Refused("illegal_move", tr("Grab one pebble or two."))
        return {"type": "grab", "pebbles": int(action["pebbles"])}

    def play(self, seat, action, by="person"):
        if action not in self.legal(seat):
            raise Refused("illegal_move", tr("You cannot grab that now."))
        self.left -= action["pebbles"]
        self.mover = (seat + 1) % self.seats
        if not self.left:
            self.result = {"winners": [seat], "reason": "last_pebble"}
        return [{"type": "grabbed", "by": seat, "pebbles": action["pebbles"]}]

    def decisions(self):
        return {} if self.result else {self.mover: self.left}

    def legal(self, seat):
        most = min(2, self.left) if seat == self.mover else 0
        return [{"type": "grab", "pebbles": count} for count in range(1, most + 1)]

    def timer(self):
        return None

    def view(self, seat):
        return {"game": "pebbles", "seat": seat, "left": self.left, "mover": self.mover}

    @staticmethod
    def fallback(view, legal):
        return {"type": "grab", "pebbles": view["left"] % 3 or 1}

    @staticmethod
    def plan(level, view, legal, chance):
        return Plan(chance.choice(legal) if level == "easy" else Pebbles.fallback(view, legal), 0)

    @staticmethod
    def bot_delay(seconds, view, people):
        return seconds

    @staticmethod
    def hints(view, legal, notation=None):
        return [tr("Leave a multiple of three.")]

    def rounds(self, steps):
        moves = range(len(list(steps)))
        if not self.result:
            return []
        won = [seat in self.result["winners"] for seat in range(self.seats)]
        return [Round([], [Effort("won" if each else "lost", 0, 0, "") for each in won], "", moves)]

    @staticmethod
    def describe_effort(effort, notation):
        return tr("took the last") if effort.outcome == "won" else tr("was left with none")
