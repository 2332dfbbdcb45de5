"""Holding the seats of disconnected players between games, and why a seat was lost meanwhile."""

from typing import TYPE_CHECKING

from ...language import Phrase
from ...protocol import limits
from ..scheduler import Task
from .dealer import SAVE_PAUSED_SECONDS
from .seating import Seat

if TYPE_CHECKING:
    from .room import Room

MAX_LOST_PLACES = 2000


class SeatHolds:
    """Times a room's held seats, and frees those whose players stay away too long.

    A seat is safe for `SEAT_HOLD_SECONDS`. Once the room has a score it is held for much longer,
    but it is then *overdue*: it goes to a newcomer who finds no other.
    """

    __slots__ = ("_room", "_timer")

    def __init__(self, room: "Room") -> None:
        self._room = room
        self._timer: Task | None = None

    def overdue(self) -> list[Seat]:
        """Return the overdue seats, the one that has been held longest first."""
        return self._held_for(limits.SEAT_HOLD_SECONDS)

    def update_timer(self) -> None:
        """Set the timer for the next seat to become overdue or be freed."""
        if self._timer:
            self._timer.cancel()
            self._timer = None
        room = self._room
        starts = [seat.held_since for seat in room.seats if seat.held_since is not None]
        if starts and not room.dealer:
            now = room.services.clock.now()
            times = [min(starts) + self._max_seconds(), now + SAVE_PAUSED_SECONDS]
            times += [at for start in starts if (at := start + limits.SEAT_HOLD_SECONDS) > now]
            task = Task(self._on_timer, room.account, room.fail)
            self._timer = room.services.scheduler.later(max(0.001, min(times) - now), task)

    def _max_seconds(self) -> float:
        room = self._room
        has_score = room.games_played and not room.deals.day
        return room.services.settings.keep_paused if has_score else limits.SEAT_HOLD_SECONDS

    def _held_for(self, seconds: float) -> list[Seat]:
        now = self._room.services.clock.now()
        seats = [
            seat
            for seat in self._room.seats
            if seat.held_since is not None and seat.held_since + seconds <= now
        ]
        return sorted(seats, key=lambda seat: seat.held_since or 0)

    def _on_timer(self) -> None:
        room = self._room
        message = Phrase("You were away too long to keep your seat in room {code}.", code=room.code)
        expired = [seat.player for seat in self._held_for(self._max_seconds()) if seat.player]
        for player in expired:
            room.send_away(player, "away", message)
        if expired:
            room.refresh()
        else:
            room.note_change()  # which stores how long the seats have been held


class LostPlaces:
    """Why players were put out of their rooms while they were disconnected, until they are told."""

    def __init__(self) -> None:
        # Each with whether the room was a meet's.
        self._reasons: dict[str, tuple[Phrase, bool]] = {}

    def add(self, player_id: str, reason: Phrase, at_meet: bool) -> None:
        self.take(player_id)
        self._reasons[player_id] = reason, at_meet
        if len(self._reasons) > MAX_LOST_PLACES:
            self.take(next(iter(self._reasons)))

    def take(self, player_id: str) -> Phrase | None:
        return self._reasons.pop(player_id, (None,))[0]

    def drop_those_of_meets(self) -> None:
        """Once another meet opens, "The lesson is over" would seem to be about that one."""
        self._reasons = {player: lost for player, lost in self._reasons.items() if not lost[1]}
