"""What the marks of a lesson and of a tournament have in common."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import NamedTuple, cast

from ....protocol.meets import HandMarks, Report, ReportRow
from ....protocol.text import search_key
from ...rooms.play.dealer import Dealer
from ...rooms.play.notes import Notes
from ...storage.meets import info_of
from ...storage.shapes import Member, Place, Running, SavedMeet
from ..tables import MeetTable


class Stored(NamedTuple):
    """A game that no dealer runs."""

    table: MeetTable
    notes: Notes


class Book(ABC):
    """`rows` has one for each member, by their number. `refresh` brings them up to date."""

    def __init__(self, meet: SavedMeet) -> None:
        self.meet = meet
        self.games: dict[Place, Dealer | Stored] = {}
        self.rows: list[ReportRow] = []
        # The members' numbers, best first, but for those who have been forgotten.
        self.ranking: list[int] = []

    def add_stored(self, game: Running) -> None:
        assert game.deal.place
        table = MeetTable(game.deal, game.first_prompt, game.moves, self.meet)
        self.games[game.deal.place] = Stored(table, Notes(game))

    def table_at(self, place: Place) -> MeetTable | None:
        game = self.games.get(place)
        return game and cast(MeetTable, game.table)

    def refresh(self) -> Iterator[None]:
        """In steps. Members who come meanwhile have a row when it ends, too."""
        yield from self._mark()
        members = self.meet.members
        self.rows += [blank_row(member.name) for member in members[len(self.rows) :]]
        for member, row in zip(members, self.rows, strict=True):
            _label(row, member)
        known = (number for number, member in enumerate(members) if member.player)
        self.ranking = sorted(known, key=self.merit, reverse=True)
        place, last = 0, None
        for index, number in enumerate(self.ranking, 1):
            if (merit := self.merit(number)) != last:
                place, last = index, merit
            self.rows[number]["place"] = place

    def merit(self, number: int) -> tuple[float, float]:
        return self.rows[number]["points"], self.rows[number]["opposition"]

    def absent(self) -> list[str]:
        picked = {member.listed for member in self.meet.members}
        roster = enumerate(self.meet.roster)
        return [entry.name for number, entry in roster if entry.name and number not in picked]

    def report(self) -> Report:
        rows = [self.rows[number] for number in self.ranking] + [*map(blank_row, self.absent())]
        rows.sort(key=lambda row: row["pupil"])
        return {"info": info_of(self.meet), "hands": self.hands(), "rows": rows}

    def hands(self) -> list[HandMarks]:
        return []

    @abstractmethod
    def _mark(self) -> Iterator[None]:
        """Work out each row but for its place and who it is."""


def blank_row(name: str) -> ReportRow:
    return {
        "name": name,
        "pupil": search_key(name),
        "player": None,
        "bot": False,
        "absent": True,
        "late": False,
        "uncounted": False,
        "place": None,
        "points": 0,
        "solved": 0,
        "finished": 0,
        "wrong": 0,
        "hints": 0,
        "seconds": 0,
        "opposition": 0,
        "hands": [],
        "games": [],
    }


def _label(row: ReportRow, member: Member) -> None:
    if row["name"] != member.name:
        row["name"], row["pupil"] = member.name, search_key(member.name)
    row["player"], row["bot"], row["absent"] = member.player, member.bot, False
    row["late"], row["uncounted"] = member.late, member.uncounted
