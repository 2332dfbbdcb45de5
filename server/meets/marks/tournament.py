"""A tournament's standings: a point a game at most, and ties to the stronger opponents."""

from collections.abc import Iterator
from statistics import fmean

from ....engine.game import Game
from ....protocol.meets import Played
from ...storage.shapes import Draw, Place, SavedMeet
from .book import Book, blank_row

# A game's points are halves, quarters or sixths. Counted in twelfths, equal sums are equal.
WHOLE = 12
ROWS_A_STEP = 25
Outcome = tuple[Played, list[int], int]  # with the opponents' numbers, and the wrong answers


class TournamentBook(Book):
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


def _idle(game_number: int, why: str) -> Outcome:
    outcome, points = ("bye", 1) if why == "bye" else ("away", 0)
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
