"""A meet as its host is shown it. All here is fit for the projector; `marks` is not."""

from typing import Literal, NamedTuple, cast

from ....engine.cards import Notation
from ....language import tr, tr_count
from ....protocol.meets import Board
from ...games.presenter import Line, minutes
from ...games.registry import PRESENTERS
from ..model import LiveBoard
from ..session import Session
from .invitation import link_to, other_ways_in
from .standing import game_of, title_of_meet

Command = Literal["start", "pause", "resume", "next", "end", "more", "qr"]


class Share(NamedTuple):
    """How much of something is done."""

    label: str
    done: int
    of: int

    @property
    def part(self) -> float:
        return self.done / self.of if self.of else 0


class MeetPresenter:
    def __init__(self, session: Session, code: str) -> None:
        self.session = session
        self.code = code
        self.notation = Notation(session.symbols)
        self._model = session.model
        self._seated_in = session.hall.room
        self._followed_at: int | None = None

    async def follow(self) -> None:
        """Before anything is shown, and again whenever the connection has `returned`."""
        self._followed_at = self._model.returns
        await self._ask_for_boards(follow=True)

    async def unfollow(self) -> None:
        await self._ask_for_boards(follow=False)

    @property
    def returned(self) -> bool:
        return self._followed_at != self._model.returns

    @property
    def seated(self) -> bool:
        """Whether the host has been taken to a table since this was opened."""
        return self.session.hall.room not in (None, self._seated_in)

    def live(self, public: bool = True) -> LiveBoard:
        live = self._model.boards.get(self.code, public)
        assert live
        return live

    @property
    def board(self) -> Board:
        return self.live().board

    @property
    def is_lesson(self) -> bool:
        return self.board["info"]["format"] == "lesson"

    def heading(self) -> list[str]:
        """Its parts, the most needed first."""
        info = self.board["info"]
        code = tr("code {code}", code=self.code)
        return [*filter(None, [title_of_meet(info), code, info["class"]])]

    def about(self) -> str:
        info = self.board["info"]
        if not (presenter := PRESENTERS.get(info["game"])):
            return info["game"]
        settings = presenter.settings(info["options"], alone=self.is_lesson)
        return tr("{game} ({settings})", game=presenter.game.title, settings=settings)

    def link(self) -> str:
        return link_to(self.session, self.code)

    def other_ways_in(self) -> list[str]:
        return other_ways_in(self.session)

    def clock(self) -> str:
        left = self.live().clock
        return "" if left is None else tr("{time} left", time=minutes(left))

    def round_clock(self) -> str:
        left = self.live().left(self.board.get("round_clock"))
        return "" if left is None else minutes(left)

    def stage(self) -> str:
        """The hand or the game that all are at, if they keep together."""
        board = self.board
        if not board["round"]:
            return ""
        if not self.is_lesson:
            return game_of(board)
        return tr("hand {number} of {hands}", number=board["round"], hands=board["info"]["rounds"])

    def done(self) -> Share:
        done, entered = self.board["done"], self.board["entered"]
        return Share(tr("{done} of {entered} are done", done=done, entered=entered), done, entered)

    def hands(self) -> list[Share]:
        """How many have finished each."""
        entered = self.board["entered"]
        return [
            Share(tr("Hand {number}", number=number), done, entered)
            for number, done in enumerate(self.board.get("progress") or [], 1)
        ]

    def solutions(self) -> tuple[str, list[str]] | None:
        """Of the hand that ended last: a title, and what the class found."""
        if not (last := self.board.get("last")):
            return None
        lines: list[str] = []
        for found in last["solutions"]:
            way = self.notation.arithmetic(found["text"])
            if count := found["count"]:
                lines.append(tr("{solution}  ({count})", solution=way, count=count))
            else:
                lines.append(tr("Nobody found one. This works: {solution}", solution=way))
        cards = self.notation.cards(last["cards"])
        title = tr("Hand {number}: {cards}", number=last["round"], cards=cards)
        return title, lines or [tr("It was impossible.")]

    def status(self) -> Line:
        board, private = self.board, self.live(public=False).board
        if self._model.down:
            return Line(self._model.down, "warning")
        if board["status"] == "over":
            return Line(tr("It is over. See the results with: cardhall report"))
        notes = [tr("Paused")] if board["status"] == "paused" else []
        if private.get("locked"):
            notes.append(tr("Locked"))
        if knocking := len(private.get("knocking") or []):
            notes.append(tr_count("{count} waits to come in", "{count} wait to come in", knocking))
        return Line(" · ".join(notes), "warning")

    def commands(self) -> dict[Command, str]:
        status = self.board["status"]
        running, in_step = status == "running", self.board["info"]["pace"] != "own"
        known: list[tuple[Command, str, object]] = [
            ("start", tr("start"), status == "waiting"),
            ("pause", tr("pause"), running),
            ("resume", tr("resume"), status == "paused"),
            ("next", tr("next hand") if self.is_lesson else tr("next game"), running and in_step),
            ("end", tr("end it"), status != "over"),
            ("qr", tr("QR code"), status != "over" and self.link()),
            ("more", tr("more"), True),
        ]
        return {} if self._model.down else {name: label for name, label, open in known if open}

    async def _ask_for_boards(self, follow: bool) -> None:
        for public in (True, False):
            asked = self.session.hall.request("board", meet=self.code, follow=follow, public=public)
            self._model.boards.take(cast(Board, await asked))
