"""A meet's tables: ordinary rooms with the meet's deals and policy, and who sits at which."""

from collections.abc import Iterable, Sequence
from hashlib import sha256

from ...engine.game import Event, Game, Refused, Step
from ...engine.registry import GAMES
from ...language import Phrase, tr
from ...protocol.deal import commit_of
from ...protocol.meets import MeetTag
from ...protocol.messages import RoomInfo, State
from ..link import Link
from ..players.registry import Player
from ..rooms import actions
from ..rooms.deals import Deals
from ..rooms.lobby import Lobby
from ..rooms.policy import Policy, Right
from ..rooms.room import Room
from ..rooms.seating import Seat, Seating
from ..rooms.table import Table
from ..storage.shapes import Deal, Move, Place, SavedGame, SavedMeet

# JOINED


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


# JOINED

MOVED = Phrase("You go on to your next table.")


class MeetTables:
    """Members go by their numbers, which are their indexes in the meet's list."""

    def __init__(self, lobby: Lobby, meet: SavedMeet) -> None:
        self._lobby = lobby
        self._meet = meet
        self._seats: dict[int, tuple[Room, Seat]] = {}

    def listing(self) -> RoomInfo:
        """The meet as a room that has always a seat free, which any client knows how to join."""
        return {
            "room": self._meet.code,
            "game": self._meet.game,
            "options": self._meet.options,
            "status": "waiting",
            "owner": None,
            "you": None,
            "seats": [],
            "watchers": 0,
            "locked": False,
            "paused": False,
            "commit": None,
            "meet": tag_of(self._meet),
        }

    def rooms(self) -> list[Room]:
        return [*{room: None for room, _ in self._seats.values() if not room.closed}]

    def room_of(self, number: int) -> Room | None:
        found = self._seats.get(number)
        return found[0] if found and not found[0].closed else None

    def player_at(self, number: int) -> Player | None:
        """None for a member who has left their table."""
        found = self._seats.get(number)
        return found and found[1].player

    def link_of(self, number: int) -> Link | None:
        found = self._seats.get(number)
        return found and found[1].link

    def present(self) -> list[int]:
        return [number for number, (_, seat) in self._seats.items() if seat.link]

    def numbers_at(self, room: Room) -> list[int]:
        return [number for number, (its, _) in self._seats.items() if its is room]

    def open_table(self, numbers: list[int], place: Place | None) -> Room:
        """Move these members to a new table. Those who have left get a seat there too."""
        meet, old_rooms = self._meet, {*filter(None, map(self.room_of, numbers))}
        deals, policy = MeetDeals(meet, place), MeetDecides(meet, place)
        room = self._lobby.open_handed(GAMES[meet.game], meet.options, deals, policy)
        for number in numbers:
            member, link = meet.members[number], self.link_of(number)
            player = self.send_off(
                number, "moved" if link and "meet" in link.can else "away", MOVED
            )
            room.seats.append(seat := Seat(member.short, member.bot, kept_for=member.player))
            self._seats[number] = room, seat
            if player:
                room.seating.put_back(player, seat)
        room.announce()
        for old in old_rooms:
            if not self.numbers_at(old):
                self.clear_away(old, Phrase("The players have gone on to their next tables."))
        return room

    def restore(self, game: SavedGame, numbers: list[int]) -> Room:
        place = game.deal.place
        deals, policy = MeetDeals(self._meet, place), MeetDecides(self._meet, place)
        room = self._lobby.restore(game, (deals, policy))
        for number, seat in zip(numbers, room.seats, strict=False):
            self._seats[number] = room, seat
            seat.kept_for = self._meet.members[number].player
        return room

    def seat(self, number: int, player: Player) -> Room:
        """Lead a member to their table, or to a new one."""
        if not self.room_of(number):
            lesson = self._meet.format == "lesson"
            self.open_table([number], Place(self._meet.number, 0, number) if lesson else None)
        room, seat = self._seats[number]
        room.seating.put_back(player, seat)
        room.announce(player)
        return room

    def send_off(self, number: int, code: str, message: Phrase) -> Player | None:
        """The others at the table are not told, since they are about to go too."""
        if player := self.player_at(number):
            self._seats[number][0].send_off(player, code, message)
        return player

    def rename(self, number: int) -> None:
        """Show at a member's table the name that they have now."""
        member, room = self._meet.members[number], self.room_of(number)
        if room and member.player and self._seats[number][1].name != member.short:
            actions.rename(room, member.player, member.short)

    def clear_away(self, room: Room, message: Phrase) -> None:
        if not room.closed:
            room.close("closed", message)
