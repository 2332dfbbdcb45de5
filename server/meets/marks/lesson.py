"""A lesson's marks: each pupil's hands, and how the class did with each hand."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from statistics import median

from ....engine.game import Effort, Round, Step
from ....engine.registry import GAMES, rules_for
from ....protocol.deal import seed_of
from ....protocol.meets import Hand, HandMarks, ReportRow, Solution
from ...rooms.play.notes import Notes
from ...storage.shapes import Place, SavedMeet
from ..tables import MeetTable, has_open_hand, secret_at
from .book import Book, blank_row

SOLUTIONS_SHOWN = 8


@dataclass
class _Marked:
    """How far a table has been read, so that each hand is summed up only once."""

    table: MeetTable
    seen: tuple[int, int, int] = (0, 0, 0)
    moves: int = 0
    hands: list[Hand] = field(default_factory=list[Hand])


class LessonBook(Book):
    def __init__(self, meet: SavedMeet) -> None:
        super().__init__(meet)
        # The hands with their solutions, and the seconds that each may take.
        self.key, self.seconds = _answer_key(meet)
        self._marked: dict[int, _Marked] = {}

    def place_of(self, number: int) -> Place:
        return Place(self.meet.number, 0, number)

    def hands(self) -> list[HandMarks]:
        marks: list[HandMarks] = []
        for index, known in enumerate(self.key):
            if not (hands := [hand for hand in self._at(index) if hand["outcome"] != "away"]):
                continue
            times = [hand["seconds"] for hand in hands if hand["outcome"] == "solved"]
            finished = any(hand["outcome"] != "unfinished" for hand in hands)
            marks.append(
                HandMarks(
                    round=index + 1,
                    cards=known.cards,
                    solution=known.solution if finished else "",
                    reached=len(hands),
                    solved=len(times),
                    hinted=sum(hand["hinted"] for hand in hands),
                    wrong=sum(len(hand["tries"]) for hand in hands),
                    seconds=round(median(times), 3) if times else None,
                )
            )
        return marks

    def solutions(self, index: int) -> list[Solution]:
        """The commonest that the class found for a hand, or else the hall's own."""
        found = Counter(hand["answer"] for hand in self._at(index) if hand["answer"])
        if not found and self.key[index].solution:
            found[self.key[index].solution] = 0
        return [{"text": text, "count": n} for text, n in found.most_common(SOLUTIONS_SHOWN)]

    def _at(self, index: int) -> list[Hand]:
        return [row["hands"][index] for row in self.rows if index < len(row["hands"])]

    def _mark(self) -> Iterator[None]:
        for number, member in enumerate(self.meet.members):
            if number == len(self.rows):
                self.rows.append(blank_row(member.name))
            if self._mark_pupil(number):
                yield

    def _mark_pupil(self, number: int) -> bool:
        """Says whether there was anything to do."""
        place = self.place_of(number)
        if not (table := self.table_at(place)):
            return False
        notes, marked = self.games[place].notes, self._marked.get(number)
        if not marked or marked.table is not table:  # moves were taken back
            marked = self._marked[number] = _Marked(table)
        elif marked.seen == (table.moves_made, len(notes.wrong_answers), len(notes.hints)):
            return False
        marked.seen = table.moves_made, len(notes.wrong_answers), len(notes.hints)
        first = marked.moves
        for played in table.game.rounds(table.steps[first:]):
            moves = range(first + played.moves.start, first + played.moves.stop)
            marked.hands.append(self._hand(len(marked.hands), played.efforts[0], moves, notes))
            marked.moves = moves.stop
        hands = marked.hands.copy()
        if table.open:
            moves = range(marked.moves, table.moves_made + 1)
            hands.append(self._hand(len(hands), Effort("unfinished", 0, 0, ""), moves, notes))
        _add_up(self.rows[number], hands)
        return True

    def _hand(self, index: int, effort: Effort, moves: range, notes: Notes) -> Hand:
        wrong = (each for each in notes.wrong_answers if each.move in moves)
        return {
            "round": index + 1,
            "cards": self.key[index].cards,
            "outcome": effort.outcome.replace(" ", "_"),
            "points": effort.points,
            "seconds": round(effort.seconds, 3),
            "answer": effort.answer,
            "hinted": any(hint.move in moves for hint in notes.hints),
            "tries": [{"text": each.text, "reason": each.reason} for each in wrong],
        }


def _add_up(row: ReportRow, hands: list[Hand]) -> None:
    finished = [hand for hand in hands if hand["outcome"] not in ("unfinished", "away")]
    row["hands"], row["finished"] = hands, len(finished)
    row["points"] = sum(hand["points"] for hand in hands)
    row["solved"] = sum(hand["outcome"] == "solved" for hand in hands)
    row["wrong"] = sum(len(hand["tries"]) for hand in hands)
    row["hints"] = sum(hand["hinted"] for hand in hands)
    row["seconds"] = round(sum(hand["seconds"] for hand in finished), 3)


def _answer_key(meet: SavedMeet) -> tuple[list[Round], float | None]:
    """A game tells its hands only as it is played, so let the clock play one."""
    seed = seed_of(secret_at(meet, Place(meet.number, 0, 0)), [])
    rules = rules_for(meet.game, GAMES[meet.game].version_for(meet.options))
    assert rules
    game, steps, seconds = rules(seed, 1, meet.options), list[Step](), None
    while not game.result:
        if has_open_hand(game) and (timer := game.timer()):
            seconds = timer.seconds
        action = game.fallback(game.view(0), game.legal(0))
        steps.append(Step(0, action, "clock", 0, game.play(0, action, "clock")))
    return [*game.rounds(steps)], seconds
