"""A meet's rooms: ordinary ones with the meet's deals and policy, and who sits in which."""

from collections.abc import Iterable, Sequence
from hashlib import sha256

from ...engine.game import Event, Game, Refused, Step
from ...engine.registry import GAMES
from ...language import Phrase, tr
from ...protocol.deal import hash_secret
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

MOVED = Phrase("You go on to your next table.")
OVER = Phrase("The meet is over.")
FILLING_LEVEL = "normal"


class MeetRooms:
    """A meet's rooms, and each member's seat. A member is known by their number in the meet."""

    def __init__(self, lobby: Lobby, saved: SavedMeet) -> None:
        self._lobby = lobby
        self._saved = saved
        # By member number.
        self._seats: dict[int, tuple[Room, Seat]] = {}

    def list_entry(self) -> RoomInfo:
        """Describe the meet as a room that always has a free seat, so that any client can join."""
        return {
            "room": self._saved.code,
            "game": self._saved.game,
            "options": self._saved.options,
            "status": "waiting",
            "owner": None,
            "you": None,
            "seats": [],
            "watchers": 0,
            "locked": False,
            "paused": False,
            "commit": None,
            "meet": _meet_tag(self._saved),
        }

    def remove_list_entry(self) -> None:
        self._lobby.listing.pin(self._saved.code, None)

    def all(self) -> list[Room]:
        return [*{room: None for room, _ in self._seats.values() if not room.closed}]

    def room_of(self, number: int) -> Room | None:
        found = self._seats.get(number)
        return found[0] if found and not found[0].closed else None

    def seat_number(self, number: int) -> int | None:
        """Return which seat of their room a member has."""
        room = self.room_of(number)
        return room and room.seats.index(self._seats[number][1])

    def player_of(self, number: int) -> Player | None:
        """Return the player in a member's seat, or None if they have left it."""
        found = self._seats.get(number)
        return found and found[1].player

    def link_of(self, number: int) -> Link | None:
        found = self._seats.get(number)
        return found and found[1].link

    def connected_members(self) -> list[int]:
        return [number for number, (_, seat) in self._seats.items() if seat.link]

    def members_at(self, room: Room) -> list[int]:
        return [number for number, (member_room, _) in self._seats.items() if member_room is room]

    def open_room(self, numbers: list[int], place: Place | None) -> Room:
        """Open a room and move these members into it. Those who have left get a seat there too.

        With no `place`, it is a room in which to wait for a tournament's next game. Otherwise bots
        take the last seats, if the game needs more players.
        """
        saved, old_rooms = self._saved, {*filter(None, map(self.room_of, numbers))}
        deals, policy = MeetDeals(saved, place), MeetPolicy(saved, place)
        room = self._lobby.open_for_meet(GAMES[saved.game], saved.options, deals, policy)
        for number in numbers:
            member, link = saved.members[number], self.link_of(number)
            # A client that does not know meets does not know the code "moved" either.
            code = "moved" if link and "meet" in link.can else "away"
            player = self.send_away(number, code, MOVED)
            seat = Seat(member.short, member.bot, reserved_for=member.player)
            room.seats.append(seat)
            self._seats[number] = room, seat
            if player:
                room.seating.return_to_seat(player, seat)
        while place and len(room.seats) < room.game_class.seat_counts[0]:
            room.seating.add_bot(FILLING_LEVEL)
        room.refresh()
        for old_room in old_rooms:
            if not self.members_at(old_room):
                self.close_room(old_room, Phrase("The players have gone on to their next tables."))
        return room

    def restore(self, game: SavedGame, numbers: list[int]) -> Room:
        """Reopen the room of a saved game, whose seats belong to these members."""
        place = game.deal.place
        deals, policy = MeetDeals(self._saved, place), MeetPolicy(self._saved, place)
        room = self._lobby.restore(game, (deals, policy))
        room.options = self._saved.options  # the game's own may hold its chosen hands
        for number, seat in zip(numbers, room.seats, strict=False):
            self._seats[number] = room, seat
            seat.reserved_for = self._saved.members[number].player
        return room

    def seat(self, number: int, player: Player) -> Room:
        """Put a member into their seat. Open a room for them first if they have none."""
        if not self.room_of(number):
            is_lesson = self._saved.format == "lesson"
            self.open_room([number], lesson_place(self._saved, number) if is_lesson else None)
        room, seat = self._seats[number]
        room.seating.return_to_seat(player, seat)
        room.refresh(player)
        return room

    def send_away(self, number: int, code: str, message: Phrase) -> Player | None:
        """Take a member out of their room, without telling the others, who are about to go too."""
        if player := self.player_of(number):
            self._seats[number][0].send_away(player, code, message)
        return player

    def update_name(self, number: int) -> None:
        """Update the name on a member's seat to the one in the meet's list."""
        member, room = self._saved.members[number], self.room_of(number)
        if room and member.player and self._seats[number][1].name != member.short:
            actions.rename(room, member.player, member.short)

    def close_room(self, room: Room, message: Phrase) -> None:
        if not room.closed:
            room.close("closed", message)


