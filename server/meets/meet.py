"""What lessons and tournaments have in common: their time, their steering and their end."""

import logging
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from ...engine.game import Refused
from ...language import Phrase
from ..clock import GameTime
from ..rooms import actions
from ..rooms.lobby import Lobby
from ..rooms.room import Room
from ..storage import meets as stored
from ..storage.shapes import SavedMeet, encode
from .enrolment import Enrolment
from .scorebook import Scorebook
from .tables import MeetTables

log = logging.getLogger(__name__)
ROWS_A_STEP = 10


class Meet(ABC):
    """Steering changes only `saved`, which says how things should be.

    `arrange` then makes the tables so, step by step. It can be broken off anywhere, by a full
    disk or a kill, and goes on from there when it is next called.
    """

    def __init__(self, lobby: Lobby, saved: SavedMeet, book: Scorebook) -> None:
        self.saved = saved
        self.book = book
        self.services = lobby.services
        self.floor = MeetTables(lobby, saved)
        self.entrance = Enrolment(self.services, saved, self.floor)
        self.time = GameTime(self.services.clock, saved.elapsed, 0)
        self._stored = b""
        self._attended = self.services.clock.now()

    @property
    def clock(self) -> float | None:
        """The seconds that are left."""
        minutes = self.saved.minutes
        return minutes and max(0, round(minutes * 60 - self.time.played(), 3))

    def steer(self, do: str) -> None:
        """Raises `Refused`."""
        saved = self.saved
        match do, saved.status:
            case "start", "waiting":
                self._begin()
                saved.status, saved.started = "running", self.services.clock.wall()
                self.time.resume()
            case "pause", "running":
                saved.status = "paused"
                self.time.pause()
            case "resume", "paused":
                saved.status = "running"
                self.time.resume()
            case "next", "running":
                self._go_on()
            case "end", "waiting" | "running" | "paused":
                self.end()
            case _:
                raise Refused("not_now", str(_NOT_NOW[saved.status]))
        log.info("%s: %s", saved.code, do)

    def end(self) -> None:
        self.saved.status, self.saved.ended = "over", self.services.clock.wall()
        self.time.pause()
        for room in self.floor.rooms():
            if room.dealer:
                room.dealer.stop()

    def save(self) -> None:
        """If it has changed. Raises `Refused` if it cannot be stored."""
        self.saved.elapsed = self.time.played()
        for number, member in enumerate(self.saved.members):
            member.left = self.floor.player_at(number) is None
        if (state := encode(self.saved)) != self._stored:
            self.services.committer.store(partial(stored.save, meet=self.saved, state=state))
            self._stored = state

    def arrange(self) -> Iterator[None]:
        """Raises `Refused` if something cannot be stored."""
        saved, now = self.saved, self.services.clock.now()
        if self.floor.present():
            self._attended = now
        forsaken = now - self._attended > self.services.settings.keep_paused
        if saved.status != "over" and (self.clock == 0 or forsaken):
            self.end()
        self.save()
        for room in self.floor.rooms():
            if room.dealer and saved.status != "over" and room.dealer.paused == self._runs(room):
                room.announce()
                yield
        if saved.status == "running":
            for _ in self._arrange():
                yield
                if self.saved.status != "running":
                    break
        self.save()

    def attend(self, number: int) -> Iterator[None]:
        """Do now for a member who has just joined what `arrange` would soon."""
        yield from ()

    def wind_up(self) -> Iterator[None]:
        """Close the tables of a meet that is over, and store its report. Raises `Refused`."""
        for room in self.floor.rooms():
            for number in self.floor.numbers_at(room):
                self.floor.send_off(number, "closed", self._farewell(number))
            self.floor.clear_away(room, Phrase("The meet is over."))
            yield
        report, rows = self.book.report(), list[stored.PackedRow]()
        for row in report["rows"]:
            rows.append(stored.pack_row(row))
            if len(rows) % ROWS_A_STEP == 0:
                yield
        self.services.committer.store(
            partial(stored.finish, meet=self.saved, report=report, rows=rows)
        )

    def try_to_save(self) -> None:
        """For a change that stands even if the disk is full: `arrange` stores it when it can."""
        with suppress(Refused):
            self.save()

    def _runs(self, room: Room) -> bool:
        return self.saved.status == "running" and room.seating.attended

    def _start(self, room: Room) -> None:
        actions.start(room, room.account.address)
        assert room.dealer and room.deals.place
        self.book.games[room.deals.place] = room.dealer

    @abstractmethod
    def is_done(self, number: int) -> bool:
        """Whether that member has nothing left to do until the meet goes on."""

    @abstractmethod
    def _begin(self) -> None:
        """The host says `start`. Raises `Refused`."""

    @abstractmethod
    def _go_on(self) -> None:
        """The host says `next`. Raises `Refused`."""

    @abstractmethod
    def _arrange(self) -> Iterator[None]:
        """What is to be done while it runs."""

    @abstractmethod
    def _farewell(self, number: int) -> Phrase: ...


_NOT_NOW = {
    "waiting": Phrase("The meet has not started."),
    "running": Phrase("The meet is running."),
    "paused": Phrase("The meet is paused: resume it."),
    "over": Phrase("The meet is over."),
}
