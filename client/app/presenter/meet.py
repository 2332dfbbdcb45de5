"""`MeetPresenter`: a meet as its host sees it. Unlike `marks`, it is all safe for a projector."""

from typing import Literal, NamedTuple, cast

from ....engine.cards import Notation
from ....language import tr, tr_count
from ....protocol.meets import Board
from ...games.presenter import Line, format_duration
from ..model import LiveBoard
from ..session import Session
from .invitation import invitation_without_link, page_link
from .standing import game_progress, meet_title

MeetCommand = Literal["start", "pause", "resume", "next", "end", "more", "qr", "address", "again"]


class Progress(NamedTuple):
    """How many of the meet's members have finished something."""

    label: str
    done: int
    total: int

    @property
    def fraction(self) -> float:
        return self.done / self.total if self.total else 0


class MeetPresenter:
    """Follows the boards of one meet, and turns them into text and commands for its host."""

    def __init__(self, session: Session, code: str) -> None:
        self.session = session
        self.code = code
        self.notation = Notation(session.symbols)
        self._model = session.model
        self._initial_room = session.connection.room
        self._reconnects_when_followed: int | None = None

    async def follow(self) -> None:
        """Fetch the boards and subscribe to them. Call it first, and again if `reconnected`."""
        self._reconnects_when_followed = self._model.reconnects
        await self._request_boards(self.code, follow=True)

    async def unfollow(self) -> None:
        await self._request_boards(self.code, follow=False)

    async def switch_to(self, code: str) -> None:
        """Show another meet in place of one that is over, and so sends no more boards."""
        await self._request_boards(code, follow=True)
        self.code = code

    @property
    def reconnected(self) -> bool:
        """Whether the connection has been restored since `follow`, which lost the subscription."""
        return self._reconnects_when_followed != self._model.reconnects

    @property
    def has_been_seated(self) -> bool:
        """Whether the host has been moved to a table since this presenter was made."""
        return self.session.connection.room not in (None, self._initial_room)

    def live(self, public: bool = True) -> LiveBoard:
        """Return the public board, or the host's own, which also says who is stuck or waiting."""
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
        """Return the parts of the heading, the most important first."""
        info = self.board["info"]
        code = tr("code {code}", code=self.code)
        return [*filter(None, [meet_title(info), code, info["class"]])]

    def description(self) -> str:
        info = self.board["info"]
        if not (presenter := self.session.games.get(info["game"])):
            return info["game"]
        settings = presenter.settings(info["options"], alone=self.is_lesson)
        return tr("{game} ({settings})", game=presenter.game.title, settings=settings)

    def link(self) -> str:
        return page_link(self.session, self.code)

    def invitation_without_link(self) -> list[str]:
        return invitation_without_link(self.session)

    def clock(self) -> str:
        left = self.live().clock
        return "" if left is None else tr("{time} left", time=format_duration(left))

    def round_clock(self) -> str:
        left = self.live().remaining(self.board.get("round_clock"))
        return "" if left is None else format_duration(left)

    def current_round(self) -> str:
        """Name the hand or the game that everyone is at, or "" if each has their own pace."""
        board = self.board
        if not board["round"]:
            return ""
        if not self.is_lesson:
            return game_progress(board)
        return tr("hand {number} of {hands}", number=board["round"], hands=board["info"]["rounds"])

    def done(self) -> Progress:
        done, entered = self.board["done"], self.board["entered"]
        return Progress(
            tr("{done} of {entered} are done", done=done, entered=entered), done, entered
        )

    def hands(self) -> list[Progress]:
        """Return how many have finished each hand."""
        entered = self.board["entered"]
        return [
            Progress(tr("Hand {number}", number=number), done, entered)
            for number, done in enumerate(self.board.get("progress") or [], 1)
        ]

    def solutions(self) -> tuple[str, list[str]] | None:
        """Return a title and the class's solutions for the hand that ended last."""
        if not (last := self.board.get("last")):
            return None
        lines: list[str] = []
        for found in last["solutions"]:
            solution = self.notation.arithmetic(found["text"])
            if count := found["count"]:
                lines.append(tr("{solution}  ({count})", solution=solution, count=count))
            else:
                lines.append(tr("Nobody found one. This works: {solution}", solution=solution))
        cards = self.notation.cards(last["cards"])
        title = tr("Hand {number}: {cards}", number=last["round"], cards=cards)
        return title, lines or [tr("It was impossible.")]

    def status(self) -> Line:
        board, private = self.board, self.live(public=False).board
        if self._model.offline_message:
            return Line(self._model.offline_message, "warning")
        if board["status"] == "over":
            return Line(tr("It is over. See the results with: cardhall report"))
        notes = [tr("Paused")] if board["status"] == "paused" else []
        if private.get("locked"):
            notes.append(tr("Locked"))
        if knocking := len(private.get("knocking") or []):
            notes.append(tr_count("{count} waits to come in", "{count} wait to come in", knocking))
        return Line(" · ".join(notes), "warning")

    def commands(self) -> dict[MeetCommand, str]:
        """Return the commands that can be used now, each with its label."""
        status = self.board["status"]
        running, keeps_together = status == "running", self.board["info"]["pace"] != "own"
        next_label = tr("next hand") if self.is_lesson else tr("next game")
        candidates: list[tuple[MeetCommand, str, object]] = [
            ("start", tr("start"), status == "waiting"),
            ("pause", tr("pause"), running),
            ("resume", tr("resume"), status == "paused"),
            ("next", next_label, running and keeps_together),
            ("end", tr("end it"), status != "over"),
            ("qr", tr("QR code"), status != "over" and self.link()),
            ("address", tr("other address"), status == "waiting" and self.session.addresses[1:]),
            (
                "again",
                tr("again"),
                status == "over" and self.is_lesson and self.board["info"]["started"],
            ),
            ("more", tr("more"), True),
        ]
        if self._model.offline_message:
            return {}
        return {name: label for name, label, available in candidates if available}

    async def _request_boards(self, code: str, follow: bool) -> None:
        for public in (True, False):
            board = await self.session.connection.request(
                "board", meet=code, follow=follow, public=public
            )
            self._model.boards.store(cast(Board, board))
