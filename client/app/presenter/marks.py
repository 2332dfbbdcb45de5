"""The teacher's board: each pupil by hands, and what one of them has tried."""

from collections.abc import Iterator
from typing import NamedTuple

from ....engine.cards import Notation
from ....language import Phrase, join_commas, tr, tr_count
from ....protocol.meets import Hand, Played, ReportRow, Row
from ....protocol.text import search_key
from ...games.presenter import Tone, minutes
from ..model import LiveBoard
from .standing import points_of


class Mark(NamedTuple):
    sign: str
    word: Phrase
    tone: Tone = "plain"


MARKS = {
    "solved": Mark("+", Phrase("solved"), "good"),
    "hinted": Mark("?", Phrase("with a hint")),
    "passed": Mark("-", Phrase("given up"), "warning"),
    "timed_out": Mark("x", Phrase("out of time"), "warning"),
    "won": Mark("+", Phrase("won"), "good"),
    "tied": Mark("=", Phrase("tied")),
    "lost": Mark("-", Phrase("lost"), "warning"),
    "bye": Mark("/", Phrase("sat out")),
    "away": Mark("_", Phrase("away"), "faint"),
    "working": Mark(">", Phrase("at work"), "strong"),
}
UNFINISHED = Mark("·", Phrase("not finished"), "faint")
# Who comes first on the board. All others come between the stuck and the absent.
KNOCKING, STUCK, OTHERS, ABSENT = range(4)


class Pupil(NamedTuple):
    """A line of the board. One who has never come has no `player`."""

    player: str | None
    name: str
    marks: list[Mark]
    points: str
    # The most needed first.
    notes: list[str]
    urgency: int

    @property
    def tone(self) -> Tone:
        return (
            "warning" if self.urgency < OTHERS else "faint" if self.urgency == ABSENT else "plain"
        )

    def __str__(self) -> str:
        points = [tr("points: {points}", points=self.points)] if self.marks else []
        hands = [f"{number} {mark.word}" for number, mark in enumerate(self.marks, 1)]
        return tr(
            "{name}: {text}", name=self.name, text=join_commas([*self.notes, *points, *hands])
        )


def pupils_on(live: LiveBoard) -> list[Pupil]:
    """A lesson goes by name: it may be on the projector, where nobody should come last."""
    board = live.board
    pupils = [
        Pupil(knock["player"], knock["name"], [], "", [tr("waits for your yes")], KNOCKING)
        for knock in board.get("knocking") or []
    ]
    pupils += [_pupil(row, live.run) for row in board["rows"]]
    by_name = board["info"]["format"] == "lesson"
    return sorted(pupils, key=lambda pupil: (pupil.urgency, by_name and search_key(pupil.name)))


def legend(pupils: list[Pupil]) -> list[Mark]:
    used = {mark.word for pupil in pupils for mark in pupil.marks}
    return [mark for mark in MARKS.values() if mark.word in used]


def work_of(row: ReportRow, notation: Notation) -> list[str]:
    """The latest first, which is where a pupil is stuck."""
    lines = [line for hand in reversed(row["hands"]) for line in _hand(hand, notation)]
    lines += map(_game, reversed(row["games"]))
    return lines or [tr("Nothing yet.")]


def _pupil(row: Row, run: float) -> Pupil:
    state = row.get("state")
    urgency = ABSENT if state == "absent" else STUCK if row.get("stuck") else OTHERS
    marks = [MARKS.get(hand, UNFINISHED) for hand in row.get("hands") or []]
    points = "" if state == "absent" else points_of(row)
    return Pupil(row.get("player"), row["name"], marks, points, [*_notes(row, run)], urgency)


def _notes(row: Row, run: float) -> Iterator[str]:
    states = {
        "absent": tr("absent"),
        "away": tr("away"),
        "waiting": tr("ready"),
        "done": tr("done"),
    }
    if word := states.get(row.get("state", "")):
        yield word
    elif (working := row.get("working")) is not None:
        time = minutes(int(working + run))
        yield tr("stuck {time}", time=time) if row.get("stuck") else time
    if wrong := row.get("wrong"):
        yield tr_count("{count} wrong", "{count} wrong", wrong)
    if row.get("late"):
        yield tr("came late")
    if row.get("uncounted"):
        yield tr("hints not counted")


def _hand(hand: Hand, notation: Notation) -> Iterator[str]:
    outcome = "hinted" if hand["hinted"] and hand["outcome"] == "solved" else hand["outcome"]
    yield tr(
        "Hand {number}, {cards}: {outcome}, {time}",
        number=hand["round"],
        cards=notation.cards(hand["cards"]),
        outcome=MARKS.get(outcome, UNFINISHED).word,
        time=minutes(hand["seconds"]),
    )
    if hand["answer"]:
        yield "   " + tr("right: {answer}", answer=notation.arithmetic(hand["answer"]))
    for tried in reversed(hand["tries"]):
        yield "   " + tr("tried: {answer}", answer=tried["text"])


def _game(game: Played) -> str:
    about = {"number": game["round"], "outcome": MARKS.get(game["outcome"], UNFINISHED).word}
    if not game["opponents"]:
        return tr("Game {number}: {outcome}", **about)
    return tr(
        "Game {number}, against {names}: {outcome}", names=join_commas(game["opponents"]), **about
    )
