"""The teacher's private board: each pupil's result for each hand, and what they have tried."""

from collections.abc import Iterator
from typing import NamedTuple

from ....engine.cards import Notation
from ....language import Phrase, join_commas, tr, tr_count
from ....protocol.meets import Hand, Played, ReportRow, Row
from ....protocol.text import search_key
from ...games.presenter import Emphasis, format_duration
from ..model import LiveBoard
from .classes import level_name
from .standing import deciding_opposition, format_points


class Mark(NamedTuple):
    """How the outcome of a hand or a game is shown on the board."""

    sign: str
    word: Phrase
    emphasis: Emphasis = "plain"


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
# A pupil's `urgency`, by which the board is sorted. WAITING is for the host's yes.
WAITING, STUCK, OTHERS, ABSENT = range(4)


class PupilRow(NamedTuple):
    """A row of the board. A pupil who has never joined has no `player`."""

    player: str | None
    name: str
    marks: list[Mark]
    points: str
    # The most important first.
    notes: list[str]
    urgency: int

    @property
    def emphasis(self) -> Emphasis:
        if self.urgency < OTHERS:
            return "warning"
        return "faint" if self.urgency == ABSENT else "plain"

    def __str__(self) -> str:
        points = [tr("points: {points}", points=self.points)] if self.marks else []
        hands = [f"{number} {mark.word}" for number, mark in enumerate(self.marks, 1)]
        return tr(
            "{name}: {text}", name=self.name, text=join_commas([*self.notes, *points, *hands])
        )


def pupil_rows(live: LiveBoard) -> list[PupilRow]:
    """Sort by urgency, and a lesson then by name: on a projector nobody should be ranked last."""
    board = live.board
    pupils = [
        PupilRow(knock["player"], knock["name"], [], "", [tr("waits for your yes")], WAITING)
        for knock in board.get("knocking") or []
    ]
    pupils += [_pupil_row(row, live) for row in board["rows"]]
    by_name = board["info"]["format"] == "lesson"
    return sorted(pupils, key=lambda pupil: (pupil.urgency, by_name and search_key(pupil.name)))


def legend(pupils: list[PupilRow]) -> list[Mark]:
    """Return the marks that are in use."""
    used = {mark.word for pupil in pupils for mark in pupil.marks}
    return [mark for mark in MARKS.values() if mark.word in used]


def work_lines(row: ReportRow, notation: Notation) -> list[str]:
    """Describe a pupil's work, the latest first, since that is where they are stuck."""
    lines = [line for hand in reversed(row["hands"]) for line in _hand_lines(hand, notation)]
    lines += map(_game_line, reversed(row["games"]))
    return lines or [tr("Nothing yet.")]


def _pupil_row(row: Row, live: LiveBoard) -> PupilRow:
    state = row.get("state")
    if state == "absent" or row.get("banned"):
        urgency = ABSENT
    else:
        urgency = STUCK if row.get("stuck") else OTHERS
    marks = [MARKS.get(hand, UNFINISHED) for hand in row.get("hands") or []]
    points = "" if state == "absent" else format_points(row)
    return PupilRow(
        row.get("player"), row["name"], marks, points, [*_pupil_notes(row, live)], urgency
    )


def _pupil_notes(row: Row, live: LiveBoard) -> Iterator[str]:
    states = {
        "absent": tr("absent"),
        "away": tr("away"),
        "waiting": tr("ready"),
        "done": tr("done"),
    }
    if row.get("banned"):
        yield tr("banned")
    elif word := states.get(row.get("state", "")):
        yield word
    elif (working := row.get("working")) is not None:
        time = format_duration(int(working + live.elapsed))
        yield tr("stuck {time}", time=time) if row.get("stuck") else time
    if level := row.get("level"):
        yield level_name(level)
    if mean := deciding_opposition(row, live.board["rows"]):
        yield tr("opponents: {mean}", mean=mean)
    if wrong := row.get("wrong"):
        yield tr_count("{count} wrong", "{count} wrong", wrong)
    if row.get("late"):
        yield tr("came late")
    if row.get("uncounted"):
        yield tr("hints not counted")


def _hand_lines(hand: Hand, notation: Notation) -> Iterator[str]:
    outcome = "hinted" if hand["hinted"] and hand["outcome"] == "solved" else hand["outcome"]
    yield tr(
        "Hand {number}, {cards}: {outcome}, {time}",
        number=hand["round"],
        cards=notation.cards(hand["cards"]),
        outcome=MARKS.get(outcome, UNFINISHED).word,
        time=format_duration(hand["seconds"]),
    )
    if hand["answer"]:
        yield "   " + tr("right: {answer}", answer=notation.arithmetic(hand["answer"]))
    for tried in reversed(hand["tries"]):
        yield "   " + tr("tried: {answer}", answer=tried["text"])


def _game_line(game: Played) -> str:
    fields = {"number": game["round"], "outcome": MARKS.get(game["outcome"], UNFINISHED).word}
    if not game["opponents"]:
        return tr("Game {number}: {outcome}", **fields)
    return tr(
        "Game {number}, against {names}: {outcome}", names=join_commas(game["opponents"]), **fields
    )
