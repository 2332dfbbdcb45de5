"""What lessons and tournaments have in common: their clock, the host's commands and their end."""

import logging
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from ...engine.game import Options, Refused
from ...language import Phrase, tr
from ..clock import GameTime
from ..rooms import actions
from ..rooms.lobby import Lobby
from ..rooms.room import Room
from ..storage import meets as stored_meets
from ..storage.shapes import SavedMeet, encode
from .enrolment import Enrolment
from .rooms import OVER, MeetRooms
from .scorebook import Scorebook

log = logging.getLogger(__name__)

ROWS_PER_STEP = 10
# Why a command does not apply, by the meet's status.
_NOT_NOW = {
    "waiting": Phrase("The meet has not started."),
    "running": Phrase("The meet is running."),
    "paused": Phrase("The meet is paused: resume it."),
    "over": OVER,
}


class Meet(ABC):
    """One lesson or tournament. A member is known by their number: their index in `saved.members`.

    The host's commands change only `saved`, the state that the meet should be in. `arrange` then
    brings the rooms into line with it. A full disk or a kill can interrupt that at any point,
    and the next call continues from there.

    The methods that return an iterator yield between small steps, so that other requests can run.
    """

    def __init__(self, lobby: Lobby, saved: SavedMeet, scorebook: Scorebook) -> None:
        self.saved = saved
        self.scorebook = scorebook
        self.services = lobby.services
        self.rooms = MeetRooms(lobby, saved)
        self.enrolment = Enrolment(self.services, saved, self.rooms)
        self.time = GameTime(self.services.clock, saved.elapsed, 0)
        self._last_stored_state = b""
        # When each member was last seen to be connected. A restart counts as seeing them all.
        self._built_at = self.services.clock.now()
        self._last_seen: dict[int, float] = {}

    @property
    def seconds_left(self) -> float | None:
        """None for a meet without a time limit."""
        minutes = self.saved.minutes
        return minutes and max(0, round(minutes * 60 - self.time.played(), 3))

    @property
    @abstractmethod
    def step(self) -> int:
        """A number that grows at the start, and with each hand, game or break.

        It follows from `saved`, so it is the same after a restart.
        """

    def steer(self, command: str, step: int | None) -> None:
        """Apply a command that the host gave at this `step` to `saved`, or raise `Refused`."""
        saved = self.saved
        if step not in (None, self.step):
            raise Refused("stale", tr("The meet has already moved on."))
        match command, saved.status:
            case "start", "waiting":
                self._on_start()
                saved.status, saved.started = "running", self.services.clock.wall()
                self.time.resume()
            case "pause", "running":
                saved.status = "paused"
                self.time.pause()
            case "resume", "paused":
                saved.status = "running"
                self.time.resume()
            case "next", "running":
                self._next_round()
            case "end", "waiting" | "running" | "paused":
                self.end()
            case "pause", "paused":
                raise Refused("not_now", tr("The meet is already paused."))
            case _:
                raise Refused("not_now", str(_NOT_NOW[saved.status]))
        log.info("%s: %s", saved.code, command)

    def arrange(self) -> Iterator[None]:
        """Bring the rooms into line with `saved`. Raise `Refused` if a write fails."""
        saved, now = self.saved, self.services.clock.now()
        self._note_connected(self.rooms.connected_members())
        last_presence = max(self._last_seen.values(), default=self._built_at)
        abandoned = now - last_presence > self.services.settings.keep_paused
        if saved.status != "over" and (self.seconds_left == 0 or abandoned):
            self.end()
        self.save()
        for room in self.rooms.all():
            if saved.status != "over" and self._must_pause_or_resume(room):
                room.refresh()
                yield
        if saved.status == "running":
            for _ in self._arrange_running():
                yield
                if self.saved.status != "running":  # the host has paused or ended it meanwhile
                    break
        self.save()

    def arrange_member(self, number: int) -> Iterator[None]:
        """Do the part of `arrange` that concerns one member. A tournament has no such part."""
        yield from ()

    def end(self) -> None:
        """Mark the meet as over, and stop its clocks. Its runner does the rest."""
        self.saved.status, self.saved.ended = "over", self.services.clock.wall()
        self.time.pause()
        for room in self.rooms.all():
            if room.dealer:
                room.dealer.cancel_timer()
        self.enrolment.refuse_join_requests()

    def close_rooms(self) -> Iterator[None]:
        """Send everyone away with their result, and take the meet off the list of rooms."""
        for room in self.rooms.all():
            for number in self.rooms.members_at(room):
                self.rooms.send_away(number, "closed", self._closing_message(number))
            self.rooms.close_room(room, OVER)
            yield
        self.rooms.remove_list_entry()

    def store_report(self) -> Iterator[None]:
        """Replace the stored state by the report. Raise `Refused` if the write fails."""
        report, rows = self.scorebook.report(), list[stored_meets.PackedRow]()
        for row in report["rows"]:
            rows.append(stored_meets.pack_row(row))
            if len(rows) % ROWS_PER_STEP == 0:
                yield
        self.services.committer.store(
            partial(stored_meets.finish, meet=self.saved, report=report, rows=rows)
        )

    def save(self) -> None:
        """Store `saved` if it has changed. Raise `Refused` if the write fails."""
        self.saved.elapsed = self.time.played()
        for number, member in enumerate(self.saved.members):
            member.left = self.rooms.player_of(number) is None
        if (state := encode(self.saved)) != self._last_stored_state:
            self.services.committer.store(partial(stored_meets.save, meet=self.saved, state=state))
            self._last_stored_state = state

    def try_to_save(self) -> None:
        """Like `save`, but on a full disk the change stands, and `arrange` stores it later."""
        with suppress(Refused):
            self.save()

    def _note_connected(self, numbers: list[int]) -> None:
        self._last_seen |= dict.fromkeys(numbers, self.services.clock.now())

    def _is_expected(self, number: int) -> bool:
        """Return whether a member is at their table, or has dropped within the grace time."""
        if not (player := self.rooms.player_of(number)):
            return False
        seconds_away = self.services.clock.now() - self._last_seen.get(number, self._built_at)
        return player.link is not None or seconds_away < self.services.settings.grace

    def _must_pause_or_resume(self, room: Room) -> bool:
        should_pause = self.saved.status != "running" or not room.seating.anyone_connected
        return room.dealer is not None and room.dealer.paused != should_pause

    def _start_game(
        self, room: Room, options: Options | None = None, level: int | None = None
    ) -> None:
        """Deal the game in one room, and add it to the scorebook."""
        actions.start(room, room.account.address, options, level)
        assert room.dealer and room.deals.place
        self.scorebook.games[room.deals.place] = room.dealer

    @abstractmethod
    def is_done(self, number: int) -> bool:
        """Return whether this member has nothing to do until the next round."""

    @abstractmethod
    def _on_start(self) -> None:
        """Handle the host's `start`, or raise `Refused`."""

    @abstractmethod
    def _next_round(self) -> None:
        """Handle the host's `next`, or raise `Refused`."""

    @abstractmethod
    def _arrange_running(self) -> Iterator[None]:
        """Start the games and rounds that are due. `arrange` calls it while the meet runs."""

    @abstractmethod
    def _closing_message(self, number: int) -> Phrase:
        """Return what this member is told when the meet is over."""
