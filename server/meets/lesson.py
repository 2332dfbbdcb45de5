"""A lesson: a table of one for each pupil, all with the same hands."""

from collections.abc import Iterator

from ...engine.game import Refused
from ...language import Phrase, tr
from ..rooms.lobby import Lobby
from ..storage.shapes import SavedMeet
from .meet import Meet
from .scorebook import LessonScorebook

# Together: time for the last who solved a hand to see that they did.
BREATH_SECONDS = 3


class Lesson(Meet):
    def __init__(self, lobby: Lobby, saved: SavedMeet) -> None:
        self.marks = LessonScorebook(saved)
        saved.rounds = len(self.marks.key)
        super().__init__(lobby, saved, self.marks)

    def is_done(self, number: int) -> bool:
        table = self.book.table_at(self.marks.place_of(number))
        wanted = self.saved.round if self.saved.pace == "together" else self.saved.rounds
        return table is not None and table.finished >= min(wanted, self.saved.rounds)

    def attend(self, number: int) -> Iterator[None]:
        room = self.floor.room_of(number)
        if not room or self.saved.status != "running":
            return
        if room.deals.place not in self.book.games and self.floor.player_at(number):
            self._start(room)
            yield
        if self.saved.pace == "together":
            yield from self._catch_up(number)

    def _begin(self) -> None:
        if self.saved.pace == "together":
            self._go_on()

    def _go_on(self) -> None:
        saved, seconds = self.saved, self.marks.seconds
        if saved.pace != "together":
            raise Refused("not_now", tr("Each pupil goes on at their own pace."))
        saved.round += 1
        saved.due = seconds and self.time.played() + seconds

    def _arrange(self) -> Iterator[None]:
        saved, now = self.saved, self.time.played()
        if saved.due is not None and saved.due <= now:
            self._go_on()
            self.save()
        hand = saved.round
        for number in range(len(saved.members)):
            yield from self.attend(number)
        if saved.pace != "together" or hand != saved.round:
            return
        present = self.floor.present()
        if hand > saved.rounds:
            self.end()
        elif present and not any(map(self._is_at_work, present)):
            saved.due = min(saved.due or now + BREATH_SECONDS, now + BREATH_SECONDS)

    def _is_at_work(self, number: int) -> bool:
        room, place = self.floor.room_of(number), self.marks.place_of(number)
        lost_to_a_fault = place in self.book.games and not (room and room.dealer)
        return not (self.is_done(number) or lost_to_a_fault)

    def _catch_up(self, number: int) -> Iterator[None]:
        """Bring a table to the class's hand. Only a hand that its pupil had open has timed out."""
        place, missed = self.marks.place_of(number), False
        while self.saved.status == "running":
            room, table = self.floor.room_of(number), self.book.table_at(place)
            if not (room and room.dealer and table and table.reached < self.saved.round):
                return
            away = table.open and (missed or not room.seating.attended)
            room.dealer.move_for(0, "stand_in" if away else "clock")
            missed = True
            yield

    def _farewell(self, number: int) -> Phrase:
        solved, hands = self.book.rows[number]["solved"], self.saved.rounds
        return Phrase(
            "The lesson is over. Hands solved: {solved} of {hands}.", solved=solved, hands=hands
        )
