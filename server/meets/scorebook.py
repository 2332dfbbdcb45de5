"""Working out a meet's marks from its games, in a running hall or from a stored file."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from statistics import fmean, median
from typing import NamedTuple, cast

from ...engine.game import Effort, Game, Round, Step
from ...engine.registry import GAMES, rules_for
from ...protocol.deal import seed_of
from ...protocol.meets import Hand, HandMarks, Played, Report, ReportRow, Solution
from ...protocol.text import search_key
from ..rooms.dealer import Dealer, Notes
from ..storage.meets import meet_info
from ..storage.shapes import Draw, Member, Place, SavedGame, SavedMeet
from .tables import MeetTable, has_open_hand, secret_at

# JOINED


class Stored(NamedTuple):
    """A game that no dealer runs."""

    table: MeetTable
    notes: Notes


class Scorebook(ABC):
    """`rows` has one for each member, by their number. `refresh` brings them up to date."""

    def __init__(self, meet: SavedMeet) -> None:
        self.meet = meet
        self.games: dict[Place, Dealer | Stored] = {}
        self.rows: list[ReportRow] = []
        # The members' numbers, best first, but for those who have been forgotten.
        self.ranking: list[int] = []

    def add_stored(self, game: SavedGame) -> None:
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
        return {"info": meet_info(self.meet), "hands": self.hands(), "rows": rows}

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


# JOINED

SOLUTIONS_SHOWN = 8


@dataclass
class _Marked:
    """How far a table has been read, so that each hand is summed up only once."""

    table: MeetTable
    seen: tuple[int, int, int] = (0, 0, 0)
    moves: int = 0
    hands: list[Hand] = field(default_factory=list[Hand])


class LessonScorebook(Scorebook):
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


# JOINED

# A game's points are halves, quarters or sixths. Counted in twelfths, equal sums are equal.
WHOLE = 12
ROWS_A_STEP = 25
Outcome = tuple[Played, list[int], int]  # with the opponents' numbers, and the wrong answers


class TournamentScorebook(Scorebook):
    def __init__(self, meet: SavedMeet) -> None:
        super().__init__(meet)
        self._seen: object = None

    def _mark(self) -> Iterator[None]:
        meet = self.meet
        ended = sum(game.table.game.result is not None for game in self.games.values())
        closed = sum(draw.closed for draw in meet.draws)
        seen = ended, closed, len(meet.draws), [member.name for member in meet.members], meet.ended
        if seen == self._seen:
            return
        rounds: list[dict[int, Outcome]] = []
        for number, draw in enumerate(meet.draws, 1):
            rounds.append(self._outcomes(number, draw))
            yield
        rows, opponents = [blank_row(member.name) for member in meet.members], list[list[int]]()
        for number, row in enumerate(rows):
            outcomes = [each.get(number) or _idle(n, "away") for n, each in enumerate(rounds, 1)]
            row["games"] = games = [played for played, _, _ in outcomes]
            row["points"] = round(sum(round(game["points"] * WHOLE) for game in games) / WHOLE, 3)
            row["solved"] = sum(game["outcome"] == "won" for game in games)
            row["finished"] = sum(game["outcome"] in ("won", "tied", "lost") for game in games)
            row["wrong"] = sum(wrong for _, _, wrong in outcomes)
            opponents.append([other for _, others, _ in outcomes for other in others])
            if number % ROWS_A_STEP == 0:
                yield
        for row, others in zip(rows, opponents, strict=True):
            row["opposition"] = round(fmean([rows[other]["points"] for other in others] or [0]), 3)
        self.rows, self._seen = rows, seen

    def _outcomes(self, game_number: int, draw: Draw) -> dict[int, Outcome]:
        outcomes: dict[int, Outcome] = {}
        if draw.bye is not None:
            outcomes[draw.bye] = _idle(game_number, "bye")
        for index, numbers in enumerate(draw.tables):
            game = self.games.get(Place(self.meet.number, game_number, index))
            scores = game and _scores(game.table.game, len(numbers))
            for seat, number in enumerate(numbers):
                others = [other for other in numbers if other != number]
                played = Played(
                    round=game_number,
                    outcome="away" if draw.closed else "unfinished",
                    points=0,
                    opponents=[self.meet.members[other].name for other in others],
                    first=seat == 0,
                )
                if scores:
                    _score(played, scores[seat], scores[:seat] + scores[seat + 1 :])
                wrong = sum(each.seat == seat for each in game.notes.wrong_answers) if game else 0
                outcomes[number] = played, others if scores else [], wrong
        return outcomes


def _idle(game_number: int, message: str) -> Outcome:
    outcome, points = ("bye", 1) if message == "bye" else ("away", 0)
    played = Played(round=game_number, outcome=outcome, points=points, opponents=[], first=False)
    return played, [], 0


def _scores(game: Game, seats: int) -> list[int] | None:
    if not (result := game.result):
        return None
    return game.scores_of(result) or [int(seat in result["winners"]) for seat in range(seats)]


def _score(played: Played, own: int, others: list[int]) -> None:
    beaten = sum(1 if own > other else 0.5 if own == other else 0 for other in others)
    played["points"] = round(beaten / len(others), 3)
    played["outcome"] = "won" if own > max(others) else "tied" if own == max(others) else "lost"