class MeetTable(Table):
    """A `Table` that keeps its steps for the scorebook, and takes no move while it must wait."""

    def __init__(self, deal: Deal, first_prompt: int, moves: Iterable[Move], saved: SavedMeet):
        self.steps: list[Step] = []
        # In a lesson: the number of hands dealt, and whether the pupil is working on the last.
        self.hands_dealt = 0
        self.hand_open = False
        self._saved = saved
        super().__init__(deal, first_prompt, moves)

    @property
    def hands_finished(self) -> int:
        return self.hands_dealt - self.hand_open

    @property
    def must_wait(self) -> bool:
        """True unless the meet is running and, at the pace "together", the class's hand is open."""
        saved = self._saved
        on_current_hand = self.hand_open and self.hands_dealt == saved.round
        return saved.status != "running" or (saved.pace == "together" and not on_current_hand)

    def check_turn(self, seat: int | None, prompt: int | None) -> int:
        if self.must_wait:
            raise Refused("not_your_turn", tr("Wait until everyone goes on."))
        return super().check_turn(seat, prompt)

    def states(
        self, seats: Sequence[int | None], events: list[Event], clock: float | None
    ) -> list[State]:
        states = super().states(seats, events, clock)
        if self.must_wait:
            for state in states:
                state["prompt"], state["legal"] = None, []
        return states

    def _apply(self, move: Move) -> tuple[list[Event], bytes]:
        events, packed = super()._apply(move)
        if self._saved.format == "lesson":
            self.steps.append(Step(move.seat, move.action, move.by, move.at / 1000, events))
            was_open, self.hand_open = self.hand_open, has_open_hand(self.game)
            self.hands_dealt += self.hand_open and not was_open
        return events, packed


class MeetDeals(Deals):
    """The single deal of one place in a meet. A room to wait in has no place, and deals nothing."""

    def __init__(self, saved: SavedMeet, place: Place | None) -> None:
        self.place = place
        self.secret = secret_at(saved, place) if place else ""
        self.source = "random" if place and not (saved.seeded or _shares_hands(saved)) else "chosen"
        self._saved = saved
        self._played = False

    @property
    def commitment(self) -> str | None:
        return hash_secret(self.secret) if self.source == "random" and not self._played else None

    def new_table(self, deal: Deal, first_prompt: int, moves: Iterable[Move]) -> MeetTable:
        return MeetTable(deal, first_prompt, moves, self._saved)

    def advance(self) -> None:
        self._played = True


class MeetPolicy(Policy):
    """Nobody owns the room, and only the meet seats anyone in it."""

    keeps_seats = True

    def __init__(self, saved: SavedMeet, place: Place | None) -> None:
        self.meet_tag = _meet_tag(saved)
        self.public = place is not None and not _shares_hands(saved)
        self.hints = saved.hints
        self._saved = saved

    def is_frozen(self) -> bool:
        return self._saved.status != "running"

    def owner(self, seating: Seating) -> Player | None:
        return None

    def check_entry(self, seating: Seating, player: Player, watch: bool) -> None:
        if not watch:
            raise Refused("room_full", tr("That is a table of a meet: join by the meet's code."))

    def check_right(self, seating: Seating, player: Player, right: Right) -> None:
        raise Refused("not_owner", tr("Nobody owns this table: the host runs them all as one."))


def lesson_place(saved: SavedMeet, number: int) -> Place:
    """Return the place of a pupil's one game in a lesson."""
    return Place(saved.number, 0, number)


def _meet_tag(saved: SavedMeet) -> MeetTag:
    return MeetTag(meet=saved.code, format=saved.format, title=saved.title, hints=saved.hints)


def _shares_hands(saved: SavedMeet) -> bool:
    """Return whether all rooms get the same cards.

    The game of lessons is a set of puzzles, so it is fair to give everyone the same.
    """
    return GAMES[saved.game].hand_rules is not None


def secret_at(saved: SavedMeet, place: Place) -> str:
    """Derive one game's secret, in a way that reveals nothing about the next game's."""
    index = "" if _shares_hands(saved) else place.index
    return sha256(f"{saved.secret}/{place.round}/{index}".encode()).hexdigest()


def has_open_hand(game: Game) -> bool:
    """Return whether seat 0 has a real decision to make, not just a formality such as drawing."""
    return any(action["type"] not in game.formalities for action in game.legal(0))
