"""A tournament: game after game, with everyone seated anew by their standing."""

from collections.abc import Iterator
from functools import partial

from ...engine.game import Refused
from ...language import Phrase, tr
from ..rooms.lobby import Lobby
from ..rooms.room import Room
from ..storage import meets as stored
from ..storage.shapes import Draw, Place, SavedMeet
from .meet import Meet
from .pairing import pair
from .scorebook import TournamentScorebook

# Between two games, for people to read the standings.
BREAK_SECONDS = 10
BREAK_AMONG_BOTS = 1
# Between seating and dealing, for the salts.
SEATED_SECONDS = 1


class Tournament(Meet):
    def __init__(self, lobby: Lobby, saved: SavedMeet) -> None:
        super().__init__(lobby, saved, TournamentScorebook(saved))
        # The game that the host has cut short.
        self._hurried = 0
        # Since when, in seconds played, no unfinished table has had anyone at it.
        self._deserted: float | None = None

    def is_done(self, number: int) -> bool:
        room = self.floor.room_of(number)
        if self._draw is None:
            return bool(self.saved.draws)
        return not (room and room.deals.place) or room.games_played > 0

    @property
    def _draw(self) -> Draw | None:
        """That of the game in progress."""
        draws = self.saved.draws
        return draws[-1] if draws and not draws[-1].closed else None

    @property
    def _is_due(self) -> bool:
        return (self.saved.due or 0) <= self.time.played()

    def _begin(self) -> None:
        if len(self.floor.present()) < 2:
            raise Refused("too_few_players", tr("A tournament needs two players: wait for more."))

    def _go_on(self) -> None:
        self.saved.due = None
        self._hurried = self.saved.round

    def _arrange(self) -> Iterator[None]:
        saved = self.saved
        if not self._draw and saved.round < saved.rounds and self._is_due:
            yield from self._pair()
        if draw := self._draw:
            places = {
                Place(saved.number, saved.round, n): each for n, each in enumerate(draw.tables)
            }
            yield from self._seat(places)
            yield from self._play(places)
            if self._is_over(places):
                yield from self._close(draw)
        if not self._draw and saved.round == saved.rounds:
            self.end()

    def _pair(self) -> Iterator[None]:
        yield from self.book.refresh()
        present = set(self.floor.present())
        ranked = [number for number in self.book.ranking if number in present]
        if len(ranked) >= 2:
            draw = yield from pair(ranked, self.saved.table, self.saved.draws)
            self.saved.draws.append(draw)
            self.saved.round += 1
            self.saved.due = self.time.played() + SEATED_SECONDS
            self.save()

    def _seat(self, places: dict[Place, list[int]]) -> Iterator[None]:
        for place, numbers in places.items():
            if place not in self.book.games and not self._room_at(place, numbers):
                self.floor.open_table(numbers, place)
                yield
        for number in range(len(self.saved.members)):
            room = self.floor.room_of(number)
            if room and room.deals.place and room.deals.place not in places:
                self.floor.open_table([number], None)
                yield

    def _play(self, places: dict[Place, list[int]]) -> Iterator[None]:
        for place, numbers in places.items():
            room = self._room_at(place, numbers)
            if room and place not in self.book.games and self._is_due:
                self._start(room)
                yield
            while room and room.dealer and self._hurried == place.round:
                room.dealer.move_for(next(iter(room.dealer.table.prompts)), "clock")
                yield

    def _is_over(self, places: dict[Place, list[int]]) -> bool:
        if not places.keys() <= self.book.games.keys():
            return False
        unfinished, now = [room for room in self.floor.rooms() if room.dealer], self.time.played()
        if any(room.seating.attended for room in unfinished):
            self._deserted = None
            return False
        if self._deserted is None:
            self._deserted = now
        may_return = any(seat.player for room in unfinished for seat in room.seats)
        return not may_return or now - self._deserted >= self.services.settings.grace

    def _close(self, draw: Draw) -> Iterator[None]:
        for room in self.floor.rooms():
            if room.dealer:
                for number in self.floor.numbers_at(room):
                    self.floor.open_table([number], None)
                yield
        self.services.committer.store(partial(stored.reveal, meet=self.saved))
        people = any(not self.saved.members[number].bot for number in self.floor.present())
        draw.closed, self._deserted = True, None
        self.saved.due = self.time.played() + (BREAK_SECONDS if people else BREAK_AMONG_BOTS)

    def _room_at(self, place: Place, numbers: list[int]) -> Room | None:
        room = self.floor.room_of(numbers[0])
        return room if room and room.deals.place == place else None

    def _farewell(self, number: int) -> Phrase:
        place, count = self.book.rows[number]["place"], len(self.book.ranking)
        return Phrase(
            "The tournament is over. Your place: {place} of {count}.", place=place, count=count
        )
