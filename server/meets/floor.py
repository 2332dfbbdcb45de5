"""A meet's tables, and which of its members sits where."""

from ...engine.registry import GAMES
from ...language import Phrase
from ...protocol.messages import RoomInfo
from ..links.link import Link
from ..players.player import Player
from ..rooms import members
from ..rooms.lobby import Lobby
from ..rooms.room import Room
from ..rooms.seat import Seat
from ..storage.shapes import Place, Running, SavedMeet
from .tables import MeetDeals, MeetDecides, tag_of

MOVED = Phrase("You go on to your next table.")


class Floor:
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

    def restore(self, game: Running, numbers: list[int]) -> Room:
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

    def send_off(self, number: int, code: str, why: Phrase) -> Player | None:
        """The others at the table are not told, since they are about to go too."""
        if player := self.player_at(number):
            self._seats[number][0].send_off(player, code, why)
        return player

    def rename(self, number: int) -> None:
        """Show at a member's table the name that they have now."""
        member, room = self._meet.members[number], self.room_of(number)
        if room and member.player and self._seats[number][1].name != member.short:
            members.rename(room, member.player, member.short)

    def clear_away(self, room: Room, why: Phrase) -> None:
        if not room.closed:
            room.close("closed", why)
