"""What makes an ordinary room a meet's table: the deals and the policy that it is handed."""

from collections.abc import Iterable, Sequence
from hashlib import sha256

from ...engine.game import Event, Game, Refused, Step
from ...engine.registry import GAMES
from ...language import tr
from ...protocol.deal import commit_of
from ...protocol.meets import MeetTag
from ...protocol.messages import State
from ..players.player import Player
from ..rooms.deals import Deals
from ..rooms.play.table import Table
from ..rooms.policy import Policy, Right
from ..rooms.seating import Seating
from ..storage.shapes import Deal, Move, Place, SavedMeet


def tag_of(meet: SavedMeet) -> MeetTag:
    return MeetTag(meet=meet.code, format=meet.format, title=meet.title, hints=meet.hints)


def shares_hands(meet: SavedMeet) -> bool:
    """A game that can be played alone is a set of puzzles, so it is fair to give all the same."""
    return 1 in GAMES[meet.game].seat_counts


def secret_at(meet: SavedMeet, place: Place) -> str:
    """The secret of one game tells nothing of the next one's."""
    table = "" if shares_hands(meet) else place.table
    return sha256(f"{meet.secret}/{place.round}/{table}".encode()).hexdigest()


def has_open_hand(game: Game) -> bool:
    """Whether the first seat has more to decide than a formality."""
    return any(action["type"] not in game.formalities for action in game.legal(0))


class MeetTable(Table):
    """It keeps its steps for the marks, and offers no move while its meet holds it back."""

    def __init__(self, deal: Deal, first_prompt: int, moves: Iterable[Move], meet: SavedMeet):
        self.steps: list[Step] = []
        # Of a table of one: the hands dealt, and whether the last of them is being worked on.
        self.reached = 0
        self.open = False
        self._meet = meet
        super().__init__(deal, first_prompt, moves)

    @property
    def finished(self) -> int:
        return self.reached - self.open

    @property
    def held(self) -> bool:
        meet = self._meet
        with_the_class = self.open and self.reached == meet.round
        return meet.status != "running" or (meet.pace == "together" and not with_the_class)

    def check_turn(self, seat: int | None, prompt: int | None) -> int:
        if self.held:
            raise Refused("not_your_turn", tr("Wait until everyone goes on."))
        return super().check_turn(seat, prompt)

    def states(
        self, seats: Sequence[int | None], events: list[Event], clock: float | None
    ) -> list[State]:
        states = super().states(seats, events, clock)
        for state in states if self.held else ():
            state["prompt"], state["legal"] = None, []
        return states

    def _play(self, move: Move) -> tuple[list[Event], bytes]:
        events, packed = super()._play(move)
        if self._meet.format == "lesson":
            self.steps.append(Step(move.seat, move.action, move.by, move.at / 1000, events))
            was_open, self.open = self.open, has_open_hand(self.game)
            self.reached += self.open and not was_open
        return events, packed


class MeetDeals(Deals):
    """The one deal of a place in a meet. A table to wait at has no place, and deals nothing."""

    def __init__(self, meet: SavedMeet, place: Place | None) -> None:
        self.place = place
        self.secret = secret_at(meet, place) if place else ""
        self.source = "random" if place and not (meet.seeded or shares_hands(meet)) else "chosen"
        self._meet = meet
        self._played = False

    @property
    def commit(self) -> str | None:
        return commit_of(self.secret) if self.source == "random" and not self._played else None

    def table(self, deal: Deal, first_prompt: int, moves: Iterable[Move]) -> MeetTable:
        return MeetTable(deal, first_prompt, moves, self._meet)

    def advance(self) -> None:
        self._played = True


class MeetDecides(Policy):
    """Nobody owns the table, and only the meet seats anyone at it."""

    keeps_seats = True

    def __init__(self, meet: SavedMeet, place: Place | None) -> None:
        self.tag = tag_of(meet)
        self.public = place is not None and not shares_hands(meet)
        self.hints = meet.hints
        self._meet = meet

    def is_frozen(self) -> bool:
        return self._meet.status != "running"

    def owner(self, seating: Seating) -> Player | None:
        return None

    def check_entry(self, seating: Seating, player: Player, watch: bool) -> None:
        if not watch:
            raise Refused("room_full", tr("That is a table of a meet: join by the meet's code."))

    def check_right(self, seating: Seating, player: Player, right: Right) -> None:
        raise Refused("not_owner", tr("Nobody owns this table: the host runs them all as one."))
