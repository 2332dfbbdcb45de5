"""The full screen, as the flows see it."""

from collections.abc import Callable
from typing import Any

from ....engine.twenty_four.practice import Practice
from ...app.frontend import Frontend, Menu, Shortcut
from ...app.presenter.meet import MeetPresenter
from ...app.replays import Moment
from ...app.session import Session
from ...errors import HallError
from ...games.twenty_four.practice import PracticePresenter
from .canvas import ACCENT, WARNING
from .dialogs import CodeScreen, ListQuestion, Page, Question, ReplayScreen, Waiting
from .display import Display
from .games.twenty_four import PracticeScreen
from .meet import MeetScreen
from .menu import MenuScreen
from .room import RoomScreen
from .screen import Notice, Screen


class FullScreen(Frontend):
    symbols = True

    def __init__(self, ascii_only: bool, colour: bool) -> None:
        super().__init__()
        self.display = Display(ascii_only, colour, lambda: self.banner)
        self._screen: Screen | None = None
        self._notified = Notice()
        # Whether that came while no screen was up, so that it is for the next.
        self._unseen = False

    def changed(self) -> None:
        self.display.changed()

    def interrupt(self) -> None:
        self.display.interrupt()

    def wait(self, text: str) -> None:
        self.display.hold(Waiting(text))

    async def wait_until(self, text: str, until: Callable[[], bool]) -> bool:
        await self._show(Waiting(text, until))
        return until()

    def notify(self, text: str) -> None:
        before, self._notified = self._notified, Notice(text, ACCENT)
        self._unseen = bool(text) and not self._screen
        if self._screen and (text or self._screen.notice == before):
            self._screen.tell(self._notified)
        self.changed()

    async def show_link(self, link: Callable[[], str], until: Callable[[], bool]) -> None:
        await self._show(CodeScreen(link, until))

    async def ask(
        self,
        question: str,
        default: str = "",
        problem: str = "",
        secret: bool = False,
        until: Callable[[], bool] = bool,
        instead: Shortcut | None = None,
    ) -> str | None:
        return await self._show(Question(question, default, problem, secret, until, instead))

    async def ask_lines(self, question: str) -> str | None:
        return await self._show(ListQuestion(question))

    async def choose(self, menu: Menu) -> Any:
        return await self._show(MenuScreen(menu))

    async def read(self, title: str, lines: list[str], until: Callable[[], bool] = bool) -> None:
        await self._show(Page(title, lines, until))

    async def replay(self, title: str, moments: list[Moment]) -> None:
        await self._show(ReplayScreen(title, moments))

    async def practise(self, practice: Practice) -> None:
        await self._show(PracticeScreen(PracticePresenter(practice, self.symbols)))

    async def sit(self, session: Session) -> None:
        while session.model.room:
            await self._attend(RoomScreen(session), session)

    async def show_meet(self, shown: MeetPresenter) -> None:
        await self._attend(MeetScreen(shown), shown.session)

    async def _attend(self, screen: Screen, session: Session) -> None:
        """A screen that closes with an errand is shown again after it."""
        while errand := await self._show(screen):
            try:
                await errand(self, session)
            except HallError as problem:
                screen.notice = Notice(problem.message, WARNING)

    async def _show(self, screen: Screen) -> Any:
        if self._unseen and not screen.notice.text:
            screen.tell(self._notified)
        self._screen, self._unseen = screen, False
        try:
            return await self.display.show(screen)
        finally:
            self._screen = None
