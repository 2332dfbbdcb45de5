"""A tournament: a series of games, before each of which everyone is seated by their ranking."""

from collections.abc import Iterable, Iterator
from functools import partial

from ...classroom.reports import explain_place
from ...engine.game import Refused
from ...engine.registry import GAMES
from ...language import Phrase, tr
from ..rooms.lobby import Lobby
from ..rooms.room import Room
from ..storage import meets as stored_meets
from ..storage.shapes import Draw, Place, SavedMeet
from .meet import Meet
from .pairing import pair
from .scorebook import TournamentScorebook

# The break between two games, for people to read the standings.
BREAK_SECONDS = 10
BOTS_BREAK_SECONDS = 1
# The wait between seating and dealing, in which clients send their salts.
DEAL_DELAY_SECONDS = 1


class Tournament(Meet):
    """Each round is one game at every table. `saved.draws` holds each round's pairing."""

    def __init__(self, lobby: Lobby, saved: SavedMeet) -> None:
        super().__init__(lobby, saved, TournamentScorebook(saved))
        # Since when, in seconds played, nobody has been connected in any unfinished game.
        self._deserted_since: float | None = None

    @property
    def step(self) -> int:
        if self.saved.started is None:
            return 0
        return 2 * self.saved.round + (self._current_draw is None)

    def is_done(self, number: int) -> bool:
        room = self.rooms.room_of(number)
        if self._current_draw is None:
            return bool(self.saved.draws)
        return not (room and room.deals.place) or room.games_played > 0

    @property
    def _current_draw(self) -> Draw | None:
        """The pairing of the round in progress, or None between rounds."""
        draws = self.saved.draws
        return draws[-1] if draws and not draws[-1].closed else None

    @property
    def _is_due(self) -> bool:
        return (self.saved.due or 0) <= self.time.played()

    def _on_start(self) -> None:
        if len(self.rooms.connected_members()) < 2:
            raise Refused("too_few_players", tr("A tournament needs two players: wait for more."))

    def _next_round(self) -> None:
        self.saved.due = None
        if draw := self._current_draw:
            draw.cut_short = True

    def _note_connected(self, numbers: list[int]) -> None:
        super()._note_connected(numbers)
        if draw := self._current_draw:
            draw.missing = [number for number in draw.missing if number not in numbers]

    def _arrange_running(self) -> Iterator[None]:
        saved = self.saved
        if not self._current_draw and saved.round < saved.rounds and self._is_due:
            yield from self._pair_next_round()
        if draw := self._current_draw:
            places = {
                Place(saved.number, saved.round, index): numbers
                for index, numbers in enumerate(draw.tables)
            }
            yield from self._seat_members(places)
            yield from self._run_games(draw, places)
            if self._is_round_over(places):
                yield from self._close_round(draw, places)
        if not self._current_draw and saved.round == saved.rounds:
            self.end()

    def _pair_next_round(self) -> Iterator[None]:
        saved, scorebook = self.saved, self.scorebook
        yield from scorebook.refresh()
        expected = filter(self._is_expected, scorebook.entrants)
        # Not by place: someone who has only had a bye has a point, but no place yet.
        ranked = sorted(expected, key=scorebook.ranking_key, reverse=True)
        if len(ranked) >= 2 and self.rooms.connected_members():
            games_left = saved.rounds - saved.round
            size, three_can_play = saved.seats_per_game, 3 in GAMES[saved.game].seat_counts
            draw = yield from pair(ranked, size, saved.draws, games_left, three_can_play)
            draw.missing = [number for number in ranked if not self.rooms.link_of(number)]
            saved.draws.append(draw)
            saved.round += 1
            saved.due = self.time.played() + DEAL_DELAY_SECONDS
            self.save()

    def _seat_members(self, places: dict[Place, list[int]]) -> Iterator[None]:
        """Move the paired members to their rooms, and everyone else to a room to wait in."""
        for place, numbers in places.items():
            if place not in self.scorebook.games and not self._room_at(place, numbers):
                self.rooms.open_room(numbers, place)
                yield
        for number in range(len(self.saved.members)):
            room = self.rooms.room_of(number)
            if room and room.deals.place and room.deals.place not in places:
                self.rooms.open_room([number], None)
                yield

    def _run_games(self, draw: Draw, places: dict[Place, list[int]]) -> Iterator[None]:
        """Start the games once they are due. After `next`, play them out with default moves."""
        for place, numbers in places.items():
            room = self._room_at(place, numbers)
            if room and place not in self.scorebook.games and self._is_due:
                self._start_game(room)
                yield
            while room and room.dealer and draw.cut_short:
                room.dealer.play_default_move(next(iter(room.dealer.table.prompts)), "clock")
                yield

    def _is_round_over(self, places: dict[Place, list[int]]) -> bool:
        """Return whether every game has ended, or has been deserted for the grace time."""
        if not places.keys() <= self.scorebook.games.keys():
            return False
        unfinished, now = [room for room in self.rooms.all() if room.dealer], self.time.played()
        if any(room.seating.anyone_connected for room in unfinished):
            self._deserted_since = None
            return False
        if self._deserted_since is None:
            self._deserted_since = now
        may_return = any(seat.player for room in unfinished for seat in room.seats)
        return not may_return or now - self._deserted_since >= self.services.settings.grace

    def _close_round(self, draw: Draw, places: Iterable[Place]) -> Iterator[None]:
        """Abandon the unfinished games, make the round's records public, and start the break."""
        for room in self.rooms.all():
            if room.dealer:
                for number in self.rooms.members_at(room):
                    self.rooms.open_room([number], None)
                yield
        self.services.committer.store(partial(stored_meets.reveal, meet=self.saved))
        connected = self.rooms.connected_members()
        has_people = any(not self.saved.members[number].bot for number in connected)
        draw.closed, self._deserted_since = True, None
        # Screens show a kit game's last trick and its score before they show the standings.
        games = (self.scorebook.games[place].table.game for place in places)
        pause = max(game.view(None).get("pause", 0) for game in games)
        seconds = pause + BREAK_SECONDS if has_people else BOTS_BREAK_SECONDS
        self.saved.due = self.time.played() + seconds

    def _room_at(self, place: Place, numbers: list[int]) -> Room | None:
        room = self.rooms.room_of(numbers[0])
        return room if room and room.deals.place == place else None

    def _closing_message(self, number: int) -> Phrase:
        rows = self.scorebook.rows
        if (place := rows[number]["place"]) is None:
            return Phrase("The tournament is over. You finished no game, so you have no place.")
        fields = {"place": place, "count": len(self.scorebook.placed)}
        if why := explain_place(rows[number], rows):
            return Phrase(
                "The tournament is over. Your place: {place} of {count} ({why}).", why=why, **fields
            )
        return Phrase("The tournament is over. Your place: {place} of {count}.", **fields)
